"""``python -m tests.docs.pictures`` retakes the manual's pictures, from a class with phones alone.

Those of an event with tables come from ``tests/browser/test_evening.py``, which it runs first.
"""

import io
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.support.processes import HubProcess
from tests.support.programs import PATIENCE_S, ROOT, system_program
from tests.tour.__main__ import Camera

FOLDER = ROOT / "docs/images"
PHONE, SCREEN = (360, 720), (1280, 720)
GAP, BACKGROUND = 16, "#3a3163"
NAMES = """Ana Omar Mei Jonas Priya Luc Sofia Kwame Ida Diego Yuki Noor Tom Zoë Ravi Lena Hugo Amara
Felix Inès Wei Marta Sam Leila""".split()  # noqa: SIM905
CLASSES = {"fighter": "red", "wizard": "white", "thief": "blue"}


def save(name, *shots):
    """Side by side, in 256 colours, which takes a third of the bytes."""
    gap = GAP if len(shots) > 1 else 0
    size = (sum(it.width + gap for it in shots) + gap, shots[0].height + 2 * gap)
    picture, left = Image.new("RGB", size, BACKGROUND), gap
    for it in shots:
        picture.paste(it, (left, gap))
        left += it.width + gap
    picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=3).save(
        FOLDER / f"{name}.png", optimize=True
    )


def shot(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.evaluate("scrollTo(0, 0)")
    page.mouse.move(0, 0)
    page.wait_for_timeout(1000)
    return Image.open(io.BytesIO(page.screenshot()))


def press(within, name):
    within.get_by_role("button", name=name).first.click()


class Lesson:
    def __init__(self, hub, camera):
        self.hub, self.camera, self.dice = hub, camera, random.Random(1)
        self.teacher = camera.page("moderator")

    def start(self):
        self.teacher.get_by_role("button", name="Phones alone").click()
        self.teacher.wait_for_url("**/ready")
        for name, klass in zip(NAMES, [*CLASSES] * 8, strict=True):
            self.hub.post("players", {"name": name, "class": klass})
        self.camera.link_phone("player", 3)
        self.camera.link_phone("rival", 1)
        self.hub.post("game/start")
        self.duel(110)
        for text in ("Thieves never win", "I have no chips left!"):
            self.hub.post("complaints", {"text": text})

    def duel(self, count):
        """The hub refuses a bid that a stash cannot cover, and a tie that nobody settles."""
        for _ in range(count):
            a, b = self.dice.sample(range(1, len(NAMES) + 1), 2)
            bids = {
                side: {[*CLASSES.values()][(player - 1) % 3]: self.dice.randint(1, 2)}
                for side, player in (("a", a), ("b", b))
            }
            self.hub.request("/api/v1/duels", {"a": a, "b": b, "rounds": [bids]})

    def patch(self):
        page = self.teacher
        page.goto("/console")
        save("console", shot(page, SCREEN))
        complaint = page.locator(".grievance", has_text="Thieves never win")
        press(complaint, "Answer with a patch")
        page.get_by_role("radio", name="Thieves").check()
        press(page.locator("[data-template=thief-blues]"), "Add")
        expect(page.locator(".change")).to_have_count(1)
        page.reload()
        draft = shot(page, PHONE)
        press(page, "Build a rule")
        builder = page.locator("#builder")
        builder.get_by_role("button", name="You lose a duel").click()
        builder.get_by_label("Add an action").select_option(index=1)
        building = shot(page, PHONE)
        press(builder, "Put in the draft")
        expect(page.locator(".change")).to_have_count(2)
        press(page, "Publish")
        page.wait_for_url("**/console")
        save("patching", draft, building, shot(self.camera.page("player"), PHONE))
        press(page, "Resume play")
        expect(page.locator("#clock")).to_contain_text("In play")

    def play_on(self):
        self.duel(200)
        player, rival = self.camera.page("player"), self.camera.page("rival")
        press(player, "Challenge someone")
        press(player, "Challenge Ana")
        press(rival, "Accept")
        press(player, "Add a blue chip")
        projector = self.camera.page("guest")
        projector.goto("/projector")
        save("classroom", shot(projector, SCREEN), shot(player, PHONE))


def retake_the_evening():
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "pytest", "--long", "tests/browser/test_evening.py"]
        subprocess.run(command, cwd=ROOT, env=os.environ | {"PICTURES": folder}, check=True)
        for file in Path(folder).iterdir():
            save(file.stem, Image.open(file))


def retake_the_lesson():
    chromium = system_program("chromium-headless-shell", "chromium")
    expect.set_options(timeout=PATIENCE_S * 1000)
    with (
        tempfile.TemporaryDirectory() as data,
        HubProcess(Path(data)) as hub,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        lesson = Lesson(hub, Camera(browser, hub, FOLDER, "en"))
        lesson.start()
        lesson.patch()
        lesson.play_on()


if __name__ == "__main__":
    retake_the_evening()
    retake_the_lesson()
