"""The real installer, run into a folder, with stand-ins for the programs that change a system."""

import os
import pty
import re
import shutil
import socket
import subprocess
import sys
import urllib.request
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue

import pytest

from firmware_bridge.pico import VERSION
from table_node.connection import Connection
from table_node.messages import topic
from table_node.watchdog import notify
from tests.bridge.pico import Pico
from tests.node.bench import Bench
from tests.node.configs import load_config
from tests.support.programs import (
    PATIENCE_S,
    ROOT,
    free_port,
    is_listening,
    our_command,
    system_program,
    wait_for,
)

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the installer is for Linux")

PI = Path(__file__).parents[2] / "hardware" / "pi"
TABLE = 'table = "t7"\nbroker = "mqtt://node:table-secret@127.0.0.1:1"\n'

# The installer's PATH holds these and the stand-ins, so it cannot reach this machine's system.
HARMLESS = (
    "basename cat chmod dirname find grep install ln mkdir mv readlink rm sed sha256sum sort sync "
    "tail touch xargs"
)
ONLINE = '[ ! -e "$STATE/offline" ] || exit 100'
STAND_INS = {
    **dict.fromkeys(("chown", "iw", "raspi-config", "setpriv", "udevadm", "usermod"), ""),
    "id": '[ -e "$STATE/no-sudo" ] && echo 1000 || echo 0',
    "getconf": '[ -e "$STATE/32-bit" ] && echo 32 || echo 64',
    "hostname": '[ "$1" = -I ] && echo "192.168.8.2 fd00::2" || echo hubpi',
    "systemctl": """[ "$1" != is-active ] || echo active
        [ "$1" != restart ] || [ ! -e "$STATE/broken" ]""",
    "getent": '[ "$1" = group ] || [ -e "$STATE/$2" ]',
    "useradd": 'for name; do :; done; [ ! -e "$STATE/$name" ] && touch "$STATE/$name"',
    "dpkg-query": '[ -e "$STATE/$3" ] && echo installed',
    "apt-get": f"""shift 3; verb=$1; shift; [ $verb = remove ] || {ONLINE}
        for it; do [ $verb = remove ] && rm "$STATE/$it" || touch "$STATE/$it"; done""",
    "python3": f"""[ "$2" = venv ] || exec {sys.executable} -S "$@"
        install -D "${{0%/*}}/venv-python" "$4/bin/python"
        install -D "${{0%/*}}/venv-node" "$4/bin/rulecraft-node" """,
    "venv-node": f'PYTHONPATH="{ROOT}" exec {sys.executable} -m table_node "$@"',
    "venv-python": f"""[ "$2" = pip ] || exec {sys.executable} "$@"
        case "$*" in *mfrc522*) [ -e "$STATE/mfrc522" ] && exit; touch "$STATE/mfrc522";; esac
        {ONLINE}""",
}


class Pi:
    def __init__(self, folder):
        self.root, self.state, self.bin = (folder / name for name in ("root", "state", "bin"))
        for path in (self.state, self.bin, self.root / "sys/class/net/wlan0/wireless"):
            path.mkdir(parents=True)
        self.write("etc/os-release", "VERSION_CODENAME=bookworm\n")
        self.write("dev/spidev0.0", "")
        self.installer = PI / "install.sh"
        self.config = folder / "my table.toml"
        self.config.write_text(TABLE)
        self.given("python3-rpi.gpio", "calls")
        for name in HARMLESS.split():
            (self.bin / name).symlink_to(shutil.which(name))
        for name, script in STAND_INS.items():
            self.stand_in(name, script)
        self.environment = {
            "PATH": str(self.bin),
            "STATE": str(self.state),
            "RULECRAFT_TEST_ROOT": str(self.root),
        }

    def stand_in(self, name, script):
        (self.bin / name).write_text(f'#!/bin/sh\necho "{name} $*" >>"$STATE/calls"\n{script}\n')
        (self.bin / name).chmod(0o755)

    def given(self, *facts):
        for fact in facts:
            (self.state / fact).touch()

    def write(self, path, text):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text)

    def read(self, path):
        return (self.root / path).read_text()

    def run(self, *arguments, stdout=subprocess.PIPE):
        if "hub" in arguments or (self.root / "etc/rulecraft/hub.env").exists():
            self.stand_in("mosquitto_passwd", f'exec {system_program("mosquitto_passwd")} "$@"')
        command = [self.installer, *arguments]
        return subprocess.run(
            command, env=self.environment, stdout=stdout, stderr=subprocess.PIPE, text=True
        )

    def install(self, *arguments, **options):
        result = self.run(*arguments, **options)
        assert (result.returncode, result.stderr) == (0, "")
        return result.stdout

    def refusal(self, *arguments):
        result = self.run(*arguments)
        assert result.returncode == 1
        (sentence,) = result.stderr.splitlines()
        return sentence

    @property
    def calls(self):
        return (self.state / "calls").read_text()

    @property
    def hub_environment(self):
        return dict(re.findall(r"^(\w+)=(.*)", self.read("etc/rulecraft/hub.env"), re.M))

    def tree(self):
        def content(path):
            if path.is_symlink():
                return path.readlink()
            # Mosquitto's hashes are salted afresh; the sign-in test shows that they still hold.
            return path.is_dir() or re.sub(r":\$\d\$.*", ":hash", path.read_text())

        return {path: (path.lstat().st_mode, content(path)) for path in self.root.rglob("*")}


