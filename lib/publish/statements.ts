// What another build wrote cannot be compared with today's bytes. It is read as lines of text instead, and each
// verdict and figure in them must follow from the evidence. docs/publishing.md says what that does and does not prove.
import { load } from "cheerio";
import type { Verdict } from "../checks/verdict.ts";
import { DATES, figuresOf } from "../report/changes.ts";
import { renderMarkdown } from "../report/html/markdown.ts";
import type { EvidenceFile } from "../workspace/evidence-file.ts";

/** A claim, on its own day or now. */
export type Time = "verdict" | "now";

export interface StatedClaim extends Record<Time, Verdict> {
  id: string;
  /** What the text calls it. */
  names: string[];
  /** Its verdicts in the edition before. */
  before: Verdict[];
}

/** The claim that a line is about, and at what times. */
export interface Topic {
  claim: StatedClaim;
  times: Time[];
}

export interface Facts {
  claims: StatedClaim[];
  /** Text that is true as it stands, such as the audit's own, quotes, names and dates. */
  given: string;
  /** The figures that a line may print. */
  figures(line: string, topic: Topic | null): Iterable<number>;
}

/** Stands between the parts of a page, which a claim's name does not reach across. */
const BREAK = "\u2042";
const BLOCKS =
  "p, li, tr, pre, div, figcaption, summary, dt, dd, nav, footer, math, h4, h5, h6, text, title, desc, entry > *";

/** What a visitor or a link preview is shown of Markdown, HTML, SVG or a feed: a paragraph or a table's row a line. */
export function linesOf(name: string, content: string): string[] {
  const $ = load(name.endsWith(".md") ? renderMarkdown(content) : content);
  $('style, script, meta[name=viewport], meta[property="og:url"], id').remove();
  const attributes = ["content", "alt", "aria-label", "title"].flatMap((key) =>
    $(`[${key}]`)
      .toArray()
      .map((element) => $(element).attr(key)!),
  );
  // Only a block ends a line, except in arithmetic, where one that opens with = goes on from the last.
  $("pre").text((_, text) => text.replace(/\n(?!\s*=)/g, "\u2029"));
  $("td, th, br, tspan, math *").after(" ");
  $(BLOCKS).before("\u2029").after("\u2029");
  $("h1, h2, h3, hr, blockquote, section").before(`\u2029${BREAK}\u2029`);
  $("h1, h2, h3").after("\u2029");
  $("blockquote").after(`\u2029${BREAK}\u2029`);
  const lines = [...$.root().text().split("\u2029"), BREAK, ...attributes.flatMap((line) => [line, BREAK])];
  return lines
    .map(plain)
    .filter(Boolean)
    .filter(
      (line, index, all) =>
        !(name.endsWith(".svg") && [all[index - 1], all[index + 1]].some((other) => areMarks(line, other))),
    );
}

/** Whether two lines of a chart are round numbers one step apart on an axis, which are drawing and not figures. */
function areMarks(line: string, other = ""): boolean {
  const [a, b] = [line, other].map((text) =>
    /^[−+]?[\d,.]+%?$/.test(text) ? (figuresOf(text)[0]?.value ?? Number.NaN) : Number.NaN,
  );
  const step = Number(Math.abs(a! - b!).toPrecision(6));
  return /^[125]e/.test(step.toExponential()) && Math.abs(a! / step - Math.round(a! / step)) < 1e-6;
}

/** What a site shows of an edition's record. */
export function recordedLines({ title, description, results }: EvidenceFile): string[] {
  const claims = results.claims.flatMap(({ title, statement = "", words, label = "", nowLabel = "" }) => {
    return [BREAK, title, statement, words ?? "", label, `On the latest reading: ${nowLabel}`];
  });
  return [title, BREAK, description, ...claims].map(plain).filter(Boolean);
}

/** Markdown keeps straight quotation marks, and its page curls them. */
export function plain(text: string): string {
  return text
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/\s+/g, " ")
    .trim();
}

const VERDICT_WORDS =
  /\b(?:holds?|fails?|caveat|unknown|no longer true|cannot be decided|matches|rules out)\b|[✓✗△◐](?! (?:holds|fails|caveat|matches))/gi;
/** The verdicts that each can stand beside. A figure may match, or be ruled out, on a reading that decides nothing. */
const MEANINGS: [RegExp, Verdict[]][] = [
  [/^hold/, ["holds"]],
  [/^(fail|no longer)/, ["fails"]],
  [/caveat|△|◐/, ["caveat"]],
  [/^(unknown|cannot)/, ["unknown"]],
  [/matches|✓/, ["holds", "caveat", "unknown"]],
  [/rules out|✗/, ["fails", "unknown"]],
];
const TALLY = /(\d+) (holds?|ha(?:s|ve) a caveat|fails?|cannot be decided)\b/g;

const meaningOf = (word: string): Verdict[] => MEANINGS.find(([sign]) => sign.test(word.toLowerCase()))![1];
const TOKENS = new RegExp(`(${DATES.source})|${VERDICT_WORDS.source}|[−+-]?\\d+(?:[,.]\\d+)*`, "gi");

/** A line's wording and dates, and apart from them its verdicts and figures. */
function takeApart(line: string): { frame: string; tokens: string[] } {
  const tokens: string[] = [];
  const frame = line.replace(TOKENS, (token, date) => date ?? `#${tokens.push(token.toLowerCase()) && ""}`);
  return { frame, tokens };
}

function isSame(token: string, other: string): boolean {
  const [[a], [b]] = [figuresOf(token), figuresOf(other)];
  return a && b ? Math.abs(a.value - b.value) <= Math.max(a.slack, b.slack) : token === other;
}

