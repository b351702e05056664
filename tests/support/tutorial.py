"""The tutorial's game, as its reader installs it."""

import subprocess
import sys

from tests.support.programs import ROOT

VOTE = ROOT / "docs" / "developing" / "vote"


def install_vote(folder):
    """Into a folder of its own, for PYTHONPATH, so that no other test's hub finds it."""
    options = ["-q", "--no-deps", "--no-index", "--no-build-isolation", "--target", folder]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, VOTE], check=True)
    return folder
