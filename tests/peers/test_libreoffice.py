"""Every name in an export is still that text once LibreOffice has opened the file."""

import subprocess

import pytest
from openpyxl import load_workbook

from tests.core.spreadsheets.test_writing import CONVERTED, PLAIN, RUN
from tests.support.programs import system_program

pytestmark = pytest.mark.slow
# Commas, quotes, UTF-8 and US English, with the option that converts dates and the like.
EAGER = "CSV:44,34,76,1,,1033,false,true"


def test_names_stay_text(hub, tmp_path):
    guarded = [it for it in (*RUN, *CONVERTED) if it == it.strip()]
    for name in (*PLAIN, "Zoë 李", *guarded):
        hub.player("thief", name=name)
    (tmp_path / "players.csv").write_bytes(hub.client.get("/api/v1/games/1/players.csv").data)

    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = ["--headless", f"--infilter={EAGER}", "--convert-to", "xlsx", "players.csv"]
    subprocess.run([system_program("soffice"), profile, *convert], cwd=tmp_path, check=True)

    columns = load_workbook(tmp_path / "players.xlsx").active.iter_cols()
    (cells,) = [it[1:] for it in columns if it[0].value == "name"]
    assert {it.data_type for it in cells} == {"s"}
    assert {it.value for it in cells} == {*PLAIN, "Zoë 李", *(f"'{it}" for it in guarded)}
