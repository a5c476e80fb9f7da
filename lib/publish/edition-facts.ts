import { dayOf, spokenDay } from "../base/days.ts";
import { EloAuditError } from "../base/errors.ts";
import type { Board, Row } from "../boards/board.ts";
import type { BoardDiff } from "../compare/diff-boards.ts";
import type { CheckedClaim } from "../notebook/blocks/claim.ts";
import { Problems } from "../notebook/problems.ts";
import { Scope } from "../notebook/scope.ts";
import { votesNeeded } from "../ratings/expectation.ts";
import { gapBetween } from "../ratings/gap.ts";
import { odds, score } from "../ratings/score.ts";
import { boardChanges, figuresOf } from "../report/changes.ts";
import type { Results } from "../report/results.ts";
import type { Edition } from "../workspace/edition.ts";
import { boardIn, type EvidenceFile } from "../workspace/evidence-file.ts";
import { plain } from "./lines.ts";
import { type Fact, type Facts, factsIn, type StatedClaim, type Time, type Topic } from "./statements.ts";

/** More rows than a sentence names. Their pairs would allow nearly any figure. */
const MOST_ROWS = 12;
const CONSTANTS = [0.5, 0.98, 1, 1.96, 2, 10, 400];
const TIMES = ["verdict", "now"] as const;

/** None if a figure is absent. */
function fact(kind: Fact["kind"], ...values: (number | null | undefined)[]): Fact[] {
  return values.every((value) => typeof value === "number") ? [{ kind, values }] : [];
}

const numbers = (...values: (number | null | undefined)[]): Fact[] => values.flatMap((value) => fact("number", value));
const findingOf = ({ judgement }: CheckedClaim, time: Time) => (time === "now" ? judgement.now : judgement.onTheDay);

/** The claims as an edition recorded them. */
export function statedClaims({ claims }: Results, previous: Results | undefined): StatedClaim[] {
  return claims.map(({ id, verdict, now, title, statement }) => {
    const before = previous?.claims.find((claim) => claim.id === id) ?? null;
    return { id, verdict, now, names: [title, statement ?? title].map(plain), before };
  });
}

function estimate(value: number, low: number | null, high: number | null): Fact[] {
  if (low === null || high === null) return [];
  const margins = [high - value, value - low, (high - low) / 2].flatMap((margin) => fact("margin", value, margin));
  return [...fact("interval", value, low, high), ...margins];
}

/** A gap either way round, and what it means in votes. */
function gapFacts(gap: number, low: number | null, high: number | null, scale: number): Fact[] {
  const ways = [[gap, low, high] as const, [-gap, high && -high, low && -low] as const];
  const share = (points: number | null): number | null => (points === null ? null : score(points, scale) * 100);
  return ways.flatMap(([points, from, to]) => [
    ...fact("gap", points),
    ...estimate(points, from, to),
    ...fact("interval", Math.abs(points), from, to),
    ...estimate(share(points)!, share(from), share(to)),
    ...numbers(share(points), score(points, scale), odds(points, scale)),
    ...numbers(Math.abs(points) > 1e-6 ? votesNeeded(points, scale).value : null),
  ]);
}

function rowFacts({ rows }: Board, row: Row): Fact[] {
  const { rating, low, high, votes, rank, rankRange } = row;
  return [
    ...estimate(rating, low, high),
    ...numbers(rating),
    ...fact("votes", votes),
    ...fact("rank", rank ?? rows.indexOf(row) + 1),
    ...(rankRange
      ? [...fact("ranks", ...rankRange), ...(rankRange[0] === rankRange[1] ? fact("rank", rankRange[0]) : [])]
      : []),
  ];
}

/** `margins` are those that a fit gave for gaps. */
function boardFacts(board: Board, rows: readonly Row[], margins: readonly number[]): Fact[] {
  const gaps = rows.flatMap((subject, index) =>
    rows.slice(0, index).flatMap((rival) =>
      [undefined, ...margins].flatMap((margin) => {
        const { gap, low, high } = gapBetween(rival, subject, margin).value;
        return gapFacts(gap, low, high, board.scale);
      }),
    ),
  );
  const whole = [fact("rows", board.rows.length), fact("votes", board.totalVotes), numbers(board.anchor?.rating)];
  return [...rows.flatMap((row) => rowFacts(board, row)), ...gaps, ...whole.flat()];
}