@pytest.fixture
def pi(tmp_path):
    return Pi(tmp_path)


def test_a_table_gets_its_packages_settings_and_service(pi):
    assert "Table t7 is running" in pi.install("node", "--config", pi.config)
    steps = [
        "remove python3-rpi.gpio",
        "python3-spidev python3-lgpio python3-rpi-lgpio",
        "--no-deps mfrc522",
        *(f"--groups {group} rulecraft-node" for group in ("spi", "gpio", "dialout")),
        f"chown rulecraft-node: {pi.root}/etc/rulecraft/node.toml",
        "raspi-config nonint do_spi 0",
        "iw dev wlan0 set power_save off",
        "systemctl enable --quiet rulecraft-node",
        "systemctl restart rulecraft-node",
    ]
    assert sorted(steps, key=pi.calls.index) == steps
    assert pi.read("etc/rulecraft/node.toml") == TABLE
    assert (pi.root / "etc/rulecraft/node.toml").stat().st_mode & 0o777 == 0o600


def test_a_pi_that_is_both_is_unchanged_by_a_second_run_with_no_internet(pi):
    pi.write("etc/os-release", "VERSION_CODENAME=trixie\n")
    pi.install("hub")
    pi.install("node", f"--config={pi.config}")
    first = pi.tree()
    pi.given("offline")
    pi.install("hub")
    pi.install("node")
    assert pi.tree() == first


def test_a_hub_may_open_a_pico_that_is_plugged_into_it(pi):
    pi.install("hub")
    assert "--groups dialout rulecraft-hub" in pi.calls
    assert "ID_MM_DEVICE_IGNORE" in pi.read("etc/udev/rules.d/70-rulecraft-pico.rules")


def test_a_hub_keeps_its_room_until_it_is_given_another(pi):
    for options, room in ((["--room", "7b"], "7b"), ([], "7b"), (["--room="], "")):
        pi.install("hub", *options)
        assert pi.hub_environment["RULECRAFT_ROOM"] == room


def test_a_table_whose_spi_needs_a_reboot_says_so(pi):
    (pi.root / "dev/spidev0.0").unlink()
    assert "sudo reboot" in pi.install("node", "--config", pi.config)
    assert "systemctl restart" not in pi.calls


@pytest.mark.parametrize(
    ("arguments", "fact", "remedy"),
    [
        ([], None, "node --config FILE"),
        (["node", "--config"], None, "node --config FILE"),
        (["node"], None, "Add a table"),
        (["node", "--config", "nowhere.toml"], None, "no file nowhere.toml"),
        (["hub", "--room", "Room 7"], None, "cannot name a room"),
        (["update"], None, "nothing to update"),
        (["hub"], "no-sudo", "with sudo"),
        (["hub"], "offline", "internet"),
    ],
)
def test_a_false_start_gets_one_sentence_and_writes_nothing(pi, arguments, fact, remedy):
    before = pi.tree()
    pi.given(fact or "nothing")
    assert remedy in pi.refusal(*arguments)
    assert pi.tree() == before


