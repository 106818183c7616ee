"""Game pages of both sites, reconstructed from other projects' selectors. Ann is signed in."""

from support.extension import document

ICONS = {
    "ultrabullet": "\ue059",
    "bullet": "\ue032",
    "blitz": "\ue008",
    "rapid": "\ue002",
    "classical": "\ue00a",
    "daily": "\ue019",
    "crazyhouse": "\ue00b",
}
PICKER = "".join(
    f'<svg data-glyph="game-time-{speed}"></svg>' for speed in ("bullet", "blitz", "rapid", "daily")
)


def glyph(speed):
    return f'<svg data-glyph="game-time-{speed}" width="0" height="0"></svg>' if speed else ""


def chesscom(body, me="Ann", **options):
    menu = f'<nav id="sidebar-main-menu"><a href="/member/{me}">Profile</a></nav>' if me else ""
    return document(body + menu, **options)


def tagline(name, rating, style="white"):
    return f"""<div class="cc-user-block-component">
      <a class="cc-user-username-component" data-test-element="user-tagline-username">{name}</a>
      <div class="cc-text-medium cc-user-rating-{style}">({rating})</div></div>"""


def box(side, name, rating, speed=None, result=""):
    return f"""<div id="board-layout-player-{side}"><div class="player-component player-{side}">
      <div class="player-tagline">{tagline(name, rating)}{glyph(speed)}{result}</div>
      <div class="clock-component">2:59</div></div></div>"""


def box_result(rating, change):
    return f"""<div class="player-game-over-component"><span class="rating-score-component">
      <span class="rating-score-rating">{rating}</span>
      <span class="rating-score-change rating-score-{"negative" if change < 0 else "positive"}"
        >{change:+}</span></span></div>"""


def dialog(rating, change):
    return f"""<div class="game-over-modal-shell-content">
      <div class="game-over-modal-header-component game-over-modal-header-userWon">You won</div>
      <div class="game-over-stat-card-component game-over-stat-card-rating">
        <span class="game-over-stat-card-value">{rating}</span>
        <span class="game-over-stat-card-delta">{change:+}</span></div>
      <div class="game-over-stat-card-component">
        <span class="game-over-stat-card-value">87.5</span> accuracy</div></div>"""


def start_message(mine, theirs, clock="10 min"):
    return f"""<div class="game-start-message-component"><strong>New game</strong>
      <a class="user-username">Bob</a> ({theirs}) vs. <a class="user-username">Ann</a> ({mine})
      ({clock})<br>win +8 / draw +0 / lose -8</div>"""


def end_message(rating, change, pool="Rapid"):
    return f"""<div class="game-over-message-component"><strong>Game over</strong>
      <a class="user-username">Ann</a> ({rating}) won on time.
      Your new {pool} rating is <strong>{rating}</strong> ({change:+}).</div>"""


def chesscom_game(mine=1250, theirs=1958, speed="blitz", result="", chat="", **options):
    return chesscom(
        f"""<main>{box("top", "Bob", theirs, speed)}
        <wc-chess-board class="board"><div class="piece wk square-51"></div></wc-chess-board>
        {box("bottom", "Ann", mine, speed, result)}</main><aside id="chat">{chat}</aside>
        <div class="time-selector-next-component" hidden>{PICKER}</div>""",
        **options,
    )


def link(name, inside=""):
    return f'<a class="user-link" href="/@/{name}">{name}{inside}</a>'


def diff(change):
    if change is None:
        return ""
    if change == 0:
        return "<span>±0</span>"
    return f"<good>+{change}</good>" if change > 0 else f"<bad>−{-change}</bad>"


def bar(side, name, rating, change=None):
    return f"""<div class="ruser-{side} ruser user-link"><a class="text ulpt" href="/@/{name}"
      >{name}</a><rating>{rating}</rating>{diff(change)}</div>"""


def lichess_game(mine=1500, theirs=2050, speed="blitz", change=None, me="ann", **options):
    opposite = None if change is None else -change
    status = "" if change is None else '<section class="status">Checkmate</section>'
    return document(
        f"""<main class="round"><div class="round__app">{bar("top", "Bob", theirs, opposite)}
        <div class="cg-wrap"><cg-container><cg-board></cg-board></cg-container></div>
        {bar("bottom", "Ann", mine, change)}</div>
        <div class="game__meta">
        <div class="game__meta__infos" data-icon="{ICONS[speed]}">Rated</div>{status}
        </div></main>""",
        user=me,
        **options,
    )
