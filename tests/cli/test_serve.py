"""`chessodds serve`."""

import json
import os
import queue
import signal
import subprocess
import sys
import webbrowser

import httpx
import pytest
import uvicorn
from support.command import run

from chessodds.web import server


def test_it_serves_on_loopback_until_it_is_interrupted():
    words = [sys.executable, "-m", "chessodds", "serve", "--port", "0", "--no-open", "--json"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            url = json.loads(process.stdout.readline())["url"]
            assert url.startswith("http://127.0.0.1:")
            assert "What a chess number" in httpx.get(url, timeout=120, trust_env=False).text
            if os.name == "posix":
                process.send_signal(signal.SIGINT)
                assert process.communicate(timeout=120) == (b"", b"")
                assert process.returncode == 0
        finally:
            process.kill()


def test_it_opens_the_browser_at_its_address(monkeypatch):
    opened = queue.Queue()
    monkeypatch.setattr(webbrowser, "open", opened.put)
    monkeypatch.setattr(uvicorn.Server, "run", lambda *_: None)
    result = run("serve", "--port", 0)
    assert f"chessodds is at {opened.get(timeout=60)}\n" in result.stdout


@pytest.fixture
def taken_port():
    with server.listen(0) as listener:
        yield listener.getsockname()[1]


def test_a_port_in_use_gets_a_clear_message(taken_port):
    result = run("serve", "--port", taken_port, "--no-open")
    assert result.exit_code == 1
    assert f"Port {taken_port} is in use" in result.stderr
    assert "--port 0" in result.stderr


def test_without_a_port_it_moves_on_from_the_usual_one(taken_port, monkeypatch):
    monkeypatch.setattr(server, "USUAL_PORT", taken_port)
    with server.listen(None) as listener:
        assert taken_port < listener.getsockname()[1] < taken_port + 10