/** Where a wording occurs as often today as it did then, it must say the same things. */
function sameWordingFault(lines: readonly string[], today: readonly string[]): string | null {
  const group = (all: readonly string[]): Map<string, { line: string; tokens: string[] }[]> => {
    const groups = new Map<string, { line: string; tokens: string[] }[]>();
    for (const line of all) {
      const { frame, tokens } = takeApart(line);
      groups
        .set(frame, groups.get(frame) ?? [])
        .get(frame)!
        .push({ line, tokens });
    }
    return groups;
  };
  const todays = group(today);
  for (const [frame, found] of group(lines)) {
    const expected = todays.get(frame);
    if (expected?.length !== found.length) continue;
    for (const { line, tokens } of found) {
      const at = expected.findIndex((each) => each.tokens.every((token, index) => isSame(token, tokens[index]!)));
      if (at < 0 || (at > 0 && line.match(VERDICT_WORDS)))
        return `it has "${line}", and the evidence gives "${expected[0]!.line}".`;
      expected.splice(at, 1);
    }
  }
  return null;
}

function wrongVerdict(line: string, topic: Topic | null, claims: readonly StatedClaim[]): string | undefined {
  const tallies = [...line.matchAll(TALLY)].filter(() => /claims? checked/.test(line));
  const counted = (word: string): number => claims.filter(({ verdict }) => verdict === meaningOf(word)[0]).length;
  if (tallies.length > 0) return tallies.find(([, count, word]) => Number(count) !== counted(word!))?.[0];
  const words = line.match(VERDICT_WORDS) ?? [];
  const means = (word: string, verdicts: Verdict[]): boolean => meaningOf(word).some((each) => verdicts.includes(each));
  if (!topic)
    return words.find(
      (word) =>
        !means(
          word,
          claims.flatMap(({ verdict, now, before }) => [verdict, now, ...before]),
        ),
    );
  const { claim, times } = topic;
  // "From holds to fails" is of the edition before, and then of this one.
  if (/\bverdict\b.* changed\b/.test(line))
    return words.find((word, index) => !means(word, index % 2 ? times.map((time) => claim[time]) : claim.before));
  return words.find(
    (word, index) =>
      !means(
        word,
        (index === 0 ? times.slice(0, 1) : times).map((time) => claim[time]),
      ),
  );
}

/** Dates, addresses, hashes, and figures that belong to a phrase and are not about the evidence. */
const NOT_FIGURES = new RegExp(
  `${DATES.source}|\\b(?=\\d*[a-f])[0-9a-f]{8,}\\b|\\b\\d{16}\\b|\\S*[a-z\\d]\\.[a-z]{2,}\\S*|\\S*\\d+\\.\\d+\\.\\d\\S*|95%|SHA-256|(?<=Working |[Ee]dition |Correction |odds of \\S+ to |(?:in|of) (?=100\\b))\\d+`,
  "g",
);

export const withoutNonFigures = (text: string): string => text.replace(NOT_FIGURES, "§");

function wrongFigure(line: string, topic: Topic | null, facts: Facts): string | undefined {
  const date = line.match(/(?<![\w/-])\d{4}-\d\d-\d\d/g)?.find((day) => !facts.given.includes(day));
  const text = withoutNonFigures(line);
  const printed = figuresOf(text);
  const known = printed.length > 0 ? [...facts.figures(line, topic)] : [];
  let from = 0;
  const wrong = printed.find(({ printed, value, slack }) => {
    const at = text.indexOf(printed, from);
    from = at + printed.length;
    // Part of a name, or of a quote: with the word before it, or the two after it, it is in what was given.
    const phrases = [
      /\p{L}[\p{L}\d.-]* ?$/u.exec(text.slice(0, at))?.[0].concat(printed),
      /^%? ?\p{L}+ \p{L}+/u.exec(text.slice(from))?.[0].replace(/^/, printed),
    ];
    const isGiven = phrases.some(
      (phrase) => phrase && facts.given.includes(phrase) && !/^\p{Ll}+ [−-]?\d/u.test(phrase),
    );
    return !isGiven && !known.some((figure) => Math.abs(Math.abs(figure) - Math.abs(value)) <= slack);
  });
  return date ?? wrong?.printed;
}

/** The first verdict or figure in `lines` that follows neither from `today`'s text nor from the facts. */
export function unsupported(lines: readonly string[], today: readonly string[], facts: Facts): string | null {
  const fault = sameWordingFault(lines, today);
  if (fault) return fault;
  const todays = new Set(today);
  let [claims, time]: [StatedClaim[], Time] = [[], "verdict"];
  for (const [index, line] of lines.entries()) {
    const named = facts.claims.filter(({ names }) => names.some((name) => line.includes(name)));
    // A part that opens with a claim's name is about that claim, first on its day and then on the latest reading.
    if (line === BREAK || lines[index - 1] === BREAK) [claims, time] = [named, "verdict"];
    if (/^On the latest reading\b/.test(line)) time = "now";
    const isOwn = named.length > 0 && claims.length === 0;
    const about = isOwn ? named : claims;
    if (about.length === 0 && todays.has(line)) continue;
    const times: Time[] =
      isOwn || (/\b(now|since|latest)\b/i.test(line) && time === "verdict") ? ["verdict", "now"] : [time];
    const topics = about.length > 0 ? about.map((claim) => ({ claim, times })) : [null];
    const faults = topics.map(
      (topic) =>
        wrongVerdict(line, topic, facts.claims) ??
        (todays.has(line) && !topic ? undefined : wrongFigure(line, topic, facts)),
    );
    if (faults.every(Boolean)) return `"${faults[0]}" does not follow from the evidence, in "${line.slice(0, 200)}".`;
  }
  return null;
}
