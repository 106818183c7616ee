"""`/api`: the JSON routes, listed from the same declarations that serve them."""

from fastapi import APIRouter, Request, Response

from chessodds.web.api import METHODS, PREFIX
from chessodds.web.page import Page, Section
from chessodds.web.render import render_plain

router = APIRouter()


@router.get("/api")
def show(request: Request) -> Response:
    return render_plain(request, "http_api.html", prefix=PREFIX, methods=METHODS)


page = Page(
    path="/api",
    title="JSON API",
    question="Can my own program ask?",
    summary="Every answer as JSON or CSV, with the same parameters as the command line.",
    section=Section.ABOUT,
    icon="code",
    router=router,
    order=90,
)
