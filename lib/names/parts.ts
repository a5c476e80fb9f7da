/** A date in a name. A year or a day that it leaves out is 0. */
export interface Stamp {
  year: number;
  month: number;
  day: number;
}

/** A model's name, taken apart so that `claude-opus-4-5-20251101` and "Opus 4.5" can be compared. */
export interface NameParts {
  /** The family and its tier, in order: gemini, flash. */
  words: string[];
  versions: string[];
  /** Parameter counts: 27b. */
  sizes: string[];
  /** Ways of running one model, which boards list apart: thinking, high. */
  modes: string[];
  /** What prose leaves out and still means the same model: instruct, preview, 32k. */
  suffixes: string[];
  stamp: Stamp | null;
}

const set = (words: string): Set<string> => new Set(words.trim().split(/\s+/));

const MODES = set("thinking high xhigh medium low minimal instant agentic search quality harness");
const SUFFIXES = set(`
  it instruct chat preview latest exp beta alpha rc nothinking api generate generation fidelity res fal web standard
  research early model ai`);
const SAME_WORD: Record<string, string> = { think: "thinking", reasoning: "thinking", experimental: "exp" };

/** Words that make another model of one family and version. Prose never leaves out the lesser ones. */
export const LESSER_TIERS: ReadonlySet<string> = set(`
  flash mini lite nano micro small tiny air fast turbo haiku scout codex coder code vl v vision edit dev klein flex
  base distill efficient schnell`);
export const GREATER_TIERS: ReadonlySet<string> = set("pro max ultra plus large heavy");

const QUALIFIERS = new Set([...MODES, ...SUFFIXES, ...LESSER_TIERS, ...GREATER_TIERS, ...Object.keys(SAME_WORD)]);

/** Whether a word in lower case belongs to the name before it. */
export const qualifiesName = (word: string): boolean => QUALIFIERS.has(word);

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MONTH = "(?<month>0[1-9]|1[0-2])";
const DAY = "(?<day>0[1-9]|[12]\\d|3[01])";
const MONTH_NAME =
  "(?<named>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
const STAMPS = [
  `20(?<year>\\d\\d)-?${MONTH}-?${DAY}`,
  `${MONTH}-20(?<year>\\d\\d)`,
  `(?<year>2\\d)-${MONTH}-${DAY}`,
  `${MONTH}[-/]?${DAY}`,
  `(?<year>2[3-9])\\.?${MONTH}`,
  `(?<=[^a-z])${MONTH_NAME}\\.?(?:[- ](?<day>[0-3]?\\d)(?:st|nd|rd|th)?)?(?:,? (?:20|')(?<year>\\d\\d))?`,
].map((pattern) => new RegExp(`(?<![\\d.])${pattern}(?![\\da-z]|\\.\\d)`));

const PART =
  /(?<suffix>a\d+b\b|\d+[kpe]\b|(?:fp|bf)\d+|00\d|v?0\.\d+\b(?!b))|(?<size>(?:\d+x|\be)?\d+(?:\.\d+)?[bmt]\b)|(?<!\d)v?(?<version>\d+(?:\.\d+|[- ]\d(?![\da-z]|\.\d))*(?:[on]\b)?)|(?:(?!v\d)[^\0-`{-¿])+|v/g;

/** In lower case, with no accents and one kind of hyphen. */
export function folded(name: string): string {
  const lower = name.toLowerCase();
  return /[^ -~]/.test(lower)
    ? lower
        .normalize("NFKD")
        .replace(/[\u0300-\u036f]/g, "")
        .replace(/[‐-―−]/g, "-")
        .replace(/[\u2000-\u2bff]/g, " ")
    : lower;
}

/** "Text-to-Image" and "text to image" are one phrase. */
export const keyOf = (phrase: string): string => folded(phrase).replace(/[\0-/:-`{-\x7f]/g, "");

export function partsOf(name: string): NameParts {
  const parts: NameParts = { words: [], versions: [], sizes: [], modes: [], suffixes: [], stamp: null };
  let rest = folded(name)
    .replaceAll("_", "-")
    .replace(/chat-?gpt/, "chat gpt")
    .replace(/^4o\b/, "gpt 4o")
    .replace(/[a-z]+[- ]harness/, "harness")
    .replace(/\bnon?[- ]?(?:think(?:ing)?|reasoning)/, "nothinking")
    .replace(/(?<=[a-z])\+/, " plus");
  const dated = STAMPS.map((pattern) => pattern.exec(rest)).find(Boolean);
  if (dated) {
    const { year = 0, month, named = "", day = 0 } = dated.groups!;
    parts.stamp = { year: +year, month: Number(month ?? MONTHS.indexOf(named.slice(0, 3)) + 1), day: +day };
    rest = rest.replace(dated[0], " ");
  }
  for (const { 0: written, groups } of rest.matchAll(PART)) {
    const { suffix, size, version } = groups!;
    const word = Object.hasOwn(SAME_WORD, written) ? SAME_WORD[written]! : written;
    if (size) parts.sizes.push(size);
    else if (version) parts.versions.push(version.replace(/[- ]/g, ".").replace(/^0(?=\d)|(\.0)+$/g, ""));
    else if (suffix || SUFFIXES.has(word)) parts.suffixes.push(word);
    else (MODES.has(word) ? parts.modes : parts.words).push(word);
  }
  return parts;
}

/** A name, and the nickname that it carries in brackets: "Nano Banana Pro (Gemini 3 Pro Image)". */
export function namesWithin(name: string): NameParts[] {
  const [bracket, inside = ""] = /\(([^()]+)\)/.exec(name) ?? [];
  const nickname = partsOf(inside);
  const isName = !nickname.words.every(qualifiesName) && nickname.words.length + nickname.versions.length > 1;
  return isName ? [partsOf(name.replace(bracket!, "")), nickname] : [partsOf(name)];
}
