"""Every relative link, anchor and picture resolves, and the README lists every page."""

import re
from collections import Counter
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

ROOT = Path(__file__).resolve().parents[2]
FOLDERS = ["docs", "firmware_bridge", "hardware", "hub", "table_node", "tests"]
PAGES = sorted([*ROOT.glob("*.md"), *(p for name in FOLDERS for p in (ROOT / name).rglob("*.md"))])


def prose(page):
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text("utf-8"))


def anchors(page):
    """The ids that GitHub gives a page's headings. A repeat gets -1, -2 and so on."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    slugs = Counter(re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings)
    return {f"{slug}-{n}" if n else slug for slug, count in slugs.items() for n in range(count)}


def links(page):
    """The file and the anchor of each relative link and picture."""
    text = re.sub(r"`[^`]*`", "", prose(page))
    for target in re.findall(r'(?:\]\(|\b(?:src|href)=")([^\s)"]+)', text):
        url = urlsplit(target)
        if not url.scheme and not url.netloc:
            yield (page.parent / unquote(url.path)).resolve() if url.path else page, url.fragment


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_resolves(page):
    broken = [
        f"{path}#{anchor}"
        for path, anchor in links(page)
        if not path.exists() or (anchor and path.suffix == ".md" and anchor not in anchors(path))
    ]
    assert broken == []


def test_the_readme_links_to_every_page_of_the_manual():
    manual = {*(ROOT / "docs").rglob("*.md"), *(ROOT / "hardware").rglob("*.md")}
    assert manual - {path for path, _ in links(ROOT / "README.md")} == set()


def test_every_picture_is_on_a_page():
    shown = {path for page in PAGES for path, _ in links(page)}
    assert set((ROOT / "docs/images").iterdir()) - shown == set()
