"""Which players a rating is ranked among, and how it gets there."""

from bisect import bisect_left
from dataclasses import dataclass
from enum import StrEnum

from chessodds.core import limits
from chessodds.core.errors import InputError
from chessodds.core.pools import Pool, Speed
from chessodds.core.text import quoted
from chessodds.tiers.conversion import Equivalent, convert, convertible, stand_ins
from chessodds.tiers.distributions import Distribution, distributions
from chessodds.tiers.lists import RatingList
from chessodds.tiers.ranks import STEP_STARTS


class Scale(StrEnum):
    """Among the pool's own players, or among a federation's tournament players."""

    POOL = "pool"
    USCF = "uscf"
    FIDE = "fide"

    @classmethod
    def parse(cls, text: str) -> "Scale":
        name = "".join(letter for letter in str(text).lower() if letter.isalnum())
        try:
            return cls({"uschess": "uscf"}.get(name, name))
        except ValueError:
            raise InputError(
                f"Unknown scale {quoted(text)}. Choose pool, uscf or fide.", "scale"
            ) from None


@dataclass(frozen=True, slots=True)
class Ranking:
    """Ratings on the list `own` are ranked among the players of the list `among`."""

    own: RatingList
    among: RatingList

    @classmethod
    def of(cls, own: RatingList, scale: Scale) -> "Ranking":
        if scale not in (Scale.POOL, own.pool.value):
            return cls(own, RatingList(Pool(scale.value), Speed.CLASSICAL))
        # A list with no distribution borrows that of its own pool's nearest speed.
        speeds = list(Speed)
        kin = [known for known in distributions() if known.pool == own.pool]
        return cls(
            own, min(kin, key=lambda k: abs(speeds.index(k.speed) - speeds.index(own.speed)))
        )

    @property
    def distribution(self) -> Distribution:
        return distributions()[self.among]

    @property
    def estimate(self) -> bool:
        """Whether the tier rests on anything but a count of the list's own players."""
        return self.own != self.among or self.distribution.players is None

    def borrowings(self) -> list[str]:
        """What stands in for data that the list lacks, for the user."""
        if self.own.pool != self.among.pool:
            return stand_ins(self.own)
        if not self.estimate:
            return []
        lender = self.among.label if self.own != self.among else self.distribution.credit
        return [
            f"No distribution of {self.own.label} ratings is known, so this estimate borrows "
            f"from {lender}."
        ]

    def equivalent(self, rating: float) -> Equivalent | None:
        """The rating on the list `among`, or None where it is taken as it stands."""
        source, target = convertible(self.own), convertible(self.among)
        return None if source == target else convert(rating, source, target)

    def percentile(self, rating: float) -> float:
        equivalent = self.equivalent(rating)
        return self.distribution.percentile(equivalent.rating if equivalent else rating)

    def cutoffs(self) -> list[int]:
        """The lowest rating of each step after the first."""
        ratings = range(limits.HIGHEST_RATING + 1)
        return [bisect_left(ratings, start, key=self.percentile) for start in STEP_STARTS[1:]]
