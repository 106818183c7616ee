"""Typical events, to fill the form in one step."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Preset:
    label: str
    rating: int
    k: int
    average: int
    record: str


PRESETS = {
    "club-swiss": Preset("Club Swiss", 1850, 20, 1860, "4-2-1"),
    "weekend-open": Preset("Weekend open", 1600, 20, 1600, "2-3-1"),
    "playing-up": Preset("Playing up a section", 1900, 20, 2050, "3-2-2"),
    "norm-attempt": Preset("Norm attempt", 2400, 10, 2380, "4-3-2"),
    "rising-junior": Preset("Rising junior", 1410, 40, 1320, "5-1-1"),
    "online-arena": Preset("Online arena", 1750, 20, 1725, "8-4-3"),
    "round-robin": Preset("Drawish round robin", 1920, 20, 1910, "2-5-2"),
    "upsets": Preset("Run of upsets", 1880, 20, 2150, "3-1-2"),
    "strong-field": Preset("Much stronger field", 2340, 20, 2520, "1-4-4"),
}
