import subprocess
from contextlib import ExitStack

import pytest

from table_node.devices import Devices
from table_node.doctor.lights import diagnose
from table_node.doctor.readers import check_readers
from table_node.doctor.report import Report
from table_node.doctor.tray_test import Gain, Tally, measure_tray
from table_node.leds import Wiring
from table_node.modelled import ModelledReaders
from table_node.outbox import Outbox
from table_node.probe import Probe
from tests.node.configs import load_config
from tests.support import modelled_pi
from tests.support.processes import HubProcess
from tests.support.programs import free_port, python_package, wait_for

CHIPS = [f"04:00:00:00:00:00:{n:02X}" for n in range(10)]


def doctor(folder, chips, broker, answers="red green blue red green blue"):
    python_package("mfrc522")
    config = folder / "node.toml"
    config.write_text(f'table = "t1"\nbroker = "{broker}"\ndata = "outbox"\n')
    return subprocess.run(
        modelled_pi.command(chips, "doctor", "--config", config, "--ask"),
        input="\n".join(answers.split()) + "\n",
        capture_output=True,
        text=True,
        cwd=modelled_pi.ROOT,
    )


def test_a_sound_table_has_nothing_to_fix(tmp_path, monkeypatch):
    monkeypatch.setenv("PATIENT", "1")
    with HubProcess(tmp_path) as hub:
        run = doctor(tmp_path, "rc522,rc522", hub.broker_url)
    assert (run.returncode, run.stdout.splitlines()[-1]) == (0, "Nothing to fix.")
    for part in ("SPI", "Reader a", "Reader b", "Light a", "Light b", "Broker", "Hub"):
        assert f"ok  {part}" in run.stdout
    assert not (tmp_path / "outbox").exists()


def test_every_fault_is_listed_with_its_remedy(tmp_path):
    nobody = f"mqtt://127.0.0.1:{free_port()}"
    run = doctor(tmp_path, "rc522,unplugged", nobody, "green red blue red green blue")
    assert (run.returncode, run.stdout.splitlines()[-1]) == (1, "To fix: 3.")
    assert "FIX Reader b  rc522:0.1 does not answer" in run.stdout
    assert "reset on GPIO 24" in run.stdout
    assert "set led = [6, 5, 12]" in run.stdout
    assert "FIX Broker    Cannot reach" in run.stdout


def test_spi_off_and_a_broker_without_a_hub(tmp_path, broker):
    address = broker.for_nodes
    sign_in = f"{address.username}:{address.password}@" if address.username else ""
    run = doctor(tmp_path, "none", f"mqtt://{sign_in}{address}")
    assert "raspi-config" in run.stdout
    assert "no hub answers" in run.stdout


def test_it_leaves_a_running_table_alone(tmp_path):
    outbox = Outbox(tmp_path / "outbox")
    run = doctor(tmp_path, "rc522,rc522", f"mqtt://127.0.0.1:{free_port()}")
    outbox.close()
    assert (run.returncode, run.stdout) == (1, "")
    assert "systemctl stop" in run.stderr


@pytest.mark.parametrize(
    ("seen", "remedy"),
    [
        ("green blue red", "led = [12, 5, 6]"),
        ("other other other", "common_anode = true"),
        ("dark dark dark", "goes to ground"),
        ("red dark blue", "green (GPIO 6) leg"),
    ],
)
def test_what_an_led_showed_names_its_fault(seen, remedy):
    assert remedy in diagnose(seen.split(), Wiring((5, 6, 12)))


def tray_test(capsys, rounds):
    tally, rounds = Tally(), iter(rounds)

    def roll(_):
        for tray, uids in next(rounds).items():
            tally.hear(tray, uids)

    measure_tray("a", False, tally, Report(), roll)
    return capsys.readouterr().out.splitlines()[-1]


