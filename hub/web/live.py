"""Live parts: each is a template, drawn into the element of that id."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from flask import render_template

Render = Callable[[], dict[str, str]]


def draw_parts(folder: str, names: Iterable[str], **data: Any) -> dict[str, str]:
    return {name: render_template(f"{folder}/{name}.html", **data).strip() for name in names}


@dataclass(frozen=True)
class LiveView:
    """Parts of a page that follow the room, streamed at ``/stream/<name>``.

    ``render`` maps element ids to their content. It runs outside any request, once for all who
    ask for that name and are the same ``viewer``. It runs again when the room changes, at most
    every ``interval_s``; with ``polled`` it runs that often regardless.
    """

    render: Render
    public: bool = False
    interval_s: float = 0.1
    polled: bool = False
    viewer: str = ""


# It runs in the viewer's own request, so it may read their cookie. None is no such view.
ViewMaker = Callable[[str], LiveView | None]
