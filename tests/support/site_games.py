"""Invented accounts and games, and how each site would write them."""

import datetime as dt
from dataclasses import dataclass

MOVES = "e4 e5 Nf3 Nc6 Bc4 Nd4 Nxe5 Qg5 Nxf7 Qxg2 Rf1 Qxe4+"
EVALS = (0.2, 0.25, 0.2, 0.22, 0.15, 1.1, -0.7, -0.65, -5.2, -5.3, -7.5, -7.6)
CONTROLS = {"ultraBullet": 15, "bullet": 60, "blitz": 300, "rapid": 600, "classical": 1800}
_MINUTE = dt.timedelta(minutes=1)


@dataclass
class Played:
    """One game from the account's side. Ratings are from before it."""

    id: str
    user: str
    opponent: str
    white: bool
    score: float
    rating: int
    opponent_rating: int
    change: int
    began: dt.datetime
    ended: dt.datetime
    speed: str = "blitz"
    rated: bool = True
    variant: str | None = None
    status: str = "resign"
    analysed: bool = False
    moves: str = MOVES

    def sides(self, own, other):
        return (own, other) if self.white else (other, own)

    @property
    def result(self):
        white_score = self.sides(self.score, 1 - self.score)[0]
        return {1: "1-0", 0.5: "1/2-1/2", 0: "0-1"}[white_score]

    def pgn(self, tags, clocks=True, evals=False):
        white, black = self.sides(self.user, self.opponent)
        date = self.began.strftime("%Y.%m.%d")
        result = "*" if self.status == "started" else self.result
        tags = {"Date": date, "White": white, "Black": black, "Result": result, **tags}
        tags |= {"UTCDate": date, "UTCTime": self.began.strftime("%H:%M:%S")}
        words = []
        for ply, move in enumerate(self.moves.split()):
            notes = [f"[%eval {EVALS[ply % len(EVALS)]}]"] if evals and self.analysed else []
            notes += [f"[%clk 0:00:{max(59 - ply, 1):02d}]"] if clocks else []
            words += [f"{ply // 2 + 1}{'...' if ply % 2 else '.'}", move]
            words += ["{", *notes, "}"] if notes else []
        head = "".join(f'[{name} "{value}"]\n' for name, value in tags.items())
        return f"{head}\n{' '.join([*words, result])}\n"


class _Site:
    def __init__(self):
        self.users = {}  # by name in lower case
        self.names = {}
        self.closed = set()
        self.clock = dt.datetime(2025, 1, 6, 18, tzinfo=dt.UTC)
        self._serial = 0

    def join(self, user):
        self.names.setdefault(user.lower(), user)
        return self.users.setdefault(user.lower(), [])

    def play(self, user, games=1, *, scores=(1, 0, 0.5, 1, 0), every=10 * _MINUTE, **details):
        """Add games after all the others, and return them. `details` are fields of `Played`."""
        history, new = self.join(user), []
        for _ in range(games):
            self._serial += 1
            self.clock += every
            number = self._serial
            kind = (details.get("speed", "blitz"), details.get("variant"))
            same = (game for game in reversed(history) if (game.speed, game.variant) == kind)
            rating = next((game.rating + game.change for game in same), 1500)
            gap = number * 37 % 121 - 60
            score = scores[len(new) % len(scores)]
            change = round(16 * (score - 1 / (1 + 10 ** (gap / 400))))
            game = Played(
                *(f"g{number:07d}", user, f"rival{number}", number % 2 == 1, score, rating),
                *(rating + gap, change if details.get("rated", True) else 0),
                *(self.clock, self.clock + 5 * _MINUTE),
            )
            vars(game).update(details)
            history.append(game)
            new.append(game)
        return new


def _milliseconds(moment):
    return int(moment.timestamp() * 1000)