@pytest.mark.parametrize(
    ("rounds", "finding"),
    [
        ([{"a": CHIPS[:9]}] * 10, "Missed 10 of 100 (10%), doubled 0. 1 of the chips were never"),
        ([{"a": CHIPS}] * 8 + [{"a": CHIPS[1:]}] * 2, "Missed 2 of 100 (2%), doubled 0. Lower"),
        ([{"a": [*CHIPS, CHIPS[0]]}] * 10, "doubled 10. Move the dish"),
        ([{"a": CHIPS, "b": CHIPS[:1]}] * 10, "200 mm apart"),
        ([{"a": [*CHIPS, "DE:AD:BE:EF"]}] * 10, "11 different tags"),
    ],
)
def test_the_tray_test_names_what_is_wrong(capsys, rounds, finding):
    verdict = tray_test(capsys, rounds)
    assert verdict.startswith("FIX")
    assert finding in verdict


def test_the_tray_test_on_a_modelled_flat_tray(capsys):
    readers, tally = ModelledReaders(["a"]), Tally()
    chips = [f"E0:04:01:50:00:00:00:{n:02X}" for n in range(10)]

    def drop(_):
        readers.feed("a", chips)
        wait_for(lambda: len(tally.latest["a"]) == 10, "the chips")

    with ExitStack() as stack:
        probe = Probe(Devices([readers]), stack, tally.hear)
        measure_tray("a", True, tally, Report(), drop)
    assert probe.flat_trays == {"a"}
    assert capsys.readouterr().out.endswith("ok  Tray a    Missed 0 of 100 (0%), doubled 0.\n")


@pytest.mark.parametrize(
    ("reads", "tried", "rounds", "verdict"),
    [
        (lambda gain: CHIPS, [], 10, "ok  Gain a    Keep gain = 33."),
        (
            lambda gain: CHIPS[: gain - 33],
            [38, 43],
            30,
            "FIX Gain a    Set gain = 43 under [trays.a]",
        ),
        (lambda gain: CHIPS + CHIPS[: gain // 30], [23], 20, "FIX Gain a    Set gain = 23"),
        (lambda gain: CHIPS[1:], [38, 43, 48, 23], 18, "ok  Gain a    Keep gain = 33: none of"),
    ],
    ids=["sound", "weak", "doubling", "dud chip"],
)
def test_the_tray_test_tries_gains_and_recommends_one(capsys, reads, tried, rounds, verdict):
    tally, gains, asked = Tally(), [33], []

    def roll(request):
        asked.append(request)
        tally.hear("a", reads(gains[-1]))

    measure_tray("a", False, tally, Report(), roll, Gain(33, lambda it: not gains.append(it)))
    assert capsys.readouterr().out.splitlines()[-1].startswith(verdict)
    assert (gains, len(asked)) == ([33, *tried, 33], rounds)


def test_the_tray_test_says_when_the_firmware_has_no_gain(capsys):
    measure_tray("a", False, Tally(), Report(), lambda _: None, Gain(33, lambda it: it == 33))
    assert "install-firmware" in capsys.readouterr().out.splitlines()[-1]


def test_overheating_is_named_as_the_fault(capsys, monkeypatch, tmp_path):
    readers = ModelledReaders(["a", "b"])
    readers.feed("b", ["overheat"])
    monkeypatch.setattr("table_node.doctor.readers.open_readers", lambda *_: Devices([readers]))
    monkeypatch.setattr(Probe, "answering", wait_for_both)
    (tmp_path / "t.toml").write_text('table = "t1"\nbroker = "mqtt://127.0.0.1:1"')
    with ExitStack() as stack:
        check_readers(load_config(tmp_path / "t.toml"), Tally(), Report(), stack)
    assert "FIX Reader b  It has overheated" in capsys.readouterr().out


def wait_for_both(probe, trays, enough):
    wait_for(lambda: len(probe.statuses) == enough, "both readers")
    return [tray for tray in trays if probe.statuses[tray] == "ok"]
