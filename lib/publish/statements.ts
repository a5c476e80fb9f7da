// What another build wrote cannot be compared with today's bytes. It is read as lines of text instead, and each
// verdict and figure in them must follow from the evidence. docs/publishing.md says what that does and does not prove.
import { groupBy } from "../base/collections.ts";
import type { Verdict } from "../checks/verdict.ts";
import { DATES, figuresOf } from "../report/changes.ts";
import type { ClaimResult, Results } from "../report/results.ts";
import { BREAK, plain } from "./lines.ts";

/** A claim, on its own day or now. */
export const TIMES = ["verdict", "now"] as const;
export type Time = (typeof TIMES)[number];

export interface StatedClaim extends ClaimResult {
  /** What the text calls it. They have been checked. */
  names: string[];
  /** As it stood in the edition before. */
  before: ClaimResult | undefined;
}

/** The claim that a line is about, and at what times. */
export interface Topic {
  claim: StatedClaim;
  times: readonly Time[];
}

/** Figures that are printed together, and what they are. Any one of them may also stand alone, as a bare number. */
export interface Fact {
  kind: (typeof NOTATIONS)[number][0] | "number";
  values: number[];
}

export interface Facts {
  claims: StatedClaim[];
  /** Text that is true as it stands, such as the audit's own, quotes, names and dates. */
  given: string;
  /** Names with digits in them, which are no figures. */
  names: string[];
  /** The figures that a line may print. */
  about(line: string, topic: Topic | null): Fact[];
}

/** The claims as an edition recorded them. */
export function statedClaims({ claims }: Results, previous: Results | undefined): StatedClaim[] {
  return claims.map((claim) => {
    const names = [claim.title, claim.statement ?? claim.title].map(plain);
    return { ...claim, names, before: previous?.claims.find(({ id }) => id === claim.id) };
  });
}

const VERDICT_WORDS =
  /(?:[✓✗△◐] )?\b(?:not hold|not true|no longer true|holds?|fails?|caveat|unknown|cannot be (?:decided|checked)|matches|rules out)\b|[✓✗△◐]/gi;
/** The verdicts that each can stand beside. A figure may match, or be ruled out, on a reading that decides nothing. */
const MEANINGS: [RegExp, Verdict[]][] = [
  [/unknown|cannot/, ["unknown"]],
  [/fail|\bnot? /, ["fails"]],
  [/(?<!not )hold/, ["holds"]],
  [/caveat|△|◐/, ["caveat"]],
  [/matches|✓/, ["holds", "caveat", "unknown"]],
  [/rules out|✗/, ["fails", "unknown"]],
];
const TALLIES = /(\d+) claims? checked:([^.]*)(?:\. Now (\d[^.]*))?/;
const TALLY = /(\d+) (holds?|ha(?:s|ve) a caveat|fails?|cannot be decided)\b/g;

/** None, where a sign and its word disagree. */
function meaningOf(word: string): Verdict[] {
  const meanings = MEANINGS.flatMap(([sign, verdicts]) => (sign.test(word.toLowerCase()) ? [verdicts] : []));
  return meanings[0]?.filter((verdict) => meanings.every((each) => each.includes(verdict))) ?? [];
}

const TOKENS = new RegExp(`(${DATES.source})|${VERDICT_WORDS.source}|[−+-]?\\d+(?:[,.]\\d+)*`, "gi");

/** A line's verdicts and figures, without its dates. */
function tokensIn(line: string): string[] {
  return [...line.matchAll(TOKENS)].flatMap(([token, date]) => (date ? [] : token.toLowerCase()));
}

function isSame(token: string, other: string): boolean {
  const [[a], [b]] = [figuresOf(token), figuresOf(other)];
  return a && b
    ? Math.abs(a.value - b.value) <= Math.max(a.slack, b.slack)
    : !a && !b && String(meaningOf(token)) === String(meaningOf(other));
}

/** A step of a sum, such as "= 2 × 3", has no wording to know it by. With no figure in common, it is another sum's. */
function areOtherSums(frame: string, lines: readonly string[], today: readonly string[]): boolean {
  const isShared = (token: string): boolean => today.flatMap(tokensIn).some((other) => isSame(token, other));
  return /^= #(?: [×/] #)+$/.test(frame) && !lines.flatMap(tokensIn).some(isShared);
}

