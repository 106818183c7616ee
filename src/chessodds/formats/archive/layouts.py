"""One pattern for each order of tags that an archive uses, learned from the games themselves."""

import re
from dataclasses import dataclass, field

from chessodds.formats.archive.rules import EXPORT_TAGS, SETTING_TAGS, Options, Setting
from chessodds.formats.pgn.tags import read_tag_line

_TAGS = re.compile(rb'(?:\[[A-Za-z]\w{0,30} "[^"\n]*+"\]\n){5,60}+')
_NAME = re.compile(rb"^\[(\w+)", re.MULTILINE)
_MOST_LAYOUTS = 300  # each takes as long to compile as fifty games on the general path

_ANY = r'[^"\n]*+'
_VALUES = {
    "WhiteElo": "(?P<white>[0-9]++)",
    "BlackElo": "(?P<black>[0-9]++)",
    "Result": "(?P<result>1-0|0-1|1/2-1/2)",
    # A game's own address says no more than that it is Lichess's.
    "Site": rf'(?:https://lichess\.org/[0-9A-Za-z]{{8}}(?=")|({_ANY}))',
    **dict.fromkeys(("WhiteTitle", "BlackTitle"), "(?:[A-Z]{1,2}M|([A-Z]*+))"),
}
_NEEDED = frozenset({"White", "Black", "Result", "WhiteElo", "BlackElo"})
_FIRST_MOVE = r"1\. (?:[a-h][34]|N[acfh]3)[?!]*+ (?:\{[^{}\n]*+\} )*+"
# After the tags come two plies, or else at most one ply and the result.
_START = (
    rf"\n(?=(?P<played>){_FIRST_MOVE}(?:1\.\.\. )?(?:[a-h][56]|N[acfh]6)[ ?!]"
    rf"|(?:{_FIRST_MOVE}| )?(?P=result)\n)"
)


@dataclass(frozen=True, slots=True)
class Layout:
    """`pattern` matches up to the move text."""

    pattern: re.Pattern[bytes]
    game_groups: tuple[int, ...]  # both ratings, the result, and whether both sides moved
    setting_groups: tuple[int, ...]
    settings: dict[object, Setting] = field(default_factory=dict)  # by those groups' values


class Layouts:
    """Everything that the fast path has learned under one set of options."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self._known: dict[tuple[bytes, ...], Layout | None] = {}

    def at(self, text: bytes, start: int) -> Layout | None:
        """The layout of the game that starts here, if it is tidy."""
        tags = _TAGS.match(text, start)
        if tags is None:
            return None
        names = tuple(_NAME.findall(tags[0]))
        if names not in self._known and len(self._known) < _MOST_LAYOUTS:
            self._known[names] = _layout([name.decode() for name in names])
        return self._known.get(names)

    def forget_settings(self) -> None:
        for layout in list(self._known.values()):
            if layout:
                layout.settings.clear()


def _layout(names: list[str]) -> Layout | None:
    as_read = {read_tag_line(f'[{name} ""]')[0][0][0] for name in names}
    if len(as_read) < len(names) or as_read != set(names):  # repeated, or in an odd case
        return None
    if not (as_read >= _NEEDED and as_read & SETTING_TAGS) or as_read & EXPORT_TAGS:
        return None
    lines = (
        rf'\[{name} "{_VALUES.get(name, f"({_ANY})" if name in SETTING_TAGS else _ANY)}"\]\n'
        for name in names
    )
    pattern = re.compile(("".join(lines) + _START).encode())
    own = tuple(pattern.groupindex[name] for name in ("white", "black", "result", "played"))
    shared = tuple(group for group in range(1, pattern.groups + 1) if group not in own)
    return Layout(pattern, own, shared)