class Lichess(_Site):
    def profile(self, name):
        if name in self.closed:
            return {"id": name, "username": self.names[name], "disabled": True}
        games = self.users[name]
        perfs = {}
        for game in games:
            perf = perfs.setdefault(game.variant or game.speed, {"games": 0, "rd": 45, "prog": 0})
            perf |= {"games": perf["games"] + game.rated, "rating": game.rating + game.change}
        count = {"all": len(games), "playing": sum(game.status == "started" for game in games)}
        return {"id": name, "username": self.names[name], "perfs": perfs, "count": count}

    def export(self, name, query):
        since, until = int(query.get("since", 0)), int(query.get("until", 10**15))
        perfs = query["perfType"].split(",") if "perfType" in query else None
        shown = {True: query.get("ongoing") == "true", False: query.get("finished") != "false"}
        games = [
            game
            for game in self.users[name]
            if since <= _milliseconds(game.began) < until
            and shown[game.status == "started"]
            and (perfs is None or (game.variant or game.speed) in perfs)
        ]
        games.sort(key=lambda game: game.began, reverse=query.get("sort") != "dateAsc")
        return [self.record(game, query) for game in games]

    def by_ids(self, ids, query):
        games = [game for history in self.users.values() for game in history]
        return [self.record(game, query) for game in games if game.id in ids]

    def record(self, game, query):
        players = [
            {"user": {"name": name, "id": name.lower()}, "rating": rating}
            | ({"ratingDiff": change} if game.rated else {})
            for name, rating, change in game.sides(
                (game.user, game.rating, game.change),
                (game.opponent, game.opponent_rating, -game.change),
            )
        ]
        record = {
            "id": game.id,
            "rated": game.rated,
            "variant": game.variant or "standard",
            "speed": game.speed,
            "perf": game.variant or game.speed,
            "createdAt": _milliseconds(game.began),
            "lastMoveAt": _milliseconds(game.ended),
            "status": game.status,
            "players": dict(zip(("white", "black"), players, strict=True)),
            "moves": game.moves,
        }
        if game.score != 0.5 and game.status != "started":
            record["winner"] = "white" if game.result == "1-0" else "black"
        if query.get("pgnInJson") == "true":
            asked = {option: query.get(option) == "true" for option in ("clocks", "evals")}
            record["pgn"] = self.pgn(game, **asked)
        return record

    @staticmethod
    def pgn(game, clocks=False, evals=False):
        tags = {
            "Event": f"{'rated' if game.rated else 'casual'} {game.variant or game.speed} game",
            "Site": f"https://lichess.org/{game.id}",
            "Variant": (game.variant or "standard").title(),
            "TimeControl": f"{CONTROLS[game.speed]}+0" if game.speed in CONTROLS else "-",
        }
        tags["WhiteElo"], tags["BlackElo"] = game.sides(game.rating, game.opponent_rating)
        if game.rated:
            changes = game.sides(f"{game.change:+d}", f"{-game.change:+d}")
            tags["WhiteRatingDiff"], tags["BlackRatingDiff"] = changes
        return game.pgn(tags, clocks, evals)


class Chesscom(_Site):
    def __init__(self):
        super().__init__()
        self.ids = {}

    def rename(self, old, new):
        games = self.users[new.lower()] = self.users.pop(old.lower())
        self.names[new.lower()] = new
        self.ids[new.lower()] = self._id(old.lower())
        for game in games:
            game.user = new

    def _id(self, name):
        return self.ids.setdefault(name, 7001 + len(self.ids))

    def profile(self, name):
        return {
            "player_id": self._id(name),
            "url": f"https://www.chess.com/member/{self.names[name]}",
            "username": name,
            "status": "closed" if name in self.closed else "basic",
        }

    def archives(self, name):
        months = sorted({game.ended.strftime("%Y/%m") for game in self.users[name]})
        return {"archives": [f"https://api.chess.com/pub/player/{name}/games/{m}" for m in months]}

    def month(self, name, month):
        games = [game for game in self.users[name] if game.ended.strftime("%Y/%m") == month]
        return {"games": [self.record(game) for game in sorted(games, key=lambda g: g.ended)]}

    def record(self, game):
        outcomes = {1: "win", 0.5: "agreed", 0: "resigned"}
        white, black = game.sides(
            (game.user, game.rating + game.change, outcomes[game.score]),
            (game.opponent, game.opponent_rating - game.change, outcomes[1 - game.score]),
        )
        record = {
            "url": f"https://www.chess.com/game/live/{game.id}",
            "uuid": f"uuid-{game.id}",
            "time_control": self._control(game),
            "time_class": game.speed,
            "end_time": int(game.ended.timestamp()),
            "rated": game.rated,
            "rules": game.variant or "chess",
            "white": dict(zip(("username", "rating", "result"), white, strict=True)),
            "black": dict(zip(("username", "rating", "result"), black, strict=True)),
        }
        return record if game.variant == "bughouse" else record | {"pgn": self.pgn(game)}

    @staticmethod
    def _control(game):
        return str(CONTROLS.get(game.speed, "1/86400"))

    @classmethod
    def pgn(cls, game):
        """With the ratings from after the game, as the site prints them."""
        tags = {"Event": "Live Chess", "Site": "Chess.com", "TimeControl": cls._control(game)}
        after = game.sides(game.rating + game.change, game.opponent_rating - game.change)
        tags["WhiteElo"], tags["BlackElo"] = after
        tags["EndDate"], tags["EndTime"] = game.ended.strftime("%Y.%m.%d %H:%M:%S").split()
        tags["Link"] = f"https://www.chess.com/game/live/{game.id}"
        return game.pgn(tags | ({"Variant": game.variant.title()} if game.variant else {}))
