"""Prints the names of the tables in a config file, or says why the service could not use it."""

import sys
import tomllib
from pathlib import Path

from table_node.config import load_tables
from table_node.errors import NodeError

path = Path(sys.argv[1])
try:
    tables = load_tables(path)
except NodeError as error:
    sys.exit(str(error))
if "data" in tomllib.loads(path.read_text(encoding="utf-8-sig")):
    sys.exit(f"An installed table writes only to its own folder; remove the data line from {path}.")
print(", ".join(config.table for config in tables))
