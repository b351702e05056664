import sys
from contextlib import ExitStack

import pytest
from click.testing import CliRunner

from table_node.cli.doctor import doctor
from table_node.cli.scan import scan
from table_node.devices import open_devices
from table_node.errors import NodeError
from table_node.pcsc.taps import Taps
from table_node.probe import Probe
from tests.node.configs import load_config
from tests.support.pcsc import GET_UID, LEFT, RIGHT, virtual_readers
from tests.support.programs import free_port, python_package, wait_for

ONE, TWO = "04:A1:B2:C3:D4:E5:80", "9C:01:02:03"


def config_file(folder, a=f"pcsc:{LEFT}", b=f"pcsc:{RIGHT}"):
    file = folder / "node.toml"
    file.write_text(
        f'table = "t1"\nbroker = "mqtt://node:x@127.0.0.1:{free_port()}"\ndata = "data"\n'
        f'[trays.a]\nreader = "{a}"\n[trays.b]\nreader = "{b}"\n'
    )
    return file


@pytest.mark.parametrize(
    ("looks", "expected"),
    [
        pytest.param({0: None, 1: ONE, 2: ONE, 99: ONE}, [ONE], id="left lying"),
        pytest.param({0: None, 1: ONE, 2: None, 2.4: ONE}, [ONE, ONE], id="tapped again"),
        pytest.param({0: None, 1: ONE, 2: None, 2.2: ONE}, [ONE], id="at the field's edge"),
        pytest.param({0: None, 1: ONE, 2: None, 2.1: TWO, 2.2: ONE}, [ONE, TWO, ONE], id="quick"),
        pytest.param({0: ONE, 9: ONE, 10: TWO}, [TWO], id="there at the start"),
        pytest.param({0: None, 1: ONE, 2: "out", 60: None, 61: ONE}, [ONE], id="through a replug"),
        pytest.param({0: None, 1: ONE, 2: "out", 9: None, 12: ONE}, [ONE, ONE], id="lifted since"),
        pytest.param({0: None, 1: ONE, 2: "out", 9: TWO}, [ONE, TWO], id="laid while unplugged"),
    ],
)
def test_a_tap_counts_once(looks, expected):
    taps = Taps()
    seen = [taps.unplug() if uid == "out" else taps.see(uid, now) for now, uid in looks.items()]
    assert [uid for uid in seen if uid] == expected


@pytest.mark.parametrize("other", [f"pcsc:{LEFT}", "rc522:0.1"])
def test_each_tray_needs_a_reader_of_its_own(tmp_path, other):
    with pytest.raises(NodeError, match="a PC/SC reader of its own"):
        load_config(config_file(tmp_path, b=other))


def test_without_pyscard_it_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "smartcard", None)
    with pytest.raises(NodeError, match=r"pip install '\.\[pcsc\]'"), ExitStack() as stack:
        open_devices(load_config(config_file(tmp_path)), stack)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the service is the system's own")
def test_without_the_service_the_doctor_says_so(tmp_path):
    python_package("smartcard", install="pyscard")
    result = CliRunner().invoke(doctor, ["--config", config_file(tmp_path), "--no-ask"])
    assert result.exit_code == 1
    assert "install and start pcscd" in result.output


def test_through_pcscd_each_tap_is_read_once_and_a_reader_is_waited_for(tmp_path):
    taps = []
    with virtual_readers(tmp_path / "pcscd") as pcscd, ExitStack() as stack:
        devices = open_devices(load_config(config_file(tmp_path)), stack)
        probe = Probe(devices, stack, lambda tray, uids: taps.append((tray, *uids)))
        wait_for(lambda: probe.statuses == {"a": "ok", "b": "ok"})
        with pcscd.lay(LEFT, ONE) as lying:
            wait_for(lambda: taps)
            with pcscd.lay(RIGHT, None) as bank_card:
                wait_for(lambda: bank_card.commands)
            with pcscd.lay(RIGHT, TWO):
                wait_for(lambda: len(taps) > 1)
        assert taps == [("a", ONE), ("b", TWO)]
        assert {*lying.commands, *bank_card.commands} == {GET_UID}

        pcscd.plug(RIGHT)
        wait_for(lambda: probe.statuses == {"a": "unplugged", "b": "ok"})
        assert f"No PC/SC reader is called '{LEFT}'" in devices.trouble
        refusal = CliRunner().invoke(scan, ["--reader", "pcsc:?"]).exception
        assert f"name one of '{RIGHT}'" in str(refusal)
