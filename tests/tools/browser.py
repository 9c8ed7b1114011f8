"""Opens a page in headless Chromium, for the tests of the pages that lrcc writes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

# The sandbox cannot start as root, and the page is our own. No name resolves, so it is offline.
ARGUMENTS = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage",
             "--window-size=1280,860", "--host-resolver-rules=MAP * ~NOTFOUND"]


class Browser:
    def __init__(self, driver: Any) -> None:
        self.driver = driver

    def open(self, page: Path, fragment: str = "") -> None:
        self.driver.get("about:blank")
        self.driver.get(page.resolve().as_uri() + fragment)

    def run(self, script: str, *arguments: object) -> Any:
        return self.driver.execute_script(script, *arguments)

    def press(self, keys: str) -> None:
        self.driver.switch_to.active_element.send_keys(keys)

    def click(self, selector: str) -> None:
        self.driver.find_element("css selector", selector).click()

    def texts(self, selector: str) -> list[str]:
        """What each visible element says, with single spaces."""
        found = self.run("return [...document.querySelectorAll(arguments[0])]"
                         ".filter(e => e.checkVisibility()).map(e => e.innerText ?? e.textContent)", selector)
        return [" ".join(text.split()) for text in found]

    def text(self, selector: str) -> str:
        return " ".join(self.texts(selector))

    def processor_time(self, work: Callable[[], None]) -> float:
        """The seconds that the page's own thread spends meanwhile, on script, layout and painting."""
        def spent() -> float:
            metrics = self.driver.execute_cdp_cmd("Performance.getMetrics", {})["metrics"]
            return next(float(metric["value"]) for metric in metrics if metric["name"] == "ThreadTime")

        self.driver.execute_cdp_cmd("Performance.enable", {})
        start = spent()
        work()
        return spent() - start


@contextmanager
def browser() -> Iterator[Browser]:
    """Fails at the end if any page wrote to the console, as an error or a failed request does."""
    options: Any = webdriver.ChromeOptions()
    for argument in ARGUMENTS:
        options.add_argument(argument)
    driver: Any = webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options)
    try:
        yield Browser(driver)
        console = driver.get_log("browser")
        assert not console, console
    finally:
        driver.quit()
