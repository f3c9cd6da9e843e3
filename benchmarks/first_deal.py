"""From typing `klopfes` to a playable first deal, beside a FastAPI page that does nothing.

    python -m benchmarks.first_deal

The browser is already open, with an empty cache, and the data folder is new.
Exits with 1 if it takes two seconds or more.
"""

import os
import socket
import subprocess
import sys
import time
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from benchmarks.crowd import machine
from tests.browser import chromium
from tests.serving import KLOPFES, free_port

ROUNDS = 9
TARGET = 2.0
TIMEOUT = 30
BARE_FASTAPI = """
import os, fastapi, uvicorn
app = fastapi.FastAPI()
app.get("/")(lambda: "hello")
uvicorn.run(app, port=int(os.environ["KLOPFES_PORT"]))
"""


def wait_until_open(port):
    deadline = time.monotonic() + TIMEOUT
    while time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.005)
    raise TimeoutError("the server never opened its port")


def seconds(browser, command, find_table):
    port = free_port()
    with TemporaryDirectory() as folder, browser.new_context() as context:
        page = context.new_page()
        # `true` stands in for the browser that the command would open.
        settings = {"KLOPFES_PORT": str(port), "KLOPFES_DATA": folder, "BROWSER": "true"}
        settings["PYTHONDONTWRITEBYTECODE"] = ""  # an install keeps its bytecode
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        began = time.perf_counter()
        with subprocess.Popen(command, env=os.environ | settings, **quiet) as server:
            try:
                wait_until_open(port)
                page.goto(f"http://127.0.0.1:{port}/")
                find_table(page)
                return time.perf_counter() - began
            finally:
                server.terminate()


def play_now(page):
    page.click("[data-action=play-now]")
    page.wait_for_selector("[data-move]")


def main():
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        rounds = [
            (
                seconds(browser, KLOPFES, play_now),
                seconds(browser, [sys.executable, "-c", BARE_FASTAPI], lambda page: None),
            )
            for _ in range(ROUNDS)
        ]
    ours, bare = map(median, zip(*rounds, strict=True))
    print(machine())
    print(f"klopfes to a first deal  {ours:.2f} s (the target is under {TARGET:.0f})")
    print(f"bare FastAPI to a page   {bare:.2f} s")
    print(f"ratio                    {median(a / b for a, b in rounds):.2f}")
    return ours < TARGET


if __name__ == "__main__":
    sys.exit(not main())
