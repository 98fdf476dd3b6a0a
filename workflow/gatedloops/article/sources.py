"""Where the article's text is."""

from pathlib import Path

from gatedloops.project import PACKAGE, ROOT


def sources() -> dict[str, Path]:
    """The frame's files and each study's, by the names under which Typst sees them."""
    frame = (ROOT / "manuscript/source").glob("[!.]*.*")
    found = {path.name: path for path in frame if path.suffix in {".typ", ".yml"}}
    studies = PACKAGE.glob("studies/*/[!.]*.typ")
    return found | {path.relative_to(PACKAGE).as_posix(): path for path in studies}
