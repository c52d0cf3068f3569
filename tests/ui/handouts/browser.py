"""Drive a headless Chromium through its DevTools pipe, on local files only."""

import json
import os
import shutil
import socket
import subprocess
import time
from itertools import count

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
OPTIONS = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync", "--remote-debugging-pipe"),
    "--disable-features=BackForwardCache",  # so that Back loads the page again, as it often does on a phone
]
PATIENCE = 60  # seconds


class Browser:
    def __init__(self, profile):
        self._socket, theirs = socket.socketpair()
        self._socket.settimeout(PATIENCE)
        options = [*OPTIONS, f"--user-data-dir={profile}", *["--no-sandbox"] * (os.geteuid() == 0)]
        with theirs:  # Chromium reads from descriptor 3, and writes to 4
            command = ["sh", "-c", 'exec "$@" 3<&0 4<&0 </dev/null', "sh", CHROMIUM, *options, "about:blank"]
            self._process = subprocess.Popen(command, stdin=theirs, stderr=subprocess.DEVNULL)
        self._ids, self._unread, self._session = count(1), b"", {}
        target = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", flatten=True, **target)

    def call(self, method, **params):
        number = next(self._ids)
        self._socket.sendall(json.dumps({"id": number, "method": method, "params": params, **self._session}).encode())
        self._socket.sendall(b"\0")
        while True:
            while b"\0" not in self._unread:
                if not (more := self._socket.recv(1 << 22)):
                    raise ConnectionError("Chromium has ended")
                self._unread += more
            message, _, self._unread = self._unread.partition(b"\0")
            if (reply := json.loads(message)).get("id") == number:
                if "error" in reply:
                    raise RuntimeError(reply["error"])
                return reply["result"]

    def value(self, expression):
        reply = self.call("Runtime.evaluate", expression=expression, returnByValue=True)
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def _await(self, address):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            try:
                if self.value("document.readyState == 'complete' && location.href") == address:
                    return
            except RuntimeError:  # the old page went while it was asked
                pass
            time.sleep(0.02)
        raise TimeoutError(address)

    def open(self, path, width=1280):
        metrics = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", **metrics)
        self.call("Page.navigate", url=path.as_uri())
        self._await(path.as_uri())

    def back(self):
        history = self.call("Page.getNavigationHistory")
        entry = history["entries"][history["currentIndex"] - 1]
        self.call("Page.navigateToHistoryEntry", entryId=entry["id"])
        self._await(entry["url"])

    def of(self, selector, expression):
        return self.value(f"document.querySelector({json.dumps(selector)}).{expression}")

    def click(self, selector):
        self.of(selector, "scrollIntoView({block: 'center'})")
        box = self.of(selector, "getBoundingClientRect().toJSON()")
        place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **place)

    def enter(self, selector, text):
        self.click(selector)
        self.of(selector, "select()")
        self.call("Input.insertText", text=text)
        self.call("Input.dispatchKeyEvent", type="keyDown", key="Enter", text="\r", windowsVirtualKeyCode=13)

    def close(self):
        self._socket.close()  # at which it ends
        try:
            self._process.wait(10)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