/** The claim's own figures, and what today's checks of it print. */
function claimFacts(checked: CheckedClaim, times: readonly Time[]): Fact[] {
  const { kind, value, interval, votes, tieRate, actual } = checked.claim;
  const unit = kind === "win-rate" || kind === "size" ? 100 : 1;
  const [low, high] = interval?.map((end) => end * unit) ?? [];
  const checks = times.flatMap((time) => findingOf(checked, time).checks);
  return [
    ...fact("claimed", value * unit),
    ...estimate(value * unit, low ?? null, high ?? null),
    ...fact("votes", votes),
    ...numbers(value, tieRate, tieRate && tieRate * 100, actual, actual && actual * unit),
    ...(kind === "gap" ? gapFacts(value, null, null, 400).filter((each) => each.kind === "number") : []),
    ...factsIn((times.includes("verdict") && checked.meaning) || ""),
    ...times.flatMap((time) => factsIn(findingOf(checked, time).cell ?? "")),
    ...checks.flatMap(({ sentence, steps }) => [
      ...factsIn(sentence),
      ...steps.flatMap(({ inputs, result }) => numbers(result, result * 100, ...Object.values(inputs))),
    ]),
  ];
}

/** What a diff says of the rows that a line names and, unless it is one row's line, of the whole board. */
function diffFacts(diff: BoardDiff, line: string): Fact[] {
  const named = diff.changed.filter(({ name }) => line.includes(name));
  const moves = named.flatMap(({ change, move, newRivals, goneRivals }) =>
    numbers(change, move, newRivals, goneRivals),
  );
  if (named.some(({ name }) => line.startsWith(name))) return moves;
  const lists = [...Object.values(diff).filter(Array.isArray), diff.changed.filter(({ leftInterval }) => leftInterval)];
  // A list may be cut short, with the rest counted.
  const counts = [diff.shared, diff.fewerVotes, ...lists.flatMap(({ length }) => [length, length - 5, length - 10])];
  return [...moves, ...numbers(diff.shift), ...counts.flatMap((count) => (count > 0 ? fact("rows", count) : []))];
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

/** The boards in the evidence, each with the readings that gave it and the ways in which a line may date it. */
function boardsOf({
  answers,
  readings,
}: EvidenceFile): { board: Board; url: string; ids: string[]; dates: string[] }[] {
  return answers.flatMap(({ url, bodies, answer }) => {
    const board = boardIn({ answer });
    if (!board) return [];
    const own = readings.filter((reading) => reading.url === url && reading.parts[0]?.sha256 === bodies[0]);
    const dates = [...own.map(({ observed }) => observed), board.date ?? []]
      .flat()
      .flatMap((at) => [dayOf(at), spokenDay(at)]);
    return [{ board, url, ids: own.map(({ id }) => id), dates }];
  });
}

/** What an edition of another build may say, given today's, which was made again from its evidence. */
export async function editionFacts(
  stored: EvidenceFile,
  { notebook, report }: Edition,
  lines: { stored: readonly string[]; today: readonly string[] },
): Promise<Facts> {
  const { audit, readings, answers, previous, edition } = stored;
  const [boards, text] = [boardsOf(stored), lines.stored.join("\n")];
  const margins = answers.flatMap(({ question, answer }) => (question[0] === "margin" ? Number(answer) : []));
  const diffs = [
    ...(await boardChanges(notebook, previous)).map(({ diff }) => diff),
    ...notebook.content.flatMap((part) =>
      part.type === "block" && part.exhibit.type === "board-diff" ? part.exhibit.diff : [],
    ),
  ];
  const inSums = numbers(...CONSTANTS, ...(await sumsIn(lines.stored)));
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
    const ofBoards = relevant.flatMap(({ board }) => {
      const rows = board.rows.filter(
        ({ name }) => line.includes(name) || ((topic || !namesRow) && inQuestion.has(name)),
      );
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
      ...(line.includes("=") ? inSums : []),
    ];
  }

  const claims = statedClaims(stored.results, previous?.results);
  for (const { id, names } of claims) {
    const { claim, shown, topic } = notebook.claims.find((each) => each.id === id)!;
    const today = report.results.claims.find((each) => each.id === id)!;
    const own = figuresOf(
      [shown, topic, claim.subject, claim.rival, claim.scope, today.title, today.statement].join(" "),
    );
    const isOwn = ({ value }: { value: number }): boolean =>
      own.some((each) => Math.abs(each.value) === Math.abs(value));
    const wrong = names.find((name) => !figuresOf(name).every(isOwn));
    if (wrong) throw new EloAuditError(`"${wrong}" is not what the claim ${id} says.`);
  }
  const strings: string[] = [];
  JSON.stringify([audit, readings, answers, previous, edition, report.results], (_, value) => {
    if (typeof value === "string") strings.push(value);
    return value;
  });
  const names = boards.flatMap(({ board }) => board.rows.map(({ name }) => plain(name)));
  return {
    claims,
    given: plain(strings.join("\n")),
    names: [...new Set(names.filter((name) => /\d/.test(name) && /\p{L}/u.test(name) && text.includes(name)))],
    about,
  };
}
