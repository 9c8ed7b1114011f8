"""Lets Selenium drive Firefox without geckodriver, which Debian does not package.

Firefox's own protocol, Marionette, has WebDriver's commands under other names. A message is its
length, a colon and a JSON array.
"""

import json
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from selenium.webdriver.remote.command import Command

COMMANDS = {
    Command.NEW_SESSION: "NewSession", Command.GET: "Navigate", Command.REFRESH: "Refresh",
    Command.GO_BACK: "Back", Command.GO_FORWARD: "Forward", Command.GET_TITLE: "GetTitle",
    Command.GET_CURRENT_URL: "GetCurrentURL", Command.SCREENSHOT: "TakeScreenshot",
    Command.W3C_EXECUTE_SCRIPT: "ExecuteScript", Command.SET_TIMEOUTS: "SetTimeouts",
    Command.W3C_EXECUTE_SCRIPT_ASYNC: "ExecuteAsyncScript", Command.W3C_ACTIONS: "PerformActions",
    Command.FIND_ELEMENT: "FindElement", Command.FIND_ELEMENTS: "FindElements",
    Command.W3C_GET_ACTIVE_ELEMENT: "GetActiveElement", Command.CLICK_ELEMENT: "ElementClick",
    Command.SEND_KEYS_TO_ELEMENT: "ElementSendKeys", Command.CLEAR_ELEMENT: "ElementClear",
    Command.GET_ELEMENT_TEXT: "GetElementText", Command.GET_ELEMENT_RECT: "GetElementRect",
    Command.SWITCH_TO_FRAME: "SwitchToFrame", Command.SWITCH_TO_PARENT_FRAME: "SwitchToParentFrame",
}

# Any free port; and the network is off, so that Firefox calls nobody.
PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True, "network.proxy.type": 0,
               "browser.download.folderList": 2, "fission.autostart": False,
               "dom.ipc.processPrelaunch.enabled": False}


class Marionette:
    """What Selenium calls a command executor."""

    def __init__(self, port: int) -> None:
        with socket.create_connection(("127.0.0.1", port)) as connection:
            self.stream = connection.makefile("rwb")
        self.receive()

    def receive(self) -> Any:
        length = b""
        while (digit := self.stream.read(1)).isdigit():
            length += digit
        return json.loads(self.stream.read(int(length)))

    def send(self, command: str, parameters: dict[str, Any]) -> Any:
        message = json.dumps([0, 0, command, parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        if error:
            return {"status": error["error"], "value": error}
        return result if isinstance(result, dict) and "value" in result else {"value": result}

    def execute(self, command: str, parameters: dict[str, Any]) -> Any:
        if command == Command.SCREENSHOT:
            parameters["full"] = False
        if command == Command.SWITCH_TO_FRAME and isinstance(parameters["id"], dict):
            [parameters["element"]] = parameters.pop("id").values()
        if command == Command.NEW_SESSION:
            parameters = {}
        return self.send("WebDriver:" + COMMANDS[command], parameters)

    def run_in_firefox(self, script: str, *arguments: object) -> Any:
        """Runs a script in the window that is around the page."""
        self.send("Marionette:SetContext", {"value": "chrome"})
        reply = self.send("WebDriver:ExecuteScript", {"script": script, "args": arguments})
        self.send("Marionette:SetContext", {"value": "content"})
        assert "status" not in reply, reply
        return reply["value"]


@contextmanager
def start_firefox(downloads: Path) -> Iterator[Marionette]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        profile = Path(folder)
        preferences = PREFERENCES | {"browser.download.dir": str(downloads)}
        (profile / "user.js").write_text("".join(
            f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items()))
        command = ["env", f"HOME={profile}", "firefox-esr", "--headless", "--marionette",
                   "--remote-allow-system-access", "--width=1400", "--height=1100", "--profile", folder]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as firefox:
            try:
                port = profile / "MarionetteActivePort"
                while not (port.exists() and port.read_text()):
                    assert firefox.poll() is None, "Firefox did not start"
                    time.sleep(0.1)
                yield Marionette(int(port.read_text()))
            finally:
                firefox.terminate()
