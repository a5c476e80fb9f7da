/** A figure as it is printed. */
export interface Figure {
  /** A percentage is a fraction of one: "60%" is 0.6. */
  value: number;
  /** The place value of the last printed digit: 1 for "91", 0.01 for "60%", 100 for "4.7K". */
  precision: number;
  /** Where it lies in the text, with its sign, its "#" and its "%" or "million". */
  start: number;
  end: number;
  /** "91", "60%", "#1" or "first", "3×" or "twice", "half" or "2 out of 3". */
  form: "number" | "percent" | "ordinal" | "multiple" | "fraction";
  /** Printed with a plus or minus sign. */
  signed: boolean;
  /** Written as a word. */
  spelled: boolean;
}

const words = (list: string): string[] => list.split(" ");
const UNITS = words(
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen",
);
const TENS = words("twenty thirty forty fifty sixty seventy eighty ninety");
const ORDINALS = words(
  "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth",
);
const POWERS: Record<string, number> = { hundred: 2, k: 3, thousand: 3, m: 6, million: 6, b: 9, bn: 9, billion: 9 };
const PARTS = ["half", "quarter", ...ORDINALS.slice(2, 10)];
const MULTIPLES = words("twice double triple quadruple");
/** The number that each word stands for. A part stands for its denominator. */
const VALUES = new Map<string, number>([
  ...UNITS.map((word, index) => [word, index] as const),
  ...TENS.map((word, index) => [word, 20 + 10 * index] as const),
  ...ORDINALS.map((word, index) => [word, index + 1] as const),
  ...Object.entries({ a: 1, an: 1, half: 2, quarter: 4, twice: 2, double: 2, triple: 3, quadruple: 4, "runner-up": 2 }),
]);

const any = (list: string[]): string => `(?:${list.join("|")})`;
// Alphabets by range: with \p{L}, compiling the pattern takes longer than reading a post.
const LETTERS = "a-z_²³¹µÀ-ÖØ-öø-\u1fff";
const LETTER = `[${LETTERS}]`;
const IN_WORD = `[0-9${LETTERS}]`;
const ALONE = `(?!${IN_WORD})`;
const DIGIT_WORD = any(UNITS.slice(1, 10));
const NUMBER_WORD = `(?:${any(TENS)}(?:-${DIGIT_WORD})?|${any(UNITS)}|an?(?= (?:hundred|thousand|million|billion)))${ALONE}`;
const GROUPED = String.raw`\d{1,3}(?:[,\u00a0\u2009\u202f]\d{3}(?!\d))+(?:\.\d+)?`;
const DECIMAL_COMMA = String.raw`\d+,\d\d?(?= ?(?:%|elo))`;
const DIGITS = String.raw`(?:${GROUPED}|${DECIMAL_COMMA}|\d+(?:\.\d+)?|\.\d+)(?!\.?\d|,\d{3}(?!\d))`;

const DATE_OR_VERSION = String.raw`\d{4}-\d\d-\d\d|\d+(?:\.\d+){2,}|\d\d?:\d\d(?::\d\d)?${ALONE}`;
const NAME = String.raw`(?!no\.\d|${any(TENS)}-|number-|top-\d)${LETTER}+(?:[-‑.]${LETTER}+){0,12}[-‑.]?\d(?:[-‑.]?${IN_WORD})*`;

// "2 out of 3", "63 votes in 100", "wins 3 in 4", but not "25 Elo in 10 games" or "beats Rook 2 in 5 categories".
const COUNTED = "(?: [a-z-]{1,16})? (?:times|votes|games|battles|matchups|comparisons)";
const AFTER_VERB = String.raw`(?<=\b(?:w[io]ns?|in|about|roughly|nearly|preferred|chosen) \w{1,9})`;
const OUT_OF = `(?:(?:${COUNTED})? out of|${COUNTED} in|${AFTER_VERB} (?:in|of))(?: every)?`;
const SHARE = String.raw`(?<share>\d{1,3}|${NUMBER_WORD})${OUT_OF} (?<whole>100|10|ten|five|four|three|[345])${ALONE}(?![.,]\d)`;
const FRACTION = `(?:(?<count>an?|${DIGIT_WORD})[- ]|(?=half))(?<part>${any(PARTS)})s?${ALONE}(?![- ]place| a million)`;

const MARK = String.raw`(?<mark>[#№] ?|no\. ?|no (?=\d)|number[- ])`;
// A dash between two figures makes a range, not a negative number.
const SIGN = String.raw`(?<sign>(?<![\d%/+]|\btop|[\d%] (?=[-–]\d))[-+−–]|(?<=\d )[-+−](?=\d))`;
const POWER = `(?:(?<power>k|m|bn?|[- ](?:hundred|thousand|million|billion))${ALONE})`;
const ENDING = any([
  String.raw`(?<percent>\s?%|(?= ?(?:±|\+/?-) ?[\d.]{1,6} ?%)|[- ]per ?cent${ALONE})`,
  `(?<nth>st|nd|rd|th)${ALONE}`,
  String.raw`(?<times>\s?×|(?:x|[- ]times|-?fold)${ALONE})`,
  String.raw`(?=elo|pts?\b)`,
  ALONE,
]);

