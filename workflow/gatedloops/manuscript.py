"""The job that typesets the article."""

import json
import shutil
import tempfile
from pathlib import Path
from typing import Any

import typst

from gatedloops.errors import InputError
from gatedloops.files import replacing
from gatedloops.project import ROOT, provenance


def typeset(
    sources: str, figures: list[str], studies: dict[str, Any], files: list[Path], output: Path
) -> None:
    """Compile in a folder of its own, which holds the Typst sources and only the given results.

    `sources` is their digest, which makes an edit rerun this job.
    """
    with tempfile.TemporaryDirectory() as scratch:
        build = Path(scratch)
        inputs = {Path(path.name): path for path in (ROOT / "manuscript/source").glob("*.*")}
        for name, path in {**inputs, **{path: path for path in files}}.items():
            (build / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, build / name)
        (build / "build.json").write_text(
            json.dumps({"figures": figures, "studies": studies, **provenance()})
        )
        try:
            pdf = typst.compile(build / "main.typ", ignore_system_fonts=True)
        except typst.TypstError as error:
            raise InputError(f"The manuscript does not compile:\n{error.diagnostic}") from error
    with replacing(output) as temporary:
        temporary.write_bytes(pdf)
