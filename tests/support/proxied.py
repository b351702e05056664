"""A hub as docs/running/server.md sets it up, from that page's own files, on loopback.

    with ProxiedHub(tmp_path) as hub:
        phone = browser.new_context(**hub.browser).new_page()
        phone.goto(hub.get("game")["join_url"])

In tests/browser, make it the ``hub`` fixture and use ``visit``, as test_public_address.py does.
It is a ``HubProcess`` whose ``url`` is Caddy's, so every caller has one address, as a class has.
Its certificate authority lives in the test's folder, and only ``opener`` and the tables trust it.
"""

import getpass
import shlex
import shutil
import ssl
import subprocess
import urllib.request
from contextlib import ExitStack
from pathlib import Path

from tests.support.brokers import SHIPPED
from tests.support.processes import ENVIRONMENT, PASSWORD, HubProcess
from tests.support.programs import ROOT, free_port, is_listening, system_program, wait_for

RECIPE = ROOT / "docs" / "running" / "server"
HOST = "localhost"
# Caddy must ask nobody for a certificate, install none, and open no port but the site's.
CONFINED = """{
	admin off
	auto_https off
	skip_install_trust
	servers {
		protocols h1 h2
	}
}
"""


class ProxiedHub(HubProcess):
    def __init__(self, folder, *arguments, program=None):
        self._caddy, self._mosquitto = system_program("caddy"), system_program("mosquitto")
        system_program("openssl")
        super().__init__(folder, program=program)
        self.https_port, self.mqtts_port = free_port(), free_port()
        self.direct_url, self.url = self.url, f"https://{HOST}:{self.https_port}"
        self.settings = folder / "etc"
        script = [RECIPE / "make-secrets.sh", HOST, self.settings]
        subprocess.run(script, check=True, capture_output=True)
        shutil.copy(SHIPPED / "rulecraft.acl", self.settings)

        unit = self._local(RECIPE / "rulecraft-hub.service").replace("\\\n", "")
        command = unit.partition("ExecStart=")[2].partition("\n")[0]
        self._arguments = [self._arguments[0], *shlex.split(command)[1:], *arguments]
        made = dict(it.split("=", 1) for it in self._local(self.settings / "hub.env").split())
        self.environment = ENVIRONMENT | made | {"RULECRAFT_MODERATOR_PASSWORD": PASSWORD}
        self.tls = ssl.create_default_context(cafile=self.settings / "ca.crt")
        self.opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=self.tls)
        )

    @property
    def browser(self):
        """Playwright cannot be given an authority, short of installing it."""
        return super().browser | {"ignore_https_errors": True}

    def __enter__(self):
        with ExitStack() as stack:
            self._run(stack, self._mosquitto_command(), self.mqtt_port, self.mqtts_port)
            self._run(stack, self._caddy_command(), self.https_port)
            self.start()
            self._daemons = stack.pop_all()
        return self

    def __exit__(self, *_):
        with self._daemons:
            self.stop()

    def kill(self):
        """Mosquitto outlives it."""
        self.process.kill()
        self.process.wait()

    def _local(self, file):
        """With this test's folders, names and ports in place of a server's."""
        text = file.read_text()
        for theirs, ours in {
            "/etc/rulecraft": self.settings,
            "/var/lib/rulecraft-hub": self._folder / "data",
            "https://game.example.edu": self.url,
            "game.example.edu:8883": f"{HOST}:{self.mqtts_port}",
            "listener 8883": f"listener {self.mqtts_port} 127.0.0.1",
            "listener 1883": f"listener {self.mqtt_port}",
            "127.0.0.1:1883": f"127.0.0.1:{self.mqtt_port}",
            "127.0.0.1:8420": f"127.0.0.1:{self.port}",
            "--port 8420": f"--port {self.port}",
        }.items():
            text = text.replace(theirs, str(ours))
        return text

    def _mosquitto_command(self):
        config = self.settings / "mosquitto.conf"
        config.write_text(f"user {getpass.getuser()}\n{self._local(RECIPE / config.name)}")
        return [self._mosquitto, "-c", config]

    def _caddy_command(self):
        config = self.settings / "Caddyfile"
        before, found, site = self._local(RECIPE / config.name).partition("game.example.edu {\n")
        assert found, "the recipe's site has changed, and would not be kept to loopback"
        keys = f"{self.settings}/broker.crt {self.settings}/broker.key"
        config.write_text(f"{CONFINED}{before}{self.url} {{\nbind 127.0.0.1\ntls {keys}\n{site}")
        return [self._caddy, "run", "--config", config, "--adapter", "caddyfile"]

    def _run(self, stack, command, *ports):
        name = Path(command[0]).name
        homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(self.settings))
        said = self._folder / f"{name}.out"
        with said.open("w") as output:
            process = subprocess.Popen(command, env=homes, stdout=output, stderr=output)
        stack.callback(process.wait)
        stack.callback(process.kill)

        def is_up():
            assert process.poll() is None, said.read_text()
            return all(map(is_listening, ports))

        wait_for(is_up, name)
