"""Finds a Chromium for the tests and benchmarks. Run as a script, installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

# A made-up host that is not a secure context, as a laptop on a home network is not.
HOME_HOST = "laptop.test"
_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_MAC = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"


def find(playwright):
    candidates = (os.environ.get("CHROMIUM"), *_NAMES, _MAC, playwright.chromium.executable_path)
    return next((path for name in candidates if name and (path := shutil.which(name))), None)


def launch(playwright):
    path = find(playwright)
    assert path, "No Chromium found. Run scripts/test, which installs one, or set CHROMIUM."
    loopback_only = f"--host-resolver-rules=MAP {HOME_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
    return playwright.chromium.launch(
        executable_path=path, args=[loopback_only, "--no-proxy-server", "--disable-quic"]
    )


def install():
    if Path("/etc/debian_version").exists() and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(["apt-get", "install", "-y", "-qq", "chromium"], check=True)
    else:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    with sync_playwright() as started:
        found = find(started)
    if not found:
        install()
