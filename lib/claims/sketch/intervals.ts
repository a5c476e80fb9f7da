import { roundTo } from "../../base/format.ts";
import type { Figure } from "../../text/numerals.ts";

const AMOUNT = String.raw`(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?`;
const SIGNED = `[-+−]?${AMOUNT}`;
const UNIT = String.raw`(?: ?%| ?pp\b)?`;
const LABEL = String.raw`(?:(?:\d\d ?% )?(?:bootstrap(?:ped)? )?(?:CI|(?:confidence |credible )?interval|margin of error|error bars?)(?: of| is| from| between| spanning)?[:=,]? ?)`;

const POINTS = "(?: (?:elo|rating|points?|pts|win[- ]?rate)){0,3}";
/** The rest of a phrase, before an interval in brackets: "30 Elo over Rook 4 (95% CI 20–40)". */
const PHRASE = String.raw`(?: [a-z][\w.-]{0,30}(?: \d\d?(?:\.\d\d?)?(?! (?:elo|p\w*ts?)\b))?){1,10}(?= [([]|, with an? ${LABEL})`;

const SPELLINGS = [
  String.raw`(?:±|\+ ?/? ?[-−]|plus or minus|give or take) ?(?<both>${AMOUNT})`,
  String.raw`\+(?<up>${AMOUNT}) ?[/,] ?[-−–](?<down>${AMOUNT})`,
  String.raw`[-−–](?<downFirst>${AMOUNT}) ?[/,] ?\+?(?<upLast>${AMOUNT})(?<=[/+]${AMOUNT})`,
  String.raw`(?<=[([]|(?:CI|interval)\D{0,10})(?<low>${SIGNED})${UNIT} ?(?:[-–—;]|,(?!\d{3}\b)|to|and|\.\.) ?(?<high>${SIGNED})`,
];

const INTERVAL = new RegExp(
  String.raw`(?<unit>${PHRASE}|${POINTS})[ ,;]{0,3}(?<open>[([])?(?:(?:with|and) (?:an? )?)?${LABEL}?(?<inner>[([])?(?:${SPELLINGS.join("|")})${UNIT}(?:,? (?:at )?9\d ?%)?(?: CI| confidence(?: interval)?| interval| margin of error)?`,
  "iy",
);

export interface Interval {
  bounds: [number, number];
  /** Where it is printed. */
  start: number;
  end: number;
}

/** The interval printed after a figure, in the figure's own unit: "± 7", "(+9/-7)", "(95% CI 1255–1273)". */
export function intervalAfter(text: string, figure: Figure): Interval | null {
  INTERVAL.lastIndex = figure.end;
  const groups = INTERVAL.exec(text)?.groups;
  // "(01-21)" is a date.
  if (!groups || /^0\d/.test(groups.low ?? "")) return null;
  const { unit, open, inner, both, up, down, upLast, downFirst, low, high } = groups;
  const amount = (printed: string | undefined): number =>
    Number(printed?.replaceAll(",", "").replace("−", "-")) / (figure.form === "percent" ? 100 : 1);
  const [from, to] = low
    ? [amount(low), amount(high)]
    : [figure.value - amount(both ?? down ?? downFirst), figure.value + amount(both ?? up ?? upLast)];
  // "Lumen 3 leads by 30 (±5)": the interval is the nearer figure's.
  if (/ [a-z]\S* \d/.test(unit!) || figure.form === "ordinal") return null;
  if (!(from <= figure.value && figure.value <= to)) return null;
  let end = INTERVAL.lastIndex;
  for (const bracket of [inner, open]) if (bracket && /[)\]]/.test(text[end] ?? "")) end++;
  return { bounds: [roundTo(from, 9), roundTo(to, 9)], start: figure.end + unit!.length, end };
}
