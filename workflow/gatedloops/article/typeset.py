"""The job that typesets the article."""

import json
import re
import shutil
import tempfile
from pathlib import Path
from typing import Any, cast

import typst

from gatedloops.article.sources import sources
from gatedloops.errors import InputError
from gatedloops.files import replacing, write_text
from gatedloops.project import provenance


def typeset(
    text: str,
    captions: dict[str, Path],
    studies: dict[str, Any],
    files: list[Path],
    output: Path,
) -> None:
    """Compile in a folder of its own, which holds the Typst sources and only the given results.

    `text` is their digest, which makes an edit rerun this job. Each figure's caption is also
    written to its file in `captions`.
    """
    with tempfile.TemporaryDirectory() as scratch:
        build = Path(scratch)
        for name, path in (sources() | {str(path): path for path in files}).items():
            (build / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, build / name)
        (build / "build.json").write_text(
            json.dumps({"figures": list(captions), "studies": studies, **provenance()})
        )
        try:
            compiler = typst.Compiler(build / "main.typ", ignore_system_fonts=True)
            pdf, texts = compiler.compile(), json.loads(compiler.query("<caption>", field="value"))
        except typst.TypstError as error:
            raise InputError(f"The manuscript does not compile:\n{error.diagnostic}") from error
    for name, text in texts:
        # Escaped, since Snakemake reads a caption as a Jinja template and then as reStructuredText.
        write_text(captions[name], re.sub(r"[^\w\s]|_", r"\\\g<0>", " ".join(text.split())))
    with replacing(output) as temporary:
        temporary.write_bytes(cast(bytes, pdf))
