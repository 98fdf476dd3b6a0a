"""Python trusts cached bytecode whose source has the same size and date, so can miss an edit."""

import sys
import zlib
from importlib.machinery import FileFinder, SourceFileLoader
from pathlib import Path


class _ByContent(SourceFileLoader):
    def path_stats(self, path: str) -> dict[str, int]:
        source = self.get_data(path)
        return {"mtime": zlib.crc32(source), "size": len(source)}


def check_by_content(folder: str) -> None:
    """Make later imports from under `folder` compare a checksum in place of the date."""

    def finder(path: str) -> FileFinder:
        if not Path(path).is_relative_to(folder):
            raise ImportError(path)
        return FileFinder(path, (_ByContent, [".py"]))

    sys.path_hooks.insert(0, finder)
    sys.path_importer_cache.pop(folder, None)
