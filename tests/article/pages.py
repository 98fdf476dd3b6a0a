import re
from pathlib import Path

from pypdf import PdfReader, PdfWriter


def words(path):
    """A PDF's text on one line, without the hyphens of its line breaks."""
    text = " ".join(page.extract_text() for page in PdfReader(path).pages)
    return " ".join(re.sub(r"\u00ad\n?", "", text).replace("-\n", "-").split())


def blank_figure(name):
    path = Path(f"figures/{name}.pdf")
    path.parent.mkdir(exist_ok=True)
    page = PdfWriter()
    page.add_blank_page(500, 50)
    page.write(path)
    return path
