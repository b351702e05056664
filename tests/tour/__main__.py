"""Pictures of every page at three sizes, to look at: ``python -m tests.tour FOLDER [PLAYERS...]``.

A language's tag among the numbers, such as ``de``, has it look in that language.
It names each page that scrolls sideways or cuts a tab short, and then exits with 1.
"""

import re
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import sync_playwright

from table_node.connection import BrokerAddress
from table_node.simulated import SimulatedTable
from tests.support.processes import PASSWORD, HubProcess
from tests.support.programs import system_program
from tests.tour.scenes import Scenes

SIZES = {"phone": (320, 700), "laptop": (1366, 768), "projector": (1920, 1080)}
SETTLE_MS = 250
TOO_WIDE = """document.documentElement.scrollWidth > innerWidth ||
  [...document.querySelectorAll(".stage-tabs span")].some(it => it.scrollWidth > it.clientWidth)"""


class Camera:
    def __init__(self, browser, hub, folder, language):
        self.browser, self.hub, self.folder, self.language = browser, hub, folder, language
        self.pages, self.too_wide = {}, []
        moderator = self.page("moderator")
        moderator.goto("/sign-in")
        moderator.locator("[name=password]").fill(PASSWORD)
        with moderator.expect_navigation():
            moderator.keyboard.press("Enter")
        hub.post("game/settings", {"language": language})

    def page(self, viewer):
        if viewer not in self.pages:
            self.pages[viewer] = self.browser.new_page(
                base_url=self.hub.url, reduced_motion="reduce", locale=self.language
            )
        return self.pages[viewer]

    def link_phone(self, viewer, player):
        card = self.hub.request(f"/people/{player}")[1]["parts"]["card"]
        code = re.search(r'class="code">([^<]+)', card)[1]
        self.page(viewer).goto(f"/play?code={code}")

    def post(self, viewer, from_page, path, body):
        page = self.page(viewer)
        page.goto(from_page)
        token = page.locator("meta[name=csrf-token]").get_attribute("content")
        reply = page.request.post(path, data=body, headers={"X-CSRFToken": token})
        assert reply.ok, reply.text()

    def shoot(self, scene, viewer, *paths):
        page = self.page(viewer)
        for path in paths:
            assert page.goto(path).ok or path == "/nowhere", path
            for size, (width, height) in SIZES.items():
                page.set_viewport_size({"width": width, "height": height})
                page.wait_for_timeout(SETTLE_MS)
                name = "-".join(re.findall(r"\w+", path)) or "standings"
                picture = self.folder / f"{name}.{scene}.{size}.png"
                clip = {"x": 0, "y": 0, "width": width, "height": 4 * height}
                page.screenshot(path=picture, full_page=True, clip=clip)
                if page.evaluate(TOO_WIDE):
                    self.too_wide.append(picture)
            page.goto("about:blank")


def tour(browser, folder, crowd, language):
    with ExitStack() as stack:
        data = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        hub = stack.enter_context(HubProcess(data))
        broker = BrokerAddress.parse(hub.broker_url)
        names = [f"t{number + 1}" for number in range(crowd // 5)]
        tables = [SimulatedTable(name, broker, data / name) for name in names]
        for table in tables:
            table.start()
            stack.callback(table.stop)
        camera = Camera(browser, hub, folder / str(crowd), language)
        Scenes(hub, tables, camera, crowd).play()
        return camera.too_wide


def main(folder, *asked):
    crowds = [int(it) for it in asked if it.isdigit()] or (0, 10, 50)
    language = next((it for it in asked if not it.isdigit()), "en")
    chromium = system_program("chromium-headless-shell", "chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        too_wide = [it for n in crowds for it in tour(browser, Path(folder), n, language)]
    for picture in too_wide:
        print(f"Too wide: {picture}")
    return bool(too_wide)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