/** Where a wording occurs as often today as it did then, it must say the same things. */
function sameWordingFault(lines: readonly string[], today: readonly string[]): string | null {
  const frameOf = (line: string): string => line.replace(TOKENS, (_, date) => date ?? "#");
  const todays = groupBy(today, frameOf);
  for (const [frame, found] of groupBy(lines, frameOf)) {
    const expected = todays.get(frame);
    // A bare number could be any.
    if (expected?.length !== found.length || /^#%?$/.test(frame) || areOtherSums(frame, found, expected)) continue;
    for (const line of found) {
      const tokens = tokensIn(line);
      const at = expected.findIndex((each) => tokensIn(each).every((token, index) => isSame(token, tokens[index]!)));
      if (at < 0 || (at > 0 && line.match(VERDICT_WORDS)))
        return `it has "${line}", and the evidence gives "${expected[0]}".`;
      expected.splice(at, 1);
    }
  }
  return null;
}

/** Whether a count of verdicts, such as "1 holds, 2 fail", is that of the claims. */
function isTally(text: string, verdicts: readonly Verdict[]): boolean {
  const counts = [...text.matchAll(TALLY)];
  const countOf = (word: string): number => verdicts.filter((verdict) => verdict === meaningOf(word)[0]).length;
  return (
    counts.length === new Set(verdicts).size && counts.every(([, count, word]) => Number(count) === countOf(word!))
  );
}

function wrongVerdict(line: string, topic: Topic | null, claims: readonly StatedClaim[]): string | undefined {
  const verdictsAt = (time: Time): Verdict[] => claims.map((claim) => claim[time]);
  const [tally, total, then, now] = TALLIES.exec(line) ?? [];
  if (tally) {
    const agrees = isTally(then!, verdictsAt("verdict")) && (!now || isTally(now, verdictsAt("now")));
    return agrees && Number(total) === claims.length ? undefined : tally;
  }
  const allowedAt = (index: number): (Verdict | undefined)[] => {
    if (!topic) return TIMES.flatMap(verdictsAt);
    const { claim, times } = topic;
    if (!/\bverdict\b.* changed\b/.test(line))
      return (index === 0 ? times.slice(0, 1) : times).map((time) => claim[time]);
    // Each that changed is given as it was, and then as it is.
    const changed = times.filter((time) => claim.before?.[time] !== claim[time]);
    return [changed.flatMap((time) => [claim.before?.[time], claim[time]])[index]];
  };
  const words = line.match(VERDICT_WORDS) ?? [];
  return words.find((word, index) => !meaningOf(word).some((each) => allowedAt(index).includes(each)));
}

/** Dates, addresses, hashes, and numbers that belong to a phrase and are not about the evidence. */
const NOT_FIGURES = new RegExp(
  [
    DATES.source,
    String.raw`\b(?=\d*[a-f])[0-9a-f]{8,}\b|\b\d{16}\b|\S*[a-z\d]\.[a-z]{2,}\S*|\S*\d+\.\d+\.\d\S*`,
    String.raw`95%(?= interval| margin)|SHA-256|(?<=[a-z]\^)2\b|(?<=includes |leaves out )0\b|(?<=[Ee]dition |Correction |version )[\d.]+`,
    String.raw`(?<=odds of \S+ to )1\b|(?<=\b(?:in|of) )100\b`,
  ].join("|"),
  "g",
);

const FIGURE = String.raw`[−+#-]?\d+(?:,\d{3})*(?:\.\d+)?%?`;
/** How reports say what a figure is, with N for each figure. One that they mark so must be that and no other. */
const NOTATIONS = [
  ["interval", String.raw`N(?: points?)?(?: \(|, )§ interval N to N`],
  ["margin", "N ± N"],
  ["ranks", "ranks? (?:range )?N(?:–| to )N"],
  ["claimed", String.raw`(?<=claimed (?:\p{L}+ ){0,3}|: a (?:gap|rating|win rate) of )N`],
  ["gap", "(?<=by |board's gap of )N(?= points)"],
  ["power", String.raw`(?<=[a-z]\^)N`],
  ["rank", "(?<=rank |at (?=#))N"],
  ["votes", "N(?= votes\\b)"],
  ["rows", "N(?= rows?\\b)"],
] as const;
const NOTATION = new RegExp(
  `${NOTATIONS.map(([, pattern]) => `(${pattern.replaceAll("N", FIGURE)})`).join("|")}|${FIGURE}`,
  "gu",
);

function printedIn(text: string): { kind: Fact["kind"]; at: number; printed: string }[] {
  return [...text.matchAll(NOTATION)].map((found) => {
    const kind = NOTATIONS.find((_, index) => found[index + 1])?.[0] ?? "number";
    return { kind, at: found.index, printed: found[0] };
  });
}

/** The figures that a text of today's prints. */
export function factsIn(text: string): Fact[] {
  return printedIn(text.replace(NOT_FIGURES, "§")).map(({ kind, printed }) => {
    return { kind, values: figuresOf(printed).map(({ value }) => value) };
  });
}

/** With the name before it, or the two words after it, it is in what was given: "HTTP 404". */
function isGiven(text: string, at: number, printed: string, given: string): boolean {
  const before = /(?:\p{Lu}[\p{L}\d.]* |\p{L}[\p{L}\d.]*)$/u.exec(text.slice(0, at))?.[0];
  const after = /^ ?\p{L}+ \p{L}+/u.exec(text.slice(at + printed.length))?.[0];
  return Boolean((before && given.includes(before + printed)) || (after && given.includes(printed + after)));
}

function wrongFigure(line: string, topic: Topic | null, { given, names, claims, about }: Facts): string | undefined {
  const date = line.match(/(?<![\w/-])\d{4}-\d\d-\d\d/g)?.find((day) => !given.includes(day));
  const quotes = [...line.matchAll(/"([^"]*)"/g)].map(([, words]) => words!).filter((words) => /\p{L}/u.test(words));
  const misquoted = quotes.find((words) => /\d/.test(words.replace(NOT_FIGURES, "")) && !given.includes(words));
  const known = [...quotes, ...names, ...claims.flatMap((claim) => claim.names)].sort((a, b) => b.length - a.length);
  const text = known
    .reduce((rest, words) => rest.replaceAll(words, "¤"), line.replace(TALLIES, ""))
    .replace(NOT_FIGURES, "§");
  const all = printedIn(text);
  const facts = all.length > 0 ? about(line, topic) : [];
  const wrong = all.find(({ kind, at, printed }) => {
    const figures = figuresOf(printed);
    const isNear = (value: number, index: number): boolean =>
      Math.abs(Math.abs(value) - Math.abs(figures[index]!.value)) <= figures[index]!.slack;
    const fits = (fact: Fact): boolean =>
      kind === "number"
        ? fact.values.some((value) => isNear(value, 0))
        : fact.kind === kind && fact.values.every(isNear);
    return !facts.some(fits) && !(figures.length === 1 && isGiven(text, at, printed, given));
  });
  return date ?? misquoted ?? wrong?.printed;
}

/** A line of the Markdown whose verdicts and figures are not in the page that was rendered from it. Sums are laid out otherwise. */
export function unlikePage(markdown: readonly string[], page: readonly string[]): string | null {
  const unsigned = (token: string): string => token.replace(/^[−+-]/, "");
  const said = (line: string): string => tokensIn(line).map(unsigned).sort().join();
  const onPage = new Set(["", ...page.map(said)]);
  const line = markdown.find((each) => !each.includes("=") && !onPage.has(said(each)));
  return line ? `it has "${line.slice(0, 200)}", which index.html does not.` : null;
}

/** A part that opens with a claim's name is about that claim, first on its day and then on the latest reading. */
function withTopics(lines: readonly string[], facts: Facts): { line: string; topics: Topic[]; key: string }[] {
  let [claims, time]: [StatedClaim[], Time] = [[], "verdict"];
  return lines.map((line, index) => {
    const named = facts.claims.filter(({ names }) => names.some((name) => line.includes(name)));
    if (line === BREAK || lines[index - 1] === BREAK) [claims, time] = [named, "verdict"];
    if (/^(?:On the latest|As of)\b/.test(line)) time = "now";
    const isOfBoth = claims.length === 0 || (time === "verdict" && /\b(now|since|latest)\b/i.test(line));
    const times = isOfBoth ? TIMES : [time];
    const topics = (claims.length > 0 ? claims : named).map((claim) => ({ claim, times }));
    // Several dates, verdicts and figures, in the same order, are the same statement in any words.
    const said = line.match(TOKENS) ?? [];
    return { line, topics, key: `${said.length > 2 ? said : line} ${topics.map(({ claim }) => [claim.id, times])}` };
  });
}

/** The first verdict or figure in `lines` that follows neither from `today`'s text nor from the facts. */
export function unsupported(lines: readonly string[], today: readonly string[], facts: Facts): string | null {
  const fault = sameWordingFault(lines, today);
  if (fault) return fault;
  const todays = new Set(withTopics(today, facts).flatMap(({ line, key }) => [`${line} `, key]));
  const unspaced = facts.given.replaceAll(" ", "");
  for (const { line, topics, key } of withTopics(lines, facts)) {
    if (todays.has(key)) continue;
    // A chart may break a name over lines, or cut it short.
    const isName = /\p{L}/u.test(line) && unspaced.includes(line.replace(/ |\.\.\.$/g, ""));
    const faults = (topics.length > 0 ? topics : [null]).map(
      (topic) => wrongVerdict(line, topic, facts.claims) ?? (isName ? undefined : wrongFigure(line, topic, facts)),
    );
    if (faults.every(Boolean)) return `"${faults[0]}" does not follow from the evidence, in "${line.slice(0, 200)}".`;
  }
  return null;
}
