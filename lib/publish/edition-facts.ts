// The figures that an edition's evidence allows a line of another build's text to print.
import { extname } from "node:path";
import { present, unique } from "../base/collections.ts";
import { dayOf, spokenDay } from "../base/days.ts";
import { EloAuditError } from "../base/errors.ts";
import type { Board, Row } from "../boards/board.ts";
import type { BoardDiff } from "../compare/diff-boards.ts";
import type { CheckedClaim } from "../notebook/blocks/claim.ts";
import { Problems } from "../notebook/problems.ts";
import { Scope } from "../notebook/scope.ts";
import { votesNeeded } from "../ratings/expectation.ts";
import { type Gap, gapBetween } from "../ratings/gap.ts";
import { odds, score } from "../ratings/score.ts";
import { boardChanges, figuresOf } from "../report/changes.ts";
import type { Edition } from "../workspace/edition.ts";
import { EVIDENCE_FILE, type EvidenceFile } from "../workspace/evidence-file.ts";
import { boardsOf } from "./data-files.ts";
import { BREAK, linesOf, plain } from "./lines.ts";
import type { Fact, Facts, Time, Topic } from "./statements.ts";
import { factsIn, statedClaims, TIMES, unlikePage, unsupported } from "./statements.ts";

/** More rows than a sentence names. Their pairs would allow nearly any figure. */
const MOST_ROWS = 12;
const CONSTANTS = [0.5, 0.98, 1, 1.96, 2, 10, 400];

/** A figure that is absent is near to none. */
function fact(kind: Fact["kind"], ...values: (number | null | undefined)[]): Fact {
  return { kind, values: values.map((value) => (typeof value === "number" ? value : Number.NaN)) };
}

const findingOf = ({ judgement }: CheckedClaim, time: Time) => (time === "now" ? judgement.now : judgement.onTheDay);

function estimate(value: number, low?: number | null, high?: number | null): Fact[] {
  if (typeof low !== "number" || typeof high !== "number") return [];
  const margins = [high - value, value - low, (high - low) / 2].map((margin) => fact("margin", value, margin));
  return [fact("interval", value, low, high), ...margins];
}

/** What a gap means in votes, either way round. */
function inVotes(gap: number, scale: number): Fact[] {
  return [gap, -gap].map((points) => {
    const needed = Math.abs(points) > 1e-6 ? votesNeeded(points, scale).value : null;
    return fact("number", score(points, scale) * 100, score(points, scale), odds(points, scale), needed);
  });
}

function gapFacts({ gap, low, high }: Gap, scale: number): Fact[] {
  const bare = [fact("gap", gap), ...inVotes(gap, scale)];
  if (low === null || high === null) return bare;
  const share = (points: number): number => score(points, scale) * 100;
  const withEnds = (point: number, from: number, to: number): Fact[] => [
    ...estimate(point, from, to),
    ...estimate(share(point), share(from), share(to)),
  ];
  return [...bare, ...withEnds(gap, low, high), ...withEnds(-gap, -high, -low)];
}

function rowFacts({ rows }: Board, row: Row): Fact[] {
  const { rating, low, high, votes, rank, rankRange } = row;
  const [best, worst] = rankRange ?? [];
  return [
    ...estimate(rating, low, high),
    fact("number", rating),
    fact("votes", votes),
    fact("rank", rank ?? rows.indexOf(row) + 1),
    fact("ranks", best, worst),
    fact("rank", best === worst ? best : null),
  ];
}

/** `margins` are those that a fit gave for gaps. */
function boardFacts(board: Board, rows: readonly Row[], margins: readonly number[]): Fact[] {
  const facts = [
    fact("rows", board.rows.length),
    fact("votes", board.totalVotes),
    fact("number", board.anchor?.rating),
  ];
  for (const [index, row] of rows.entries()) {
    facts.push(...rowFacts(board, row));
    for (const above of rows.slice(0, index))
      for (const margin of [undefined, ...margins])
        facts.push(...gapFacts(gapBetween(above, row, margin).value, board.scale));
  }
  return facts;
}

