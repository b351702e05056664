"""Versions that change whenever the code does, like ``0.1.0+3fa2c1d0``. Not for the board."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).parents[1]


def stamped(release: str, files: Iterable[Path], root: Path = ROOT) -> str:
    """The same on every system, whatever line endings its checkout has."""
    digest = hashlib.sha256()
    for name in sorted(file.relative_to(root).as_posix() for file in files):
        code = (root / name).read_bytes().replace(b"\r\n", b"\n")
        digest.update(b"\0".join([name.encode(), code, b""]))
    return f"{release}+{digest.hexdigest()[:8]}"


def differs(version: str, ours: str) -> bool:
    """One that starts with a letter is of somebody's own node or board, and is never wrong."""
    return version != ours and not version[:1].isalpha()