const TOP = String.raw`top(?:s|ped|ping)?(?![- ](?:\d|${DIGIT_WORD}\b|ten\b))`;
const BEST = `${TOP}|atop|head(?:s|ed)(?= the)|dominates|lead(?:s|er|ing)?|led|best|highest|strongest|crown|throne`;

/** Words that start no figure are passed over many at a time, since each match costs more than its length. */
const STARTS_FIGURE = any([...VALUES.keys()].map((word) => (/^an?$/.test(word) ? `${word} ` : word)));
const PLAIN_WORDS = `(?: (?!${STARTS_FIGURE}|no |number|${BEST})[a-z]+(?= ))*`;

/** For lower-case text. Dates, names and other words are matched only to be passed over whole. */
const PATTERN = new RegExp(
  any([
    DATE_OR_VERSION,
    NAME,
    SHARE,
    FRACTION,
    `(?<single>a single)(?= (?:point|vote|elo)${ALONE})`,
    `${MARK}?${SIGN}?(?:(?<digits>${DIGITS})|(?<word>${NUMBER_WORD}))${POWER}?${ENDING}`,
    `(?<ordinal>${any(ORDINALS)}|runner-up)${ALONE}`,
    `(?<best>${BEST})${ALONE}`,
    `(?<multiple>${any(MULTIPLES)})${ALONE}`,
    String.raw`\d+(?:[.,]\d+)*${IN_WORD}*|${IN_WORD}+${PLAIN_WORDS}`,
  ]),
  "g",
);

/** Of "12", "twelve" or "twenty-one". */
function wholeNumber(text: string): number {
  if (/\d/.test(text)) return Number(text);
  return VALUES.get(text) ?? text.split("-").reduce((sum, word) => sum + VALUES.get(word)!, 0);
}

type Groups = Record<string, string | undefined>;
type Meaning = Pick<Figure, "value" | "precision" | "form">;

function readNumber({ mark, sign, digits, word, power, percent, nth, times }: Groups): Meaning {
  const plain = digits?.replace(/,(?=\d\d?$)/, ".").replace(/[^\d.]/g, "") ?? String(wholeNumber(word!));
  // The sign of "63.1 ± 1.4%" stands after the interval.
  const isPercent = percent !== undefined;
  const exponent = (POWERS[power?.replace(/[- ]/, "") ?? ""] ?? 0) - (isPercent ? 2 : 0);
  const decimals = plain.split(".")[1]?.length ?? 0;
  return {
    // Through text, so that 57.2% is the same number as a typed 0.572.
    value: Number(`${sign && sign !== "+" ? "-" : ""}${plain}e${exponent}`),
    precision: Number(`1e${exponent - decimals}`),
    form: isPercent ? "percent" : times ? "multiple" : mark || nth ? "ordinal" : "number",
  };
}

function meaningOf(groups: Groups): Meaning | null {
  const { share, whole, count = "a", part, digits, word, ordinal, best, multiple, single } = groups;
  if (single) return { value: 1, precision: 1, form: "number" };
  if (digits || word) return readNumber(groups);
  const over = (top: string, bottom: string): number => wholeNumber(top) / wholeNumber(bottom);
  if (share) return { value: over(share, whole!), precision: whole === "100" ? 0.01 : 0.1, form: "fraction" };
  if (part) return { value: over(count, part), precision: 0.1, form: "fraction" };
  if (ordinal || best) return { value: wholeNumber(ordinal ?? "first"), precision: 1, form: "ordinal" };
  return multiple ? { value: wholeNumber(multiple), precision: 1, form: "multiple" } : null;
}

/** Every figure in a text, in order. Digits inside a name (GPT-3.5-Turbo-0613) or a date are not figures. */
export function figuresIn(text: string): Figure[] {
  const figures: Figure[] = [];
  // Only ASCII is lowered, so that offsets stay true.
  for (const match of text.replace(/[A-Z]+/g, (run) => run.toLowerCase()).matchAll(PATTERN)) {
    const meaning = meaningOf(match.groups!);
    if (!meaning || !Number.isFinite(meaning.value)) continue;
    const { value, precision, form } = meaning;
    const [start, end] = [match.index, match.index + match[0].length];
    figures.push({
      value,
      precision,
      form,
      start,
      end,
      signed: Boolean(match.groups!.sign),
      spelled: !/\d/.test(match[0]),
    });
  }
  return figures;
}
