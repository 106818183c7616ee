"""A rating list is one pool at one speed: the thing that a rating is a number on."""

from dataclasses import dataclass

from chessodds.core.pools import Pool, Speed

_OWN_SPEED_NAMES = {
    (Pool.FIDE, Speed.CLASSICAL): "standard",
    (Pool.USCF, Speed.CLASSICAL): "regular",
    (Pool.USCF, Speed.RAPID): "quick",
    (Pool.LICHESS, Speed.DAILY): "correspondence",
}


@dataclass(frozen=True, slots=True)
class RatingList:
    pool: Pool
    speed: Speed

    @classmethod
    def parse(cls, pool: str, speed: str) -> "RatingList":
        parsed = Pool.parse(pool)
        return cls(parsed, Speed.parse(speed, parsed))

    @classmethod
    def from_key(cls, key: str) -> "RatingList":
        return cls.parse(*key.split("/"))

    @property
    def key(self) -> str:
        """Its name in the data files."""
        return f"{self.pool}/{self.speed}"

    @property
    def label(self) -> str:
        """Its name in the pool's own words, such as `FIDE standard`."""
        return f"{self.pool.label} {_OWN_SPEED_NAMES.get((self.pool, self.speed), self.speed)}"
