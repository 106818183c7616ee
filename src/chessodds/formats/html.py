"""A saved web page, cut down to its tables, headings and text."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser

_KEPT = frozenset({"table", "tr", "td", "th", "h2"})
_MARKUP = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1\s*>|\Z)"
    r'|<(/?)([a-z][a-z0-9]*+)(?:="[^"]*"|[^<>])*+>?',
    re.IGNORECASE | re.DOTALL,
)
_DEEPEST_TABLE = 20
_LONGEST_TAG = 2_000  # the parser also compares every attribute with every other


def parsed(text: str) -> "LexborHTMLParser":
    """Other tags go first, since an HTML parser's time grows with the square of their nesting."""
    from selectolax.lexbor import LexborHTMLParser

    depth = 0

    def kept(tag: re.Match[str]) -> str:
        nonlocal depth
        name = (tag[3] or "").lower()
        inside = depth
        if name == "table":
            depth = max(depth + (-1 if tag[2] else 1), 0)
        if name in _KEPT and max(inside, depth) <= _DEEPEST_TABLE:
            return tag[0] if len(tag[0]) < _LONGEST_TAG else f"<{tag[2]}{name}>"
        return "\n" if name == "br" else ""

    # A "<" that opened no tag must not open one now that its neighbours are gone.
    text = re.sub("<(?![a-zA-Z!/])", "&lt;", _unwrapped(text))
    return LexborHTMLParser(_MARKUP.sub(kept, text))


def _unwrapped(text: str) -> str:
    """A page saved as "single file" (MHTML) is a mail message with the page as its first part."""
    if not re.search("^MIME-Version:", text[:2000], re.MULTILINE):
        return text
    import email

    for part in email.message_from_bytes(text.encode(errors="replace")).walk():
        content = part.get_payload(decode=True)
        if part.get_content_type() == "text/html" and isinstance(content, bytes):
            return content.decode(errors="replace")
    return text