def test_another_system_is_refused(pi):
    pi.write("etc/os-release", "VERSION_CODENAME=bullseye\n")
    assert "Bookworm or Trixie" in pi.refusal("hub")


def test_a_service_that_does_not_start_is_reported(pi):
    pi.given("broken")
    assert "journalctl -u rulecraft-node" in pi.refusal("node", "--config", pi.config)


@pytest.mark.parametrize(("line", "cause"), [("tabel = 1", "tabel"), ('data = "x"', "data line")])
def test_a_bad_file_leaves_the_installed_one(pi, line, cause):
    pi.write("etc/rulecraft/node.toml", TABLE)
    pi.config.write_text(TABLE + line)
    assert cause in pi.refusal("node", "--config", pi.config)
    assert pi.read("etc/rulecraft/node.toml") == TABLE


@pytest.mark.parametrize("options", [[], ["--config", "/etc/rulecraft/node.toml"]])
def test_sudo_doctor_runs_as_the_service_and_gives_the_table_back(pi, options):
    (pi.root / "var/lib/rulecraft-node").mkdir(parents=True)
    script = (PI / "files/rulecraft-node").read_text().replace("/var/", f"{pi.root}/var/")
    pi.stand_in("setpriv", "pwd; exit 3")
    command = ["/bin/sh", "-c", script, "rulecraft-node", "doctor", *options]
    result = subprocess.run(command, env=pi.environment, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (3, f"{pi.root}/var/lib/rulecraft-node\n")
    stop, doctor, start = pi.calls.splitlines()[-3:]
    assert stop == "systemctl stop rulecraft-node"
    assert re.fullmatch(r"setpriv --reuid=rulecraft-node .*/rulecraft-node doctor.*", doctor)
    assert start == "systemctl start --no-block rulecraft-node"


def test_passwords_reach_only_a_terminal_and_private_files(pi):
    log = pi.install("hub")
    passwords = re.findall(r"\w{4}-\w{4}-\w{4}", pi.read("etc/rulecraft/hub.env"))
    assert len(set(passwords)) == 4
    assert "http://192.168.8.2:8420" in log
    holders = {path: mode for path, (mode, it) in pi.tree().items() if passwords[1] in str(it)}
    assert holders == {pi.root / "etc/rulecraft/hub.env": 0o100600}

    screen, terminal = pty.openpty()
    pi.install("hub", stdout=terminal)
    os.close(terminal)
    shown = ""
    with suppress(OSError):  # A terminal gives its lines piecemeal, and ends with an error.
        while piece := os.read(screen, 4096):
            shown += piece.decode()
    os.close(screen)
    assert pi.hub_environment["RULECRAFT_MODERATOR_PASSWORD"] in shown
    assert [it for it in passwords if it in log + pi.calls] == []


def test_an_edited_password_is_kept_or_refused_but_never_replaced(pi):
    pi.write("etc/rulecraft/hub.env", 'RULECRAFT_MODERATOR_PASSWORD = "dragon-7" \r\n')
    pi.install("hub")
    assert pi.hub_environment["RULECRAFT_MODERATOR_PASSWORD"] == "dragon-7"
    pi.write("etc/rulecraft/hub.env", "RULECRAFT_NODE_PASSWORD=a\\b\n")
    assert "letters, digits and dashes" in pi.refusal("hub")
    assert pi.read("etc/rulecraft/hub.env") == "RULECRAFT_NODE_PASSWORD=a\\b\n"


def test_systemd_accepts_the_units(tmp_path):
    for unit in PI.glob("files/*.service"):
        text = unit.read_text().replace("/opt/rulecraft/venv/bin", str(Path(sys.executable).parent))
        (tmp_path / unit.name).write_text(text)
    command = [system_program("systemd-analyze"), "verify", *tmp_path.glob("*.service")]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert "rulecraft" not in result.stderr  # A misspelt key is only a warning.


def test_shellcheck_finds_nothing():
    command = [system_program("shellcheck"), "-xa", PI / "install.sh", PI / "files/rulecraft-node"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


def test_the_watchdog_speaks_only_to_a_systemd_that_listens(monkeypatch, tmp_path):
    name = f"rulecraft-test-{os.getpid()}"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"\0{name}")
        systemd.settimeout(5)
        for address in ("", str(tmp_path / "gone"), f"@{name}"):
            monkeypatch.setenv("NOTIFY_SOCKET", address)
            notify(f"STATUS={address}")
        assert systemd.recv(100).decode() == f"STATUS=@{name}"


def start(stack, *command, **options):
    process = stack.enter_context(subprocess.Popen(command, stdin=subprocess.DEVNULL, **options))
    stack.callback(process.kill)


def connect(stack, address):
    """The connection, its trouble if any, and a list that fills with the topics it hears."""
    states, heard = SimpleQueue(), []
    connection = Connection(address, ["#"], lambda it, _: heard.append(it), states.put)
    connection.start()
    stack.callback(connection.stop)
    return connection, states.get(timeout=PATIENCE_S), heard


def bring_newer_code(pi, folder):
    shutil.copytree(PI, folder / "hardware/pi")
    for name in ("pyproject.toml", "hub/new.py", "table_node/new.py", "firmware_bridge/new.py"):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).touch()
    pi.installer = folder / "hardware/pi/install.sh"
    (pi.state / "calls").write_text("")


