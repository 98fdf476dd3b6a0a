"""Loads matplotlib without the user's settings, styles, backend and fonts. Import this first.

Matplotlib reads all of them as it is imported, and stops at one that it cannot parse.
"""

import os
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

from gatedloops.files import cache_folder
from gatedloops.project import PACKAGE

_ENVIRONMENT = {
    "MATPLOTLIBRC": os.devnull,
    "MPLBACKEND": "agg",
    "MPLCONFIGDIR": str(cache_folder().absolute() / "matplotlib"),
    "MPL_IGNORE_SYSTEM_FONTS": "1",
}

with patch.dict(os.environ, _ENVIRONMENT), chdir(PACKAGE):
    import matplotlib.style
    from matplotlib.font_manager import fontManager

FONTS = Path(matplotlib.get_data_path(), "fonts", "ttf")
"""The fonts that come with matplotlib, which are the same on every machine."""

fontManager.ttflist = [font for font in fontManager.ttflist if Path(font.fname).parent == FONTS]
