"""Opens a page in a headless browser, for the tests of the pages that lrcc writes.

LRCC_BROWSER is `chromium`, the default, or `firefox`. If LRCC_SCREENSHOTS names a folder, the tests'
screenshots are saved there.
"""

import json
import os
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from marionette import start_firefox
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.remote.file_detector import UselessFileDetector

LAPTOP, PHONE = (1280, 720), (390, 844)


class Browser(ABC):
    name: str

    def __init__(self, driver: Any, downloads: Path) -> None:
        self.driver = driver
        self.downloads = downloads

    @abstractmethod
    def resize(self, width: int, height: int) -> None:
        """Sets the size of the page itself, which may be less than a window's least."""

    @abstractmethod
    def errors(self) -> list[str]:
        """What pages have written to the console, as an exception or a failed request does."""

    def open(self, page: Path, fragment: str = "") -> None:
        self.driver.get("about:blank")
        self.driver.get(page.resolve().as_uri() + fragment)

    def run(self, script: str, *arguments: object) -> Any:
        return self.driver.execute_script(self.as_own(script), *arguments)

    def run_async(self, script: str, *arguments: object) -> Any:
        """The script gets one more argument, a function to call with its result."""
        return self.driver.execute_async_script(self.as_own(script), *arguments)

    def as_own(self, script: str) -> str:
        """The script, in a form that sees the page's own variables."""
        return script

    def settle(self) -> None:
        """Lets the page take its events and paint."""
        self.run_async("requestAnimationFrame(() => setTimeout(arguments[0]))")

    def wait(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, "the page never got there"
            time.sleep(0.05)

    def press(self, keys: str) -> None:
        for part in keys.split(webdriver.Keys.NULL):  # which should release Ctrl, but in Firefox does not
            self.driver.switch_to.active_element.send_keys(part)

    def find(self, selector: str) -> Any:
        return self.driver.find_element("css selector", selector)

    def click(self, selector: str) -> None:
        self.find(selector).click()

    @contextmanager
    def inside(self, frame: str) -> Iterator[None]:
        self.driver.switch_to.frame(self.find(frame))
        yield
        self.driver.switch_to.parent_frame()

    def texts(self, selector: str) -> list[str]:
        """What each visible element says, with single spaces."""
        found = self.run("return [...document.querySelectorAll(arguments[0])]"
                         ".filter(e => e.checkVisibility()).map(e => e.innerText ?? e.textContent)", selector)
        return [" ".join(text.split()) for text in found]

    def text(self, selector: str) -> str:
        return " ".join(self.texts(selector))

    def screenshot(self, name: str) -> None:
        if folder := os.environ.get("LRCC_SCREENSHOTS"):
            Path(folder).mkdir(parents=True, exist_ok=True)
            self.driver.save_screenshot(f"{folder}/{name}-{self.name}.png")


class Chromium(Browser):
    name = "chromium"

    def resize(self, width: int, height: int) -> None:
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})
        self.settle()

    def errors(self) -> list[str]:
        return [entry["message"] for entry in self.driver.get_log("browser")]

    def processor_time(self, work: Callable[[], None]) -> float:
        """The seconds that the page's own thread spends meanwhile, on script, layout and painting."""
        def spent() -> float:
            metrics = self.driver.execute_cdp_cmd("Performance.getMetrics", {})["metrics"]
            return next(float(metric["value"]) for metric in metrics if metric["name"] == "ThreadTime")

        self.driver.execute_cdp_cmd("Performance.enable", {})
        start = spent()
        work()
        return spent() - start


class Firefox(Browser):
    name = "firefox"

    def as_own(self, script: str) -> str:
        function = json.dumps(f"(function () {{{script}\n}})")
        return f"return window.eval({function})(...arguments)"

    def resize(self, width: int, height: int) -> None:
        self.driver.command_executor.run_in_firefox("""
            const style = gBrowser.selectedBrowser.style;
            style.minWidth = style.maxWidth = arguments[0] + "px";
            style.minHeight = style.maxHeight = arguments[1] + "px";""", width, height)
        self.wait(lambda: self.run("return [top.innerWidth, top.innerHeight]") == [width, height])
        self.settle()

    def errors(self) -> list[str]:
        return list(self.driver.command_executor.run_in_firefox("""
            return Services.console.getMessageArray()
                .filter(entry => entry instanceof Ci.nsIScriptError && !entry.flags
                                 && /^(file|blob|data|about:srcdoc)/.test(entry.sourceName))
                .map(entry => entry.message)"""))


@contextmanager
def chromium(downloads: Path) -> Iterator[Browser]:
    options: Any = webdriver.ChromeOptions()
    # No name resolves, so it is offline. Its sandbox cannot start as root.
    for argument in ["--headless", "--disable-gpu", "--disable-dev-shm-usage",
                     "--host-resolver-rules=MAP * ~NOTFOUND", *["--no-sandbox"] * (os.geteuid() == 0)]:
        options.add_argument(argument)
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    with webdriver.Chrome(service=Service("chromedriver"), options=options) as driver:
        yield Chromium(driver, downloads)


@contextmanager
def firefox(downloads: Path) -> Iterator[Browser]:
    executor: Any
    with start_firefox(downloads) as executor:
        driver = webdriver.Remote(executor, options=webdriver.FirefoxOptions())
        driver.file_detector = UselessFileDetector()  # Firefox runs here, so files need no upload
        yield Firefox(driver, downloads)


@contextmanager
def browser(name: str = "") -> Iterator[Browser]:
    """Starts at a laptop's size. Fails at the end if any page had an error."""
    start = {"chromium": chromium, "firefox": firefox}[name or os.environ.get("LRCC_BROWSER", "chromium")]
    with TemporaryDirectory() as downloads, start(Path(downloads)) as page:
        page.driver.get("about:blank")
        page.resize(*LAPTOP)
        yield page
        errors = page.errors()
        assert not errors, errors
