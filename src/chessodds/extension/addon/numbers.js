/* exported findNumbers, ratingIn, changeIn */
// Ratings and rating changes in text.

// 1500, 1,500 or 1650.37, and the question mark of a provisional rating
const RATING = String.raw`(?<rating>\d{3,4}|\d[,.\u00a0\u202f]\d{3})(?:[.,]\d{1,2})?(?<mark>\s?\?)?`;
const SIGN = "[+−–±-]";
const STAKE = String.raw`\p{L}+:?\s*${SIGN}?\d{1,3}`;
const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*";
const HIGHEST_RATING = 4000;

/** @param {string} source */
const pattern = (source) => new RegExp(source, "giu");

/** @type {Record<PatternName, RegExp>} */
const PATTERNS = {
  bracketed: pattern(String.raw`\(\s*${RATING}\s*\)`),
  // Not within a name, a date, a rank, a change, a percentage or a count
  anywhere: pattern(
    String.raw`(?<![\w.,#/+−±]|(?:^|[\s(a-z])-|\b${MONTH}\.?\s(?:\d\d?,?\s)?)${RATING}` +
      String.raw`(?![\w%/]|[.,]\d|-\d\d-|\s(?:games|players))`,
  ),
  lone: pattern(String.raw`(?<=^\s*)${RATING}(?=\s*(?:\(?${SIGN}\d{1,3}\)?\s*)?$)`),
  change: pattern(String.raw`\s?(?:\(\s*${SIGN}\s?\d{1,3}\s*\)|(?<!\w)${SIGN}\d{1,3}(?![\w%]))`),
  // win +8 / draw +0 / lose -8
  stakes: pattern(String.raw`${STAKE}\s*/\s*${STAKE}\s*/\s*${STAKE}`),
  // 1240 + 9 => 1249
  sum: pattern(String.raw`\d{3,4}\s*${SIGN}\s*\d{1,3}\s*(?:=>|→|=)\s*${RATING}`),
};

/**
 * In the order of the text. Where two patterns overlap, the earlier of `names` wins.
 * @param {string} text
 * @param {PatternName[]} names
 */
function findNumbers(text, names) {
  /** @type {Found[]} */
  const found = [];
  for (const match of names.flatMap((name) => [...text.matchAll(PATTERNS[name])])) {
    const [start, end] = [match.index, match.index + match[0].length];
    const digits = match.groups?.rating?.replace(/\D/g, "");
    const rating = digits ? Number(digits) : null;
    const taken = found.some((other) => other.start < end && start < other.end);
    if (!taken && (rating ?? 0) <= HIGHEST_RATING) {
      found.push({ start, end, rating, provisional: Boolean(match.groups?.mark) });
    }
  }
  return found.sort((a, b) => a.start - b.start);
}

/** @param {string} text */
function ratingIn(text) {
  return findNumbers(text, ["anywhere"])[0]?.rating ?? null;
}

/**
 * The change that an element holds, if that is all it holds.
 * @param {Element} element
 */
function changeIn(element) {
  const [, before, size] = /^([^\w]*)(\d{1,3})[^\w]*$/.exec(textOf(element)) ?? [];
  if (!size) return null;
  // Either site may leave the sign to an arrow.
  const fell =
    /[−–-]/.test(before) || /^bad\b|negative/.test(`${element.localName} ${element.className}`);
  return fell ? -size : +size;
}
