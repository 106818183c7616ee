"""The two sides."""

from enum import StrEnum

from chessodds.core.errors import InputError
from chessodds.core.text import quoted


class Color(StrEnum):
    WHITE = "white"
    BLACK = "black"

    @property
    def other(self) -> "Color":
        return Color.BLACK if self is Color.WHITE else Color.WHITE

    @classmethod
    def parse(cls, text: str | None, field: str = "color") -> "Color | None":
        """A colour, or None where it is not known."""
        name = "" if text is None else str(text).strip().lower()
        if name in ("", "unknown"):
            return None
        for color in cls:
            if name in (color.value, color.value[0]):
                return color
        raise InputError(f"Unknown colour {quoted(text)}. Choose white or black.", field)
