import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[2]


def test_the_wheel_holds_every_template_and_static_file(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    assets = {
        file.relative_to(ROOT).as_posix()
        for folder in ("templates", "static")
        for file in ROOT.glob(f"hub/**/{folder}/**/[!.]*")
        if file.is_file()
    }
    assets |= {it.relative_to(ROOT).as_posix() for it in ROOT.glob("hub/locale/**/*.[pt]o*")}
    assert {".html", ".css", ".js", ".po", ".toml"} <= {Path(asset).suffix for asset in assets}
    with zipfile.ZipFile(wheel) as archive:
        assert assets <= set(archive.namelist())
