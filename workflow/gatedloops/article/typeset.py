"""The job that typesets the article and its supplement."""

import json
import logging
import re
import shutil
import tempfile
from pathlib import Path
from typing import Any, cast

import typst

from gatedloops.article.sources import sources
from gatedloops.errors import InputError
from gatedloops.files import replacing, write_text
from gatedloops.plotting import glyphs, isolation, style
from gatedloops.plotting.catalogue import all_figures
from gatedloops.project import provenance

log = logging.getLogger(__name__)


def typeset(
    text: str,
    captions: dict[str, Path],
    studies: dict[str, Any],
    files: list[Path],
    output: Path,
    supplement: Path,
    machines: Path,
) -> None:
    """Compile in a folder of its own, which holds the Typst sources and only the given results.

    `text` is their digest, which makes an edit rerun this job. Each figure's caption is also
    written to its file in `captions`. The file `machines` has, for each study, the `cpu`, `gpu`,
    library `versions` and number of `runs` of each kind of machine that made its runs.
    """
    contents = sources() | {path.as_posix(): path for path in files}
    made_on = json.loads(machines.read_bytes())
    users_text = json.dumps([studies, made_on], ensure_ascii=False)
    users_text += Path("results/claims.csv").read_text(encoding="utf-8")
    facts = {
        "files": list(contents),
        "figures": list(captions),
        "homes": {name: figure.study for name, figure in all_figures().items()},
        "studies": studies,
        "machines": made_on,
        "glyphs": {"stand_ins": glyphs.stand_ins(users_text), "note": glyphs.NOTE},
        "colours": style.COLOURS,
        **provenance(),
    }
    with tempfile.TemporaryDirectory() as scratch:
        build = Path(scratch)
        for name, path in contents.items():
            (build / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, build / name)
        # The article cites the supplement by the numbers that its parts were given.
        long, long_notes = _compile(build / "supplement.typ", facts | {"elsewhere": {}})
        numbers = {note["label"]: note["number"] for note in long_notes if "label" in note}
        short, notes = _compile(build / "main.typ", facts | {"elsewhere": numbers})
    for note in (note for note in long_notes + notes if "text" in note):
        words = " ".join(note["text"].split())
        if "plate" in note:
            # Snakemake reads a caption as a Jinja template and then as reStructuredText.
            write_text(captions[note["plate"]], re.sub(r"[^\w\s]|_", r"\\\g<0>", words))
        else:
            log.info(f"Left out, since the results do not bear it out or lack a value: {words}")
    for path, pdf in ((output, short), (supplement, long)):
        with replacing(path) as temporary:
            temporary.write_bytes(pdf)


def _compile(source: Path, facts: dict[str, Any]) -> tuple[bytes, list[dict[str, str]]]:
    """The PDF, and the notes that its text leaves for this job."""
    source.with_name("build.json").write_text(json.dumps(facts))
    try:
        compiler = typst.Compiler(source, font_paths=[isolation.FONTS], ignore_system_fonts=True)
        pdf = cast(bytes, compiler.compile())
        return pdf, json.loads(compiler.query("<for-the-job>", field="value"))
    except typst.TypstError as error:
        raise InputError(f"The manuscript does not compile:\n{error.diagnostic}") from error
