"""Firefox and WebKit through WebDriver, since Playwright drives only its own builds of them."""

import os
import subprocess
from contextlib import ExitStack, contextmanager, suppress

from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.common.by import By

from tests.support.processes import PASSWORD
from tests.support.programs import free_port, is_listening, system_program, wait_for

# A page is being redrawn, or taps.js shields the spot.
NOT_YET = (
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.StaleElementReferenceException,
)
IS_CALM = """return document.readyState === "complete" &&
    !document.querySelector("[data-tapped], [data-settling]")"""


class Window:
    def __init__(self, driver, url):
        self.driver, self._url = driver, url

    def goto(self, path):
        self.driver.get(self._url + path)

    def sign_in(self):
        self.goto("/sign-in")
        self.find("[name=password]").send_keys(PASSWORD)
        self.click("button", "Sign in")
        self.find(".menu")

    def find(self, selector, words=""):
        """Waits for a visible element that holds these words."""
        return wait_for(lambda: self.shown(selector, words), f"{selector} {words}")

    def shown(self, selector, words=""):
        with suppress(*NOT_YET):
            for element in self.driver.find_elements(By.CSS_SELECTOR, selector):
                if element.is_displayed() and words in element.get_property("textContent"):
                    return element
        return None

    def click(self, selector, words=""):
        def clicked():
            with suppress(*NOT_YET):
                if self.driver.execute_script(IS_CALM) and (it := self.shown(selector, words)):
                    it.click()
                    return True
            return False

        wait_for(clicked, f"a click on {selector} {words}")


@contextmanager
def opened(engine):
    with ExitStack() as stack:
        port, environment = free_port(), dict(os.environ)
        if engine == "firefox":
            command, options = [system_program("geckodriver")], webdriver.FirefoxOptions()
            options.binary_location = system_program("firefox-esr", "firefox")
            options.add_argument("-headless")
            options.set_preference("network.dns.disabled", True)  # It would call its makers.
        else:
            command, options = [system_program("WebKitWebDriver")], webdriver.WebKitGTKOptions()
            environment["DISPLAY"] = stack.enter_context(_screen())
        stack.enter_context(_running([*command, f"--port={port}"], env=environment))
        wait_for(lambda: is_listening(port), f"{engine}'s driver")
        driver = stack.enter_context(webdriver.Remote(f"http://127.0.0.1:{port}", options=options))
        driver.set_window_size(1400, 1000)
        yield driver


@contextmanager
def _screen():
    """WebKitGTK has no headless mode."""
    command = [system_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with _running(command, stdout=subprocess.PIPE, text=True) as screen:
        yield f":{screen.stdout.readline().strip()}"


@contextmanager
def _running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
