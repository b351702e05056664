"""``python -m tests.docs.licences`` rewrites the table of licences from the installed packages."""

import re
import tomllib
from contextlib import suppress
from importlib import metadata

from tests.support.programs import ROOT

PAGE = ROOT / "docs/reference/licences.md"
HEAD = "| Package | Comes with | Version read | Licence |\n|---|---|---|---|\n"
FOR_DEVELOPERS = ("test", "slow", "lint")


def required():
    """Each package that a hub or table is given by name, and what brings it."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    groups = {"Rulecraft": project["dependencies"]}
    for extra, requirements in project["optional-dependencies"].items():
        if extra not in FOR_DEVELOPERS:
            groups[f"The `{extra}` extra"] = requirements
    installer = (ROOT / "hardware/pi/node.sh").read_text("utf-8")
    groups["A Pi's installer"] = re.findall(r"pip_install --no-deps (\S+)", installer)
    return {re.match(r"[\w.-]+", it)[0]: group for group, each in groups.items() for it in each}


def installed(name):
    """Its version and licence, or None. A long License field is the licence's whole text."""
    with suppress(metadata.PackageNotFoundError):
        fields = metadata.metadata(name)
        field = fields.get("License", "")
        short = field if len(field) < 30 and field != "UNKNOWN" else ""
        classifiers = [it.split(" :: ") for it in fields.get_all("Classifier", [])]
        classed = " or ".join(it[-1] for it in classifiers if it[0] == "License")
        return fields["Version"], fields.get("License-Expression") or short or classed
    return None


def listed():
    table = PAGE.read_text("utf-8").partition(HEAD)[2]
    return {name: rest for name, *rest in (it[2:-2].split(" | ") for it in table.splitlines())}


def main():
    before, rows = listed(), []
    for name, group in required().items():
        if not (facts := installed(name) or before.get(name, [])[1:]):
            raise SystemExit(f"{name} is new and not installed; install it, and run this again.")
        rows.append(f"| {' | '.join([name, group, *facts])} |\n")
    PAGE.write_text(PAGE.read_text("utf-8").partition(HEAD)[0] + HEAD + "".join(rows), "utf-8")


if __name__ == "__main__":
    main()
