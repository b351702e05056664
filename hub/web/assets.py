"""Templates, styles and scripts lie with their features, and are served as if from one folder."""

import mimetypes
import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from flask import Flask, Response, abort, current_app, send_file
from jinja2 import BaseLoader, Environment, TemplateNotFound

from hub.errors import CannotStart

# Python would ask Windows' registry, which often calls a script plain text. No browser runs that.
MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


class _Templates(BaseLoader):
    """Jinja's own loader would look for each in dozens of folders."""

    def __init__(self, files: dict[str, Path]) -> None:
        self._files = files

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, None]:
        if not (file := self._files.get(template)):
            raise TemplateNotFound(template)
        return file.read_bytes().decode(), str(file), None

    def list_templates(self) -> list[str]:
        return sorted(self._files)


def serve_from(app: Flask, packages: Iterable[Path]) -> None:
    """Every ``templates`` and ``static`` folder in these packages counts, at any depth."""
    for suffix, media_type in MEDIA_TYPES.items():  # For every route, so Bootstrap's too.
        mimetypes.add_type(media_type, suffix)
    packages = tuple(packages)
    app.jinja_loader = _Templates(_files(packages, "templates"))
    app.extensions["static"] = _files(packages, "static")
    app.add_url_rule("/static/<path:filename>", "static", _send)


def static_file(filename: str) -> Path:
    files: dict[str, Path] = current_app.extensions["static"]
    return files.get(filename) or abort(404)


def _send(filename: str) -> Response:
    return send_file(static_file(filename))


def _folders(packages: tuple[Path, ...], kind: str) -> list[Path]:
    return [it for package in packages for it in _all_folders(package) if it.name == kind]


@cache
def _all_folders(package: Path) -> list[Path]:
    """Several times quicker than ``rglob``, which lists each folder twice, Python's caches too."""
    found = []
    for folder, inside, _files in os.walk(package):
        inside[:] = [it for it in inside if it != "__pycache__"]
        found += [Path(folder, it) for it in inside]
    return sorted(found)


@cache
def _files(packages: tuple[Path, ...], kind: str) -> dict[str, Path]:
    """By name. One must never stand in for another's without a word."""
    found: dict[str, Path] = {}
    for folder in _folders(packages, kind):
        for file in filter(Path.is_file, folder.rglob("[!.]*")):
            if (first := found.setdefault(file.relative_to(folder).as_posix(), file)) != file:
                raise CannotStart(
                    "file_name_taken", f"{file} has the same name as {first}; rename it."
                )
    return found
