import pytest

from table_node.connection import BrokerAddress
from table_node.errors import NodeError
from table_node.leds import Wiring
from table_node.messages import topic
from table_node.outbox import Outbox
from tests.node.configs import load_config

SMALLEST = 'table = "t1"\nbroker = "mqtt://node:hunter2@127.0.0.1:1883"\n'


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "node.toml").write_bytes(text.encode(encoding))
        return load_config(tmp_path / "node.toml")

    return load


def test_two_lines_are_enough(load):
    config = load(SMALLEST)
    assert config.broker == BrokerAddress("127.0.0.1", 1883, "node", "hunter2")
    assert config.data.parts[-2:] == ("rulecraft-node", "t1")
    assert [str(spec) for spec in config.readers.values()] == ["rc522:0.0", "rc522:0.1"]


def test_default_pins_keep_clear_of_i2c_spi_and_the_uart(load):
    pins = {pin for led in load(SMALLEST).wiring.values() for pin in led.pins}
    assert len(pins - {*range(4), *range(7, 12), *range(14, 22)}) == 6


def test_notepad_changes_nothing(load):
    assert load(SMALLEST.replace("\n", "\r\n"), "utf-8-sig") == load(SMALLEST)


def test_utf_16_is_refused_with_the_remedy(load):
    with pytest.raises(NodeError, match="save it again as UTF-8"):
        load(SMALLEST, "utf-16")


def test_every_setting(load, tmp_path):
    tray = '[trays.b]\nreader = "pn5180:1.0"\nreset = 24\nbusy = 22\n'
    tray += "led = [4, 14, 15]\ncommon_anode = true"
    config = load(f'{SMALLEST}data = "kept"\n{tray}')
    assert config.data == tmp_path / "kept"
    assert [spec.is_flat for spec in config.readers.values()] == [False, True]
    assert config.wiring == {"a": Wiring((5, 6, 12), False), "b": Wiring((4, 14, 15), True)}


@pytest.mark.parametrize("name", ["7b\u00a0tables", "👩\u200d🏫", "🩷", "می\u200cز", "a\u202fb"])
def test_a_data_folder_may_have_any_name_that_the_system_allows(load, tmp_path, name):
    Outbox(load(f'{SMALLEST}data = "{name}"').data).close()
    assert any((tmp_path / name).iterdir())


def test_a_room_moves_the_topics(load):
    room = load(f'{SMALLEST}room = "7b"').broker.room
    assert topic("t1", "tick", room) == "rulecraft-7b/v1/t1/tick"


def test_one_bridge_may_serve_both_trays(load):
    config = load(SMALLEST + 'trays.a.reader = "serial:COM3"\ntrays.b.reader = "serial:COM3"')
    assert [spec.address for spec in config.readers.values()] == ["COM3", "COM3"]


@pytest.mark.parametrize(
    ("sign_in", "expected"),
    [("", ("node", "secret")), ("pi@", ("pi", "secret")), ("pi:own@", ("pi", "own"))],
)
def test_the_environment_supplies_a_missing_password(load, monkeypatch, sign_in, expected):
    monkeypatch.setenv("RULECRAFT_NODE_PASSWORD", "secret")
    broker = load(SMALLEST.replace("node:hunter2@", sign_in)).broker
    assert (broker.username, broker.password) == expected


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "table is missing"),
        ('table = "t1"', "broker is missing"),
        (SMALLEST.replace("table", "tabel"), "'tabel' is not a setting.*table, broker"),
        (SMALLEST.replace('"t1"', "“t1”"), "line 1.*straight quotes"),
        (SMALLEST.replace('"t1"', "1"), "table: this must be text"),
        (SMALLEST.replace("t1", "Table 1"), "lower-case letters"),
        (SMALLEST.replace("mqtt:", "http:"), "must look like mqtt://"),
        (SMALLEST + r'data = "C:\tables"', "single quotes"),
        (SMALLEST + "trays.a.gain = 40", "trays.a.gain: .*one of 18, 23, 33, 38, 43, 48"),
        (SMALLEST + "trays.a.gain = [48]", "trays.a.gain: give the gain in dB"),
        (SMALLEST + '[trays.a]\nreader = "pn5180:0.0"\ngain = 48', "a PN5180 sets its own gain"),
        (SMALLEST + 'data = " "', "data: this is empty"),
        (SMALLEST + 'room = "Room 7"', "room: 'Room 7' cannot name a room"),
        (SMALLEST + "trays = 2", "trays must be a section"),
        (SMALLEST + "[trays.c]", "'trays.c' is not a setting.*a, b"),
        (SMALLEST + "[trays.a]\nleds = 1", "'trays.a.leds' is not a setting"),
        (SMALLEST + '[trays.a]\nreader = "rc522"', "rc522:BUS.DEVICE"),
        (SMALLEST + "trays.b.reset = 25", "pin 25 is already used by the reader rc522:0.0"),
        (SMALLEST + "trays.b.led = [4, 24, 21]", "pin 24 is already used by the reader"),
        (SMALLEST + 'trays.a.reader = "serial:x"\ntrays.b.reader = "rc522:0.1"', "serves both"),
        (SMALLEST + '[trays.a]\nreader = "rc522:0.1"', "both trays' readers are on SPI 0.1"),
        (SMALLEST + "[trays.a]\nled = [5, 6]", "trays.a.led: give the red, green and blue"),
        (SMALLEST + "[trays.a]\nled = [5, 6, 40]", "from 0 to 27"),
        (SMALLEST + "[trays.a]\nled = [5, 6, 13]", "pin 13 is already used by tray a"),
        (SMALLEST + "[trays.a]\nled = [5, 6, 10]", "pin 10 is already used by the reader"),
    ],
)
def test_a_bad_file_gets_one_line_that_keeps_the_password_to_itself(load, text, complaint):
    with pytest.raises(NodeError, match=complaint) as refusal:
        load(text)
    assert "\n" not in str(refusal.value)
    assert "hunter2" not in str(refusal.value)


def test_a_bridge_serves_both_trays_and_has_leds_only_when_asked(load):
    config = load(SMALLEST + 'trays.b.reader = "serial:auto"\ntrays.a.led = [5, 6, 12]')
    assert [str(spec) for spec in config.readers.values()] == ["serial:auto"] * 2
    assert list(config.wiring) == ["a"]


def test_a_readers_lines_can_be_moved_and_an_led_left_out(load):
    config = load(SMALLEST + '[trays.a]\nreader = "pn5180:0.0"\nbusy = 5\nled = false')
    assert config.readers["a"].pins == {"reset": 25, "busy": 5}
    assert list(config.wiring) == ["b"]
