"""The job that typesets the article."""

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
from gatedloops.plotting import glyphs, isolation
from gatedloops.plotting.catalogue import all_figures
from gatedloops.project import provenance

log = logging.getLogger(__name__)


def typeset(
    text: str,
    captions: dict[str, Path],
    studies: dict[str, Any],
    files: list[Path],
    output: Path,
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
        **provenance(),
    }
    with tempfile.TemporaryDirectory() as scratch:
        build = Path(scratch)
        for name, path in contents.items():
            (build / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, build / name)
        (build / "build.json").write_text(json.dumps(facts))
        try:
            compiler = typst.Compiler(
                build / "main.typ", font_paths=[isolation.FONTS], ignore_system_fonts=True
            )
            pdf = compiler.compile()
            notes = json.loads(compiler.query("<for-the-job>", field="value"))
        except typst.TypstError as error:
            raise InputError(f"The manuscript does not compile:\n{error.diagnostic}") from error
    for note in notes:
        words = " ".join(note["text"].split())
        if "plate" in note:
            # Snakemake reads a caption as a Jinja template and then as reStructuredText.
            write_text(captions[note["plate"]], re.sub(r"[^\w\s]|_", r"\\\g<0>", words))
        else:
            log.info(f"Left out for want of a value: {words}")
    with replacing(output) as temporary:
        temporary.write_bytes(cast(bytes, pdf))