def test_an_update_does_both_roles_and_keeps_the_outbox_and_settings(pi, tmp_path):
    pi.install("hub", "--room", "7b")
    pi.install("node", "--config", pi.config)
    node = Bench(pi.root / "var/lib/rulecraft-node/.local/share/rulecraft-node/t7")
    node.drop("a", "04:A1:B2:C3")
    node.outbox.close()
    settings = pi.hub_environment
    bring_newer_code(pi, tmp_path / "new")

    assert "Table t7: It has no Pico." in pi.install("update")
    steps = [f"{tmp_path}/new\n", "restart rulecraft-hub", "restart rulecraft-node"]
    assert sorted(steps, key=pi.calls.index) == steps
    assert pi.calls.endswith("systemctl start --no-block rulecraft-node\n")
    assert (pi.hub_environment, pi.read("etc/rulecraft/node.toml")) == (settings, TABLE)
    node.boot_up()
    assert [it.passed for it in node.take("reading")] == [[], ["04:A1:B2:C3"]]
    node.outbox.close()


def test_an_update_with_no_internet_leaves_the_table_running(pi, tmp_path):
    pi.install("node", "--config", pi.config)
    bring_newer_code(pi, tmp_path / "new")
    pi.given("offline")
    assert "internet" in pi.refusal("update")
    assert "systemctl" not in pi.calls


def test_an_update_whose_pico_is_unplugged_says_so_and_gives_the_table_back(pi, tmp_path):
    pi.config.write_text(f'{TABLE}[trays.a]\nreader = "serial:{tmp_path}/gone"\n')
    pi.install("node", "--config", pi.config)
    result = pi.run("update")
    assert result.returncode == 1
    assert re.fullmatch("Table t7: There is no port .*\nThe Pi is updated, but .*\n", result.stderr)
    assert pi.calls.endswith("systemctl start --no-block rulecraft-node\n")


@pytest.mark.slow
def test_an_update_replaces_a_picos_older_firmware_once(pi, tmp_path):
    pico = Pico(tmp_path)
    (pico.flash / "firmware_bridge/pico/__init__.py").write_text('VERSION = "0.1.0"')
    pi.config.write_text(f'{TABLE}[trays.a]\nreader = "serial:{pico.port}"\n')
    pi.install("node", "--config", pi.config)
    with ExitStack() as stack:
        stack.callback(pico.put_away)
        pico.power_on()
        assert f"Table t7: Firmware {VERSION} is running on" in pi.install("update")
        assert f"Table t7: Firmware {VERSION} stays on" in pi.install("update")
    stop, flash, start = pi.calls.splitlines()[-3:]
    assert (stop.split()[1], flash.split()[1], start.split()[1]) == (
        "stop",
        "install-firmware",
        "start",
    )


