"""Where the article's text is."""

from pathlib import Path

from gatedloops.project import PACKAGE, ROOT


def sources() -> dict[str, Path]:
    """The frame's files and each study's, by the names under which Typst sees them."""
    folder = ROOT / "manuscript/source"
    frame = (path for path in folder.glob("**/[!.]*.*") if path.suffix in {".typ", ".yml"})
    found = {path.relative_to(folder).as_posix(): path for path in frame}
    studies = PACKAGE.glob("studies/*/[!.]*.typ")
    return found | {path.relative_to(PACKAGE).as_posix(): path for path in studies}
