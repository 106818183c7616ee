"""What a page declares about itself, and how the app finds the pages."""

import pkgutil
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from importlib import import_module
from typing import Any

from fastapi import APIRouter

from chessodds.web.command import Command


class Section(StrEnum):
    """The groups of the navigation and of the home page, in order."""

    BEFORE = "Before the game"
    POSITION = "At a position"
    AFTER = "After the event"
    MONTHS = "Over the months"
    ABOUT = "Behind the numbers"


@dataclass(frozen=True, kw_only=True)
class Page:
    path: str
    title: str  # two or three words, for the navigation
    question: str  # the page's heading, and its card on the home page
    summary: str
    section: Section
    icon: str  # a name in templates/macros/icons.html
    router: APIRouter
    commands: Sequence[Command[Any]] = ()  # each becomes /api/v1/NAME
    order: int = 50  # within the section
    takes_files: bool = False  # then the home page can send a file here


def find_pages() -> list[Page]:
    package = import_module("chessodds.web.pages")
    modules = (
        import_module(f"{package.__name__}.{module.name}")
        for module in pkgutil.iter_modules(package.__path__)
    )
    pages = [module.page for module in modules if isinstance(getattr(module, "page", None), Page)]
    return sorted(pages, key=lambda page: (list(Section).index(page.section), page.order))