def test_an_update_adds_the_feed_and_keeps_the_other_passwords(pi):
    pi.write("etc/rulecraft/hub.env", "RULECRAFT_NODE_PASSWORD=from-before\n")
    pi.write("etc/mosquitto/rulecraft.acl", "user hub\ntopic readwrite +/v1/#\n")
    pi.install("hub")
    assert pi.hub_environment["RULECRAFT_NODE_PASSWORD"] == "from-before"
    assert len(pi.hub_environment["RULECRAFT_FEED_PASSWORD"]) == 14
    assert "\nfeed:$" in pi.read("etc/mosquitto/rulecraft.passwd")
    assert "user feed\ntopic read +/feed/#" in pi.read("etc/mosquitto/rulecraft.acl")


@pytest.mark.parametrize("room", [None, pytest.param("7b", marks=pytest.mark.slow)])
def test_the_installed_mosquitto_admits_the_hub_and_a_table_and_nobody_else(pi, tmp_path, room):
    pi.install("hub", f"--room={room or ''}")
    pi.install("hub")
    mqtt_port, port = free_port(), free_port()
    shipped = pi.read("etc/mosquitto/conf.d/rulecraft.conf").replace("/etc/", f"{pi.root}/etc/")
    config = tmp_path / "mosquitto.conf"
    # "user root" stops a test run as root from becoming a user who cannot read this folder.
    config.write_text("user root\n" + shipped.replace("1883", f"{mqtt_port} 127.0.0.1"))
    settings = {key: it.replace(":1883", f":{mqtt_port}") for key, it in pi.hub_environment.items()}

    with ExitStack() as stack:
        start(stack, system_program("mosquitto"), "-c", config)
        wait_for(lambda: is_listening(mqtt_port), "Mosquitto")
        systemd = stack.enter_context(closing(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)))
        systemd.bind(f"\0rulecraft-test-{port}")
        systemd.settimeout(PATIENCE_S)
        settings["NOTIFY_SOCKET"] = f"@rulecraft-test-{port}"
        place = ("--data", tmp_path / "hub", "--host", "127.0.0.1", "--port", str(port))
        start(stack, our_command("rulecraft"), "hub", *place, env=settings)
        wait_for(lambda: systemd.recv(100) == b"READY=1", "the hub")
        assert systemd.recv(100) == b"WATCHDOG=1"

        download = urllib.request.Request(
            f"http://127.0.0.1:{port}/add-table/file?name=t1&build=rc522&address=127.0.0.1",
            headers={"Authorization": f"Bearer {settings['RULECRAFT_MODERATOR_PASSWORD']}"},
        )
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(download) as reply:
            pi.config.write_bytes(reply.read())
        node = load_config(pi.config).broker
        assert (node.username, node.password) == ("node", settings["RULECRAFT_NODE_PASSWORD"])

        _, trouble, heard = connect(stack, node)
        assert trouble is None
        run = ("run", "--config", pi.config, "--simulate")
        start(stack, our_command("rulecraft-node"), *run, env={"HOME": str(tmp_path)})
        wait_for(lambda: topic("t1", "ack", room) in heard, "the hub to answer the table")
        # The tick that drew this answer was not passed on to another holder of the node password.
        assert {it.rpartition("/")[2] for it in heard} == {"lights", "ack"}

        feed = replace(node, username="feed", password=settings["RULECRAFT_FEED_PASSWORD"])
        assert connect(stack, feed)[1] is None
        for stranger in ({"password": "a guess"}, {"username": "hub"}, {"username": None}):
            assert "refused the sign-in" in connect(stack, replace(node, **stranger))[1]


def test_a_32_bit_system_is_tried_with_ready_built_packages_only(pi):
    pi.given("32-bit")
    assert "This system is 32-bit" in pi.install("node", "--config", pi.config)
    assert "--only-binary psutil," in pi.calls


def test_a_32_bit_system_that_lacks_them_is_told_plainly(pi):
    pi.given("32-bit")
    pi.stand_in("venv-python", "exit 1")
    sentence = pi.refusal("node", "--config", pi.config)
    assert "32-bit system" in sentence
    assert "write Raspberry Pi OS Lite (64-bit)" in sentence
    assert "systemctl" not in pi.calls
