"""Long work in background threads, with progress and cancel.

A task is found again by its key, so a page simply asks for the same work until it is done.
Finished tasks stay for a while, which makes another view of the same answer instant.
"""

import secrets
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any

from chessodds.core.result import OnProgress

Work = Callable[[OnProgress], Any]

RUNNING_AT_ONCE = 4
KEPT_TASKS = 12
KEPT_SECONDS = 3600
_ABANDONED_SECONDS = 3  # an open page asks several times in this span
_PACE_SECONDS = 5


class _Cancelled(BaseException):
    """Like KeyboardInterrupt, it passes through a job's `except Exception`."""


class Task:
    def __init__(self, label: str, series: Hashable) -> None:
        self.id = secrets.token_urlsafe(9)
        self.label = label
        self.series = series
        self.done = 0
        self.total: int | None = None
        self.result: Any = None
        self.error: Exception | None = None
        self.cancelled = False
        self.asked = time.monotonic()
        self.finished = threading.Event()
        # Where this stage's pace is measured from. Its first step may be work that was stored.
        self._mark = (0, self.asked)

    def report(self, done: int, total: int | None) -> None:
        if self.cancelled:
            raise _Cancelled
        if total != self.total or not self._mark[0]:
            self._mark = (done, time.monotonic())
        self.done, self.total = done, total

    @property
    def minutes_left(self) -> int | None:
        """At the pace so far, once there is enough of it to judge by."""
        first, since = self._mark
        spent = time.monotonic() - since
        if not self.total or self.done <= first or spent < _PACE_SECONDS:
            return None
        return round(spent * (self.total - self.done) / (self.done - first) / 60)

    def run(self, work: Work, turn: threading.Semaphore) -> None:
        try:
            with turn:
                self.report(0, None)
                self.result = work(self.report)
        except _Cancelled:
            pass
        except Exception as error:
            self.error = error
        finally:
            self.finished.set()


class Tasks:
    def __init__(self) -> None:
        self._tasks: OrderedDict[Hashable, Task] = OrderedDict()  # least recently asked first
        self._turn = threading.Semaphore(RUNNING_AT_ONCE)
        self._lock = threading.Lock()
        self._unfinished: list[Task] = []  # also those that were dropped and are winding down

    def ask(self, key: Hashable, label: str, work: Work, series: Hashable = None) -> Task:
        """The task for `key`, started if need be.

        Work of the same `series` that nobody waits for any more is cancelled: the user has
        changed an option since.
        """
        with self._lock:
            self._trim(key, series)
            task = self._tasks.get(key)
            if task is None:
                task = self._tasks[key] = Task(label, series)
                self._unfinished = [t for t in self._unfinished if not t.finished.is_set()] + [task]
                threading.Thread(target=task.run, args=(work, self._turn), daemon=True).start()
            task.asked = time.monotonic()
            self._tasks.move_to_end(key)
            return task

    def cancel(self, task_id: str) -> None:
        """The task stays known as cancelled, so that its page does not start it again."""
        with self._lock:
            for task in self._tasks.values():
                if task.id == task_id and not task.finished.is_set():
                    task.cancelled = True

    def forget(self, task_id: str) -> None:
        with self._lock:
            for key in [key for key, task in self._tasks.items() if task.id == task_id]:
                self._drop(key)

    def close(self, patience: float = 5) -> None:
        """Cancel everything, and give jobs a moment to stop their engines."""
        with self._lock:
            for key in list(self._tasks):
                self._drop(key)
        deadline = time.monotonic() + patience
        for task in self._unfinished:
            task.finished.wait(max(deadline - time.monotonic(), 0))

    def _trim(self, wanted: Hashable, series: Hashable) -> None:
        now = time.monotonic()
        for key, task in list(self._tasks.items()):
            idle = now - task.asked
            if task.finished.is_set():
                spare = idle > KEPT_SECONDS or len(self._tasks) > KEPT_TASKS
            else:
                spare = series is not None and task.series == series and idle > _ABANDONED_SECONDS
            if spare and key != wanted:
                self._drop(key)

    def _drop(self, key: Hashable) -> None:
        task = self._tasks.pop(key)
        task.cancelled = task.cancelled or not task.finished.is_set()
