"""One tab of a throwaway Firefox, driven over WebDriver BiDi, with the page engine in it."""

import json
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from selenium.webdriver.remote.websocket_connection import WebSocketConnection

from wire import Json

START_SECONDS = 60
COMMAND_SECONDS = 70
POLL_SECONDS = 0.002
# A page that has not gone by then has started a download, or had its navigation stopped.
LEAVE_SECONDS = 10


class Failure(Exception):
    """A call's failure, as the fields of a `failure` frame."""

    def __init__(self, code: str, message: str, hint: str, retryable: bool = False) -> None:
        self.fields = {"error": {"code": code, "message": message[:4000], "retryable": retryable, "hint": hint}}


class BidiError(Exception):
    """Firefox refused a command. During a script, the usual cause is that the document went away."""


@contextmanager
def launch(program: str, headless: bool, engine: Path) -> Iterator["Tab"]:
    scripts = engine.read_text("utf-8") + "\n" + Path(__file__).with_name("in_page.js").read_text("utf-8")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        # The remote agent applies preferences that turn telemetry and updates off.
        command = [program, "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
        with subprocess.Popen(command + ["--headless"] * headless, stdout=subprocess.DEVNULL) as process:
            try:
                yield Tab(bidi_address(process, Path(profile, "WebDriverBiDiServer.json")), scripts)
            finally:
                process.kill()


def bidi_address(process: subprocess.Popen[bytes], announcement: Path) -> str:
    deadline = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        if announcement.exists() and (text := announcement.read_text()):
            return "ws://{ws_host}:{ws_port}/session".format(**json.loads(text))
        time.sleep(0.02)
    raise SystemExit("Firefox did not start. With no display, pass --headless.")


class Tab:
    def __init__(self, address: str, scripts: str) -> None:
        self.scripts = scripts
        self.bidi = WebSocketConnection(address, COMMAND_SECONDS, POLL_SECONDS)
        self.command("session.new", capabilities={})
        self.context = self.command("browsingContext.getTree")["contexts"][0]["context"]

    def command(self, method: str, **params: Any) -> Json:
        reply = self.bidi.send_cmd(method, params)
        if "error" in reply:
            raise BidiError(reply["message"])
        return reply["result"]

    def in_page(self, method: str, argument: Any = None) -> Any:
        """Calls a method of in_page.js, which is loaded at each document's first call."""
        call = f"globalThis.dshBridgeFirefox?.{method}({json.dumps(argument)})"
        target = {"context": self.context}
        for expression in (call, f"{self.scripts}\n{call}"):
            reply = self.command("script.evaluate", expression=expression, target=target, awaitPromise=True)
            if reply["type"] == "exception":
                raise Failure("internal", reply["exceptionDetails"]["text"], "Observe the page, then try again.")
            if reply["result"]["type"] == "string":
                break
        return json.loads(reply["result"]["value"])

    def load(self, url: str) -> None:
        self.command("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def run(self, call: Json, stop: threading.Event) -> Json:
        """The fields of a `result` or a `failure`."""
        operation = call["operation"]
        if operation["kind"] == "navigate":
            return self.navigate(operation, stop)
        while not stop.is_set():
            try:
                answer = self.in_page("run", call)
            except BidiError as error:
                if operation["kind"] == "act":
                    raise Failure("outcome_unknown", str(error), "Observe the page before you repeat the action.")
                time.sleep(0.02)
                continue
            if not answer.get("leaving"):
                return answer
            page = self.next_page(answer["page"], stop)
            # Anything else has changed nothing, and runs again in the new document.
            if operation["kind"] == "act" and answer["acted"]:
                return {"page": page, "outcome": {"kind": "act", "synthetic": True}}
        return {}

    def navigate(self, operation: Json, stop: threading.Event) -> Json:
        try:
            if "url" in operation:
                self.load(operation["url"])
            elif "history" in operation:
                before, delta = self.in_page("state"), -1 if operation["history"] == "back" else 1
                self.command("browsingContext.traverseHistory", context=self.context, delta=delta)
                self.next_page(before, stop)
            else:
                self.command("browsingContext.reload", context=self.context, wait="complete")
        except BidiError as error:
            raise Failure("navigation_failed", str(error), "Check the address, and that its server runs.", True)
        return {"page": self.in_page("state"), "outcome": {"kind": "navigate"}}

    def next_page(self, page: Json, stop: threading.Event) -> Json:
        """Waits until another document or address has loaded."""
        before, deadline = (page["document"], page["url"]), time.monotonic() + LEAVE_SECONDS
        while time.monotonic() < deadline and not stop.wait(0.01):
            try:
                page = self.in_page("state")
            except BidiError:
                continue
            if (page["document"], page["url"]) != before and not page.get("loading"):
                break
        return page