/** The claim's own figures, and what today's checks of it print. */
function claimFacts(checked: CheckedClaim, times: readonly Time[]): Fact[] {
  const { kind, value, interval, votes, tieRate, actual } = checked.claim;
  const unit = kind === "win-rate" || kind === "size" ? 100 : 1;
  const [low, high] = interval?.map((end) => end * unit) ?? [];
  const findings = times.map((time) => findingOf(checked, time));
  const checks = findings.flatMap((finding) => finding.checks);
  const texts = [times.includes("verdict") && checked.judgement.meaning, ...findings.map(({ cell }) => cell)];
  const steps = checks.flatMap((check) => check.steps);
  return [
    fact("claimed", value * unit),
    ...estimate(value * unit, low, high),
    fact("votes", votes),
    fact("number", value, tieRate, tieRate && tieRate * 100, actual, actual && actual * unit),
    ...(kind === "gap" ? inVotes(value, 400) : []),
    ...present([...texts, ...checks.map(({ sentence }) => sentence)]).flatMap(factsIn),
    ...steps.map(({ inputs, result }) => fact("number", result, result * 100, ...Object.values(inputs))),
  ];
}

/** What a diff says of the rows that a line names and, unless it is one row's line, of the whole board. */
function diffFacts(diff: BoardDiff, line: string): Fact[] {
  const named = diff.changed.filter(({ name }) => line.includes(name));
  const moves = named.map((row) => fact("number", row.change, row.move, row.newRivals, row.goneRivals));
  if (named.some(({ name }) => line.startsWith(name))) return moves;
  const lists = [...Object.values(diff).filter(Array.isArray), diff.changed.filter(({ leftInterval }) => leftInterval)];
  // A list may be cut short, with the rest counted.
  const counts = [diff.shared, diff.fewerVotes, ...lists.flatMap(({ length }) => [length, length - 5, length - 10])];
  return [...moves, fact("number", diff.shift), ...counts.flatMap((count) => (count > 0 ? fact("rows", count) : []))];
}

/** The results of the sums that are written out in `lines`, each checked. Throws if one is wrong. */
async function sumsIn(lines: readonly string[]): Promise<number[]> {
  const results: number[] = [];
  for (const line of lines) {
    const [, sum, result] = /= ((?:[\d.,()+−×/^ ]|sqrt|log10|abs)+) = (−?[\d.]+)$/.exec(line) ?? [];
    const expression = sum?.replaceAll("−", "-").replaceAll("×", "*");
    const worked = expression ? await new Scope(new Problems("")).evaluate(expression).catch(() => null) : null;
    const [printed] = figuresOf(result ?? "");
    if (worked?.type !== "number" || !printed) continue;
    // The numbers put in were rounded for printing.
    if (Math.abs(worked.value - printed.value) > Math.max(printed.slack, 0.001, Math.abs(printed.value) / 500))
      throw new EloAuditError(`report.md has "${line}", which does not add up.`);
    results.push(printed.value);
  }
  return results;
}

