"""IMDb's labelled reviews (Maas et al. 2011), sorted and without repeats."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from gatedloops.data import texts
from gatedloops.data.archives import members_of
from gatedloops.data.prepared import Arrays


def read_canonical(files: Mapping[str, Path]) -> Arrays:
    return distinct(reviews_in(*files.values(), parts="train|test"))


def reviews_in(archive: Path, *, parts: str) -> Iterator[tuple[str, int]]:
    for name, text in members_of(archive, rf"aclImdb/({parts})/(pos|neg)/\w+\.txt").items():
        yield text.decode(), int("/pos/" in name)


def distinct(reviews: Iterable[tuple[str, int]]) -> Arrays:
    """A repeated review could be in both the training and the test set."""
    joined = {(" ".join(texts.words_of(text)), label) for text, label in reviews}
    return texts.as_arrays((text.split(), label) for text, label in dict(sorted(joined)).items())
