"""The builder's pages have current pictures, and prices that add up."""

import hashlib
import re
from decimal import Decimal
from pathlib import Path

import pytest

HARDWARE = Path(__file__).parents[2] / "hardware"
SOURCES = {f"{path.stem}.svg": [f"wiring/{path.name}"] for path in HARDWARE.glob("wiring/*.yml")}
SOURCES |= {
    path.name: ["trays/common.scad", f"trays/{path.stem.partition('-')[0]}.scad"]
    for path in HARDWARE.glob("images/*.png")
}


@pytest.mark.parametrize("image", sorted(SOURCES))
def test_an_image_was_made_from_its_current_source(image):
    text = "".join((HARDWARE / name).read_text("utf-8") for name in SOURCES[image])
    stamp = f"source {hashlib.sha256(text.encode()).hexdigest()[:16]}".encode()
    is_current = stamp in (HARDWARE / "images" / image).read_bytes()
    assert is_current, f"{image} is stale; run hardware/build.sh"


def test_the_pages_show_every_image_and_no_missing_one():
    pages = "".join(page.read_text("utf-8") for page in HARDWARE.glob("*.md"))
    shown = set(re.findall(r"\]\(images/(.+?)\)", pages))
    assert shown == {image.name for image in HARDWARE.glob("images/*")}


def price_lists():
    """By heading: the rows, and the total that is stated."""
    pages = (HARDWARE / name for name in ("parts.md", "flat-tray.md", "README.md"))
    text = "".join(page.read_text("utf-8") for page in pages)
    lists = {}
    for section in re.split(r"\n##+ ", re.sub(r"\[(.+?)\]\(.+?\)", r"\1", text)):
        if rows := re.findall(r"^\| (.+) \| (\d+) \| ([\d.]+) \| ([\d.]+) \|$", section, re.M):
            (total,) = re.findall(r"\*\*([\d.]+)\*\*", section)
            priced = [(part, *map(Decimal, figures)) for part, *figures in rows]
            lists[section.partition("\n")[0]] = priced, Decimal(total)
    return lists


def test_the_prices_add_up_and_agree_between_lists():
    lists = price_lists()
    prices = {heading: total for heading, (_, total) in lists.items()}
    for rows, total in lists.values():
        for part, count, each, cost in rows:
            assert count * each == cost, part
            assert prices.setdefault(part, each) == each, part
        assert sum(cost for *_, cost in rows) == total


def test_the_first_page_quotes_the_lists_totals():
    lists = price_lists()
    rows, on_usb = lists["A Pico and two slot trays"]
    unlit = sum(cost for part, *_, cost in rows if not part.startswith("Lights"))
    pi, pico, room = (
        lists[it][1] for it in ("One table", "Extra for the Pico build", "A kit for 40 players")
    )
    page = (HARDWARE / "README.md").read_text("utf-8")
    quoted = set(map(Decimal, re.findall(r"\$(\d+)", page)))
    _, ready_made = lists["Two ready-made readers"]
    assert {on_usb, ready_made, unlit, pi + pico, room, room - 8 * pico} <= quoted
