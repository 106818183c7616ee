// The shapes that the extension's scripts share. Only tsc reads this file.

type SiteName = "chesscom" | "lichess";
type Scale = "pool" | "uscf" | "fide";
type Speed = "ultrabullet" | "bullet" | "blitz" | "rapid" | "classical" | "daily";
/** "other" is a variant, a puzzle rating or a score, which has no tier. null is "cannot tell". */
type SpeedClue = Speed | "other" | null;

interface Ladder {
  estimate: boolean;
  cutoffs: number[];
}

/** Written to tables.js when the extension is built. */
declare const TABLES: {
  ranks: { name: string; color: string; icon: string }[];
  divisions: string[];
  ink: string;
  settlingGames: number;
  slippingGames: number;
  /** For each site, the seconds for 40 moves at which each speed starts. */
  speeds: Record<SiteName, [Speed, number][]>;
  /** By site/speed/scale. */
  ladders: Record<string, Ladder>;
};

interface Settings {
  format: number;
  enabled: boolean;
  scale: Scale;
  where: "everywhere" | "play";
  whose: "both" | "mine" | "opponents";
  speed: Speed;
  peek: boolean;
}

/** One account's ratings at one speed, oldest first. */
interface RatingHistory {
  format: number;
  ratings: number[];
  /** The latest games that were counted. */
  games: string[];
  /** The game that gave the last rating, or null if that was seen somewhere else. */
  latest: string | null;
}

interface FinishedGame {
  id: string;
  /** Whether a higher `id` means a later game. */
  numbered: boolean;
  /** Whether this tab saw it being played. */
  watched: boolean;
  before: number | null;
  after: number;
}

type PatternName = "bracketed" | "anywhere" | "lone" | "change" | "stakes" | "sum";
type SpeedSource = "game" | "event" | "address" | "near" | "icon" | "link" | "clock";
type Role =
  | "me"
  | "box"
  | "in-play"
  | "result"
  | "counting"
  | "change"
  | "over"
  | "start-message"
  | "end-message"
  | "game-icon"
  | "event-icon";

interface Place {
  selector: string;
  /** What to look for in its text. */
  finds?: PatternName[];
  /** Hide the whole element: when it holds a rating change, or always. */
  hides?: "change" | "always";
  /** Where its speed is told, best first. */
  speed?: SpeedSource[];
  /** For the source "icon": the row, and the icon within it. */
  icon?: [string, string];
  /** Whose rating it is, where no name stands beside it. */
  owner?: "me" | "page";
  /** "now" is today's rating, to catch up with. "past" is a peak or a limit: never steady. */
  time?: "now" | "past";
  /** What it tells about the page or the game. */
  role?: Role;
  /** Whether a promotion or demotion is announced here. */
  announces?: boolean;
}

interface Site {
  name: SiteName;
  /** Boards and move lists, which are never read. */
  boards: string;
  /** Parts that look as if they told a speed, and do not. */
  decoys: string;
  /** Elements that hold a user's name. */
  names: string;
  /** A row holds a rating together with the name and the speed that belong to it. */
  rows: string;
  /** What tells a speed within a row. */
  marks: string;
  /** Each captures a part of an address. */
  paths: { user: RegExp; speed: RegExp; game: RegExp; review: RegExp };
  places: Place[];
}

/** What the badges on a page depend on, beside their own rows. */
interface Situation {
  path: string;
  me: string | null;
  playing: boolean;
  gameSpeed: SpeedClue;
  eventSpeed: SpeedClue;
}

/** A rating or a change within a text. A change has no `rating`. */
interface Found {
  start: number;
  end: number;
  rating: number | null;
  provisional: boolean;
}

interface Badge {
  step: number;
  speed: Speed;
  guessed?: boolean;
  provisional?: boolean;
  estimate?: boolean;
  steady?: boolean;
  note?: string;
  /** What a peek shows. */
  number?: string;
}

/** A stretch of text, and the badge that takes its place, if any. */
interface Cut {
  start: number;
  end: number;
  badge: Badge | null;
}