/** What an edition of another build may say, given today's, which was made again from its evidence. */
async function editionFacts(
  stored: EvidenceFile,
  { notebook, report }: Edition,
  lines: { stored: readonly string[]; today: readonly string[] },
): Promise<Facts> {
  const { audit, readings, answers, previous, edition } = stored;
  const text = lines.stored.join("\n");
  const boards = boardsOf(stored, readings).map(({ board, url, from }) => {
    const times = present([...from.map(({ observed }) => observed), board.date]);
    return { board, url, ids: from.map(({ id }) => id), dates: times.flatMap((at) => [dayOf(at), spokenDay(at)]) };
  });
  const margins = answers.flatMap(({ question, answer }) => (question[0] === "margin" ? Number(answer) : []));
  const diffs = [
    ...(await boardChanges(notebook, previous)).map(({ diff }) => diff),
    ...notebook.content.flatMap((part) =>
      part.type === "block" && part.exhibit.type === "board-diff" ? part.exhibit.diff : [],
    ),
  ];
  const inSums = fact("number", ...CONSTANTS, ...(await sumsIn(lines.stored)));
  const anywhere = [
    ...[...lines.today, audit.text, ...(previous?.results.figures.map(({ shown }) => shown) ?? [])].flatMap(factsIn),
    ...notebook.claims.flatMap((checked) => claimFacts(checked, TIMES)),
  ];
  const charted = boards.flatMap(({ board }) =>
    board.rows.flatMap((row) => (text.includes(row.name) ? rowFacts(board, row) : [])),
  );

  function about(line: string, topic: Topic | null): Fact[] {
    const claims = notebook.claims.filter(({ id }) => !topic || id === topic.claim.id);
    const findings = claims.flatMap((checked) => (topic?.times ?? TIMES).map((time) => findingOf(checked, time)));
    const inQuestion = new Set(findings.flatMap(({ rows }) => rows.map(({ name }) => name)));
    const shown = topic ? findings.flatMap((finding) => finding.shown?.reading ?? []) : [];
    const dated = boards.filter(({ dates }) => dates.some((date) => line.includes(date)));
    const undated = boards.filter(
      ({ url, ids }) => shown.every((each) => each.url !== url) || shown.some(({ id }) => ids.includes(id)),
    );
    const relevant = topic || dated.length === 0 ? [...dated, ...undated] : dated;
    const namesRow = relevant.some(({ board }) => board.rows.some(({ name }) => line.includes(name)));
    const isImplied = topic || !namesRow;
    const ofBoards = relevant.flatMap(({ board }) => {
      const rows = board.rows.filter(({ name }) => line.includes(name) || (isImplied && inQuestion.has(name)));
      return boardFacts(board, rows.slice(0, MOST_ROWS), margins);
    });
    // A line about one claim, or about a row on one day, is held to those figures alone.
    const thatDay = (checked: CheckedClaim): Fact[] => {
      const isDated = (time: Time): boolean =>
        dated.some(({ ids }) => ids.includes(findingOf(checked, time).shown?.reading.id ?? ""));
      const isNamed = [checked.who, checked.claim.subject].some((name) => name && line.includes(name));
      return isNamed ? claimFacts(checked, TIMES.filter(isDated)) : [];
    };
    const wider = (): Fact[] =>
      dated.length > 0 && namesRow
        ? [...anywhere.filter(({ kind }) => kind === "claimed"), ...claims.flatMap(thatDay)]
        : [...anywhere, ...diffs.flatMap((diff) => diffFacts(diff, line))];
    return [
      ...ofBoards,
      ...(topic ? claimFacts(claims[0]!, topic.times) : wider()),
      // A chart prints a row's figures apart from its name.
      ...(/\p{L}/u.test(line) ? [] : charted),
      ...(line.includes("=") ? [inSums] : []),
    ];
  }

  const claims = statedClaims(stored.results, previous?.results);
  for (const { id, names } of claims) {
    const { claim, shown } = notebook.claims.find((each) => each.id === id)!;
    const today = report.results.claims.find((each) => each.id === id)!;
    const said = [shown, claim.topic, claim.subject, claim.rival, claim.scope, today.title, today.statement].join(" ");
    const own = figuresOf(said).map(({ value }) => Math.abs(value));
    const wrong = names.find((name) => figuresOf(name).some(({ value }) => !own.includes(Math.abs(value))));
    if (wrong) throw new EloAuditError(`"${wrong}" is not what the claim ${id} says.`);
  }
  const strings: string[] = [];
  JSON.stringify([audit, readings, answers, previous, edition, report.results], (_, value) => {
    if (typeof value === "string") strings.push(value);
    return value;
  });
  const rowNames = unique(boards.flatMap(({ board }) => board.rows.map(({ name }) => plain(name))));
  const names = rowNames.filter((name) => /\d/.test(name) && /\p{L}/u.test(name) && text.includes(name));
  return { claims, given: plain(strings.join("\n")), names, about };
}

/** What a site shows of an edition's record. */
function recordedLines({ title, description, results }: EvidenceFile): string[] {
  const claims = results.claims.flatMap(({ title, statement = "", words, label = "", nowLabel = "" }) => {
    return [BREAK, title, statement, words ?? "", label, `On the latest reading: ${nowLabel}`];
  });
  return present([title, BREAK, description, ...claims].map(plain));
}

/** The first verdict or figure that the evidence does not give, in each of another build's files, by the file's name. */
export async function unsupportedInEdition(
  files: Map<string, string>,
  stored: EvidenceFile,
  today: Edition,
): Promise<[name: string, fault: string][]> {
  const todays = [...today.report.files].map(([name, text]) => ({ type: extname(name), lines: linesOf(name, text) }));
  const found = new Map([...files].map(([name, text]) => [name, linesOf(name, text)]));
  const [markdown, page] = [found.get("report.md")!, found.get("index.html")!];
  const facts = await editionFacts(stored, today, { stored: markdown, today: todays.flatMap(({ lines }) => lines) });
  const faults: [string, string][] = [];
  for (const [name, lines] of found) {
    // Charts may have been numbered otherwise.
    const expected = todays.flatMap((each) => (each.type === extname(name) ? each.lines : []));
    const fault = unsupported(lines, expected, facts) ?? (lines === markdown && unlikePage(markdown, page));
    if (fault) faults.push([name, fault]);
  }
  const fault = unsupported(recordedLines(stored), recordedLines(today.evidence), facts);
  return fault ? [...faults, [EVIDENCE_FILE, fault]] : faults;
}
