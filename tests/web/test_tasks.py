"""Long work shows progress, can be cancelled, and holds nothing else up."""

import threading
import time
from types import SimpleNamespace

import pytest
from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from playwright.sync_api import expect

from chessodds.core.errors import InputError
from chessodds.web import tasks
from chessodds.web.app import create_app
from chessodds.web.form import Form
from chessodds.web.page import Page, Section
from chessodds.web.pages import odds
from chessodds.web.render import templates

TEMPLATE = """{% extends "base.html" %}{% import "macros/blocks.html" as show %}
{% block content %}{% call show.answer(form, result) %}{{ result }}{% endcall %}{% endblock %}"""


class Work:
    """Stands at a quarter done until it is released."""

    def __init__(self):
        self.runs = 0
        self.error = None
        self.release, self.ended = threading.Event(), threading.Event()

    def __call__(self, on_progress):
        self.runs += 1
        try:
            while not self.release.wait(0.01):
                on_progress(1, 4)
        finally:
            self.ended.set()
        if self.error:
            raise self.error
        return "All done"


@pytest.fixture(scope="module")
def app():
    router = APIRouter()
    words = dict.fromkeys(("title", "question", "summary"), "Slow")
    page = Page(path="/slow", section=Section.ABOUT, icon="code", router=router, **words)

    @router.get("/slow")
    def slow(request: Request):
        form = Form(request)
        result = form.background("Thinking", request.app.state.work, view=["tab"])
        context = {"pages": [], "page": page, "form": form, "result": result}
        return HTMLResponse(templates.from_string(TEMPLATE).render(context))

    return create_app([page, odds.page])


@pytest.fixture
def work(app):
    app.state.work = Work()
    yield app.state.work
    app.state.tasks.close()


def test_progress_shows_while_other_requests_are_answered(page, client, work):
    page.goto("/slow")
    expect(page.locator("#task")).to_contain_text("25%")
    assert client.get("/api/v1/odds?rating=1500&opponent=1500").status_code == 200
    work.release.set()
    expect(page.locator("#answer")).to_have_text("All done")
    assert "All done" in client.get("/slow?tab=2").text
    assert work.runs == 1


@pytest.mark.parametrize("script", [True, False])
def test_work_can_be_cancelled_and_started_again(new_page, work, script):
    page = new_page(java_script_enabled=script)
    page.goto("/slow?depth=3")
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#task")).to_contain_text("Cancelled")
    assert work.ended.wait(60)
    work.release.set()
    page.get_by_role("button", name="Start again").click()
    expect(page.locator("#answer")).to_have_text("All done")
    assert work.runs == 2
    assert page.url.endswith("/slow?depth=3")


def test_a_failure_is_shown_and_not_remembered(page, work):
    work.error = InputError("The engine is missing.")
    work.release.set()
    page.goto("/slow")
    expect(page.locator("#answer")).to_have_text("The engine is missing.")
    work.error = None
    page.reload()
    expect(page.locator("#answer")).to_have_text("All done")


def test_work_for_options_that_have_changed_is_dropped(monkeypatch):
    monkeypatch.setattr(tasks, "_ABANDONED_SECONDS", 0)
    pool = tasks.Tasks()
    old, other = pool.ask("k=1", "", Work(), "report"), pool.ask("x", "", Work(), "review")
    time.sleep(0.02)  # a tick of the coarsest clock
    new = pool.ask("k=10", "", Work(), "report")
    assert old.finished.wait(60)
    assert [task.cancelled for task in (old, other, new)] == [True, False, False]
    pool.close(patience=60)
    assert other.finished.is_set()
    assert new.finished.is_set()


def test_only_the_latest_results_are_kept():
    pool = tasks.Tasks()

    def ask(key):
        task = pool.ask(key, "", lambda _: key)
        assert task.finished.wait(60)
        return task

    asked = [ask(key) for key in range(tasks.KEPT_TASKS + 2)]
    assert ask(tasks.KEPT_TASKS) is asked[tasks.KEPT_TASKS]
    assert ask(0) is not asked[0]


def test_the_time_left_follows_the_pace_and_not_the_work_that_was_stored(monkeypatch):
    now = [0]
    monkeypatch.setattr(tasks, "time", SimpleNamespace(monotonic=lambda: now[0]))
    task = tasks.Task("Reviewing", None)
    for now[0], done, total in [(1, 3, 20), (2, 0, 1000), (3, 500, 1000), (4, 502, 1000)]:
        task.report(done, total)
    assert task.minutes_left is None
    now[0] = 63
    task.report(600, 1000)
    assert task.minutes_left == 4  # 100 in a minute, and 400 to go
