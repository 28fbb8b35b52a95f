"""A real `bankdedup serve` in a process of its own."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest
from playwright.sync_api import sync_playwright

from support import environment

TOKEN = "a-token-for-tests"


@contextmanager
def serving(database, *options, token=TOKEN, cwd=None):
    """Yield a client that sends the token. Afterwards, check that the server printed neither it nor a traceback."""
    command = [sys.executable, "-m", "bankdedup", "serve", "--port", "0", *options]
    variables = os.environ | environment(database) | {"BANKDEDUP_TOKEN": token}
    with subprocess.Popen(
        command, env=variables, cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        try:
            greeting = process.stdout.readline()
            url = re.fullmatch(r"Serving (http://127\.0\.0\.1:\d+)/\n", greeting)
            assert url, greeting
            token = token or (database.home / "token").read_text().strip()
            headers = {"authorization": f"Bearer {token}"}
            with httpx.Client(base_url=url[1], headers=headers, trust_env=False, timeout=60) as client:
                yield client
        finally:
            process.terminate()
        printed = process.stdout.read()
    assert token not in printed
    assert "Traceback" not in printed, printed


@contextmanager
def chromium():
    """Headless Chromium with no traffic of its own. Where there is none the test is skipped, or in CI fails."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        assert os.environ.get("CI") != "true", "CI must run the browser tests, and there is no chromium on PATH."
        pytest.skip("There is no chromium on PATH.")
    flags = ["gpu", "quic", "background-networking", "component-update", "sync"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=["--no-first-run", *(f"--disable-{flag}" for flag in flags)]
        )
