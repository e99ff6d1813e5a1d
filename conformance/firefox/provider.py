"""Offers one Firefox tab to dsh-bridge's agents. docs/providers.md explains each part."""

import argparse
import os
import queue
import secrets
import signal
import sys
import threading
import time
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from firefox import BidiError, Failure, Tab, launch
from wire import Connection, Distrust, Json

# For these, an operation's kind is also its capability's name.
OPERATIONS = ["snapshot", "inspect", "act", "wait", "navigate"]
REMEMBERED_RESULTS = 64
ANSWER_MARGIN_MS = 100
RECONNECT_SECONDS = 0.25
WIND_DOWN_SECONDS = 2


@dataclass
class Call:
    frame: Json
    stop: threading.Event = field(default_factory=threading.Event)
    answer: Json | None = None
    owed: int = 1


class Provider:
    def __init__(self) -> None:
        self.instance = secrets.token_hex(16)
        self.tab: Tab | None = None
        self.pages: list[Json] = []
        self.connection: Connection | None = None
        self.grants: set[str] = set()
        self.forbidden_ports: list[int] = []
        self.calls: dict[tuple[str, str], Call] = {}
        self.waiting: queue.Queue[Call] = queue.Queue()
        self.lock = threading.RLock()
        threading.Thread(target=self.work, daemon=True).start()

    def introduce(self) -> Json:
        with self.lock:
            owed = [call.frame["id"] for call in self.calls.values() if call.owed]
        details = {"instance": self.instance, "name": "Firefox", "capabilities": [*OPERATIONS, "files"]}
        return {**details, "pages": self.pages, "calls": owed}

    def offer(self, page: Json) -> None:
        pages = [{"id": "tab", "title": page["title"], "url": page["url"], "access": "open"}]
        if pages != self.pages and self.connection:
            self.connection.send({"type": "offer", "page": pages[0]})
        self.pages = pages

    def receive(self, frame: Json, connection: Connection) -> None:
        match frame["type"]:
            case "welcome":
                self.connection, self.forbidden_ports = connection, frame.get("forbiddenPorts", [])
                self.keep_grants({grant["id"] for grant in frame.get("grants", [])})
                for call in self.calls.values():
                    self.deliver(call)
            case "forbid":
                self.forbidden_ports = frame.get("ports", [])
            case "granted":
                self.grants.add(frame["grant"]["id"])
            case "revoke":
                self.keep_grants(self.grants - {frame["grant"]})
            case "call":
                self.accept(frame)
            case "cancel":
                for call in [call for call in self.calls.values() if call.frame["id"] == frame["id"]]:
                    self.settle(call, Failure("cancelled", "The call was cancelled.", "Observe the page.", True).fields)

    def keep_grants(self, grants: set[str]) -> None:
        self.grants = grants
        for key in [key for key, call in self.calls.items() if call.frame["grant"] not in grants]:
            self.settle(self.calls.pop(key), no_grant())

    def accept(self, frame: Json) -> None:
        # A restarted host may use an id again, but never under the same grant.
        key, call = (frame["grant"], frame["id"]), Call(frame)
        if frame["grant"] not in self.grants:
            self.settle(call, no_grant())
        elif known := self.calls.get(key):
            known.owed += 1
            self.deliver(known)
        else:
            for old in [key for key, call in self.calls.items() if not call.owed][:-REMEMBERED_RESULTS]:
                del self.calls[old]
            self.calls[key] = call
            threading.Thread(target=self.watch, args=[call], daemon=True).start()
            self.waiting.put(call)

    def watch(self, call: Call) -> None:
        """Answers just before the deadline, if nothing else has."""
        if not call.stop.wait((call.frame["timeoutMs"] - ANSWER_MARGIN_MS) / 1000):
            self.settle(call, Failure("timeout", "The page did not finish in time.", "Observe it.", True).fields)

    def work(self) -> None:
        """Runs the calls in order, one at a time."""
        while True:
            call = self.waiting.get()
            running = threading.Thread(target=self.perform, args=[call], daemon=True)
            running.start()
            call.stop.wait()
            running.join(0.01)
            # Firefox may never answer a command whose document has gone, so a stopped call is left behind in the end.
            if running.is_alive():
                threading.Thread(target=self.abort, args=[call], daemon=True).start()
                running.join(WIND_DOWN_SECONDS)

    def abort(self, call: Call) -> None:
        with suppress(Exception):
            if self.tab:
                self.tab.in_page("abort", call.frame["id"])

    def perform(self, call: Call) -> None:
        operation = call.frame["operation"]
        try:
            if operation["kind"] not in OPERATIONS or not self.tab:
                raise Failure("unsupported_operation", "Firefox's provider can't do that.", "Use another tool.")
            request = {"id": call.frame["id"], "operation": operation, "forbiddenPorts": self.forbidden_ports}
            if "url" in operation:
                self.refuse_forbidden(operation["url"])
            fields = {} if call.stop.is_set() else self.tab.run(request, call.stop)
            if "page" in fields:
                self.refuse_forbidden(fields["page"]["url"])
                self.offer(fields["page"])
        except Failure as failure:
            fields = failure.fields
        except Exception as error:
            fields = Failure("internal", repr(error), "Check that Firefox is still running.").fields
        self.settle(call, fields)

    def refuse_forbidden(self, url: str) -> None:
        # Loopback has too many names to list, so the port is refused on any host.
        if urlsplit(url).scheme not in ("http", "https") or urlsplit(url).port in self.forbidden_ports:
            raise Failure("permission_denied", "That address is never read.", "Navigate elsewhere.")

    def settle(self, call: Call, fields: Json) -> None:
        """The first answer stands."""
        with self.lock:
            if not call.answer:
                call.answer = {**fields, "type": "failure" if "error" in fields else "result", "id": call.frame["id"]}
                call.stop.set()
                self.deliver(call)

    def deliver(self, call: Call) -> None:
        while call.answer and call.owed and self.connection:
            self.connection.send(call.answer)
            call.owed -= 1


def no_grant() -> Json:
    return Failure("grant_expired", "No live grant covers this call.", "Attach the page again.").fields


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    engine = Path(__file__).resolve().parents[2] / "generated/bundles/engine/engine.js"
    parser.add_argument("url", nargs="?", default=os.environ.get("DSH_BRIDGE_START_URL"), help="the page to offer")
    parser.add_argument("--engine", type=Path, default=engine, help="the built page engine")
    parser.add_argument("--firefox", default="firefox-esr", help="the browser's program")
    parser.add_argument("--headless", action="store_true")
    options = parser.parse_args()
    address, secret = os.environ.get("DSH_BRIDGE_ADDRESS"), os.environ.get("DSH_BRIDGE_SECRET")
    if not (options.url and address and secret):
        parser.error("give a URL, and set the two variables that `dsh-bridge pair --provider NAME` prints")

    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    provider = Provider()
    with ExitStack() as cleanup:
        while True:
            connection = Connection(address, secret, provider.introduce)
            for frame in connection:
                with provider.lock:
                    provider.receive(frame, connection)
                # Firefox starts only once a host has proved itself.
                if not provider.tab:
                    provider.tab = cleanup.enter_context(launch(options.firefox, options.headless, options.engine))
                    provider.tab.load(options.url)
                    provider.offer(provider.tab.in_page("state"))
            provider.connection = None
            time.sleep(RECONNECT_SECONDS)


if __name__ == "__main__":
    try:
        main()
    except (Distrust, BidiError, OSError) as problem:
        sys.exit(str(problem))
    except KeyboardInterrupt:
        pass
