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
import type { EvidenceFile } from "../workspace/evidence-file.ts";
import { type Facts, plain, type StatedClaim, type Time, type Topic, withoutNonFigures } from "./statements.ts";

/** More rows than a sentence names. Their pairs would allow nearly any figure. */
const MOST_ROWS = 12;
const CONSTANTS = [0.5, 0.98, 1, 1.96, 2, 10, 400];

const valuesIn = (text: string): number[] => figuresOf(withoutNonFigures(text)).map(({ value }) => value);

/** The claims as an edition recorded them. */
export function statedClaims({ claims }: Results, previous: Results | undefined): StatedClaim[] {
  return claims.map(({ id, verdict, now, title, statement }) => {
    const before = previous?.claims.filter((claim) => claim.id === id).flatMap((claim) => [claim.verdict, claim.now]);
    return { id, verdict, now, names: [title, statement ?? title].map(plain), before: before ?? [] };
  });
}

/** A gap, and what it means in votes. */
function meaningOf(gap: number, scale: number): number[] {
  const share = score(gap, scale);
  const needed = Math.abs(share - 0.5) > 1e-9 ? [votesNeeded(gap, scale).value] : [];
  return [gap, share, share * 100, 100 - share * 100, odds(gap, scale), odds(-gap, scale), ...needed];
}

function figuresOfRows(board: Board, rows: readonly Row[]): (number | null | undefined)[] {
  const own = rows.flatMap((row) => {
    const { rating, low, high, votes, rank, rankRange } = row;
    const margins = low === null || high === null ? [] : [high - rating, rating - low, (high - low) / 2];
    return [rating, low, high, ...margins, votes, rank, board.rows.indexOf(row) + 1, ...(rankRange ?? [])];
  });
  const gaps = rows.flatMap((subject, index) =>
    rows.slice(0, index).flatMap((rival) => {
      const { gap, low, high } = gapBetween(rival, subject).value;
      const ends = [gap, low ?? gap, high ?? gap];
      return ends.flatMap((end) => [end - gap, ...meaningOf(end, board.scale)]);
    }),
  );
  return [...own, ...gaps];
}

/** What today's checks of a claim print, and the claim's own figures. */
function figuresOfClaim({ claim, judgement }: CheckedClaim, times: readonly Time[]): number[] {
  const findings = times.map((time) => (time === "now" ? judgement.now : judgement.onTheDay));
  const own = [claim.value, ...(claim.interval ?? []), claim.votes, claim.tieRate, claim.actual].filter(
    (each) => each !== null,
  );
  const width = claim.interval ? [(claim.interval[1] - claim.interval[0]) / 2] : [];
  const isShare = claim.kind === "win-rate" || claim.kind === "size";
  return [
    ...[...own, ...width].flatMap((figure) => (isShare ? [figure, figure * 100] : [figure])),
    ...(claim.kind === "gap" ? meaningOf(claim.value, 400) : []),
    ...findings.flatMap(({ reason, checks }) =>
      valuesIn(JSON.stringify([reason, checks.map(({ sentence, steps }) => [sentence, steps])])),
    ),
  ];
}

/** What a diff says of the rows that a line names or, if it names none, of the whole board. */
function figuresOfDiff(diff: BoardDiff, line: string): (number | null)[] {
  const named = diff.changed.filter(({ name }) => line.includes(name));
  const lists = [...Object.values(diff).filter(Array.isArray), diff.changed.filter(({ leftInterval }) => leftInterval)];
  // A list may be cut short, with the rest counted.
  const counts = lists.flatMap(({ length }) => [length, length - 5, length - 10]);
  const moves = named.flatMap(({ change, move, newRivals, goneRivals }) => [change, move, newRivals, goneRivals]);
  const isRow = named.some(({ name }) => line.startsWith(name));
  return [
    ...moves,
    ...(isRow ? [] : [diff.shift, diff.shared, diff.fewerVotes, ...counts.filter((count) => count > 0)]),
  ];
}

/** The results of the sums that are written out in `lines`, each checked. Throws if one is wrong. */
async function sumsIn(lines: readonly string[]): Promise<number[]> {
  const results: number[] = [];
  for (const line of lines) {
    const [, sum, result] = /= ((?:[\d.,()+−×/^ ]|sqrt|log10|abs)+) = (−?[\d.]+)$/.exec(line) ?? [];
    const expression = sum?.replaceAll("−", "-").replaceAll("×", "*");
    const worked = expression ? await new Scope(new Problems("")).evaluate(expression).catch(() => null) : null;
    if (worked?.type !== "number") continue;
    const { value, slack } = figuresOf(result!)[0]!;
    // The numbers put in were rounded for printing.
    if (Math.abs(worked.value - value) > Math.max(slack, 0.001, Math.abs(value) / 500))
      throw new EloAuditError(`report.md has "${line}", which does not add up.`);
    results.push(value);
  }
  return results;
}

/** What an edition of another build may say, given `today`, which was made again from its evidence. */
export async function editionFacts(
  stored: EvidenceFile,
  { notebook, report }: Edition,
  lines: { stored: readonly string[]; today: readonly string[] },
): Promise<Facts> {
  const boards = stored.answers.flatMap(({ url, bodies, answer }) => {
    const board = (answer as { board?: Board } | null | undefined)?.board;
    const readings = stored.readings.filter((reading) => reading.url === url && reading.parts[0]?.sha256 === bodies[0]);
    const days = [...readings.map(({ observed }) => observed), board?.date ?? ""].map(dayOf);
    return board ? [{ board, url, days, ids: readings.map(({ id }) => id) }] : [];
  });
  const diffs = [
    ...(await boardChanges(notebook, stored.previous)).map(({ diff }) => diff),
    ...notebook.content.flatMap((part) =>
      part.type === "block" && part.exhibit.type === "board-diff" ? part.exhibit.diff : [],
    ),
  ];
  const sums = await sumsIn(lines.stored);
  const anywhere = [
    ...valuesIn(lines.today.join("\n")),
    ...valuesIn(JSON.stringify(stored.previous?.results.figures.map(({ shown }) => shown) ?? [])),
    ...notebook.claims.flatMap((checked) => figuresOfClaim(checked, ["verdict", "now"])),
  ];

  function figures(line: string, topic: Topic | null): number[] {
    const checked = notebook.claims.filter(({ id }) => !topic || id === topic.claim.id);
    const findings = checked.flatMap(({ judgement }) =>
      (topic?.times ?? (["verdict", "now"] as const)).map((time) =>
        time === "now" ? judgement.now : judgement.onTheDay,
      ),
    );
    const inQuestion = new Set(findings.flatMap(({ rows }) => rows.map(({ name }) => name)));
    const shown = topic ? findings.flatMap((finding) => finding.shown?.reading ?? []) : [];
    const dated = boards.filter(({ days }) =>
      days.some((day) => day && (line.includes(day) || line.includes(spokenDay(day)))),
    );
    const others = boards.filter(
      ({ url, ids }) => shown.every((reading) => reading.url !== url) || shown.some(({ id }) => ids.includes(id)),
    );
    const relevant = topic || dated.length === 0 ? [...dated, ...others] : dated;
    const namesRow = relevant.some(({ board }) => board.rows.some(({ name }) => line.includes(name)));
    const ofBoards = relevant.flatMap(({ board }) => {
      const rows = board.rows.filter(
        ({ name }) => line.includes(name) || ((topic || !namesRow) && inQuestion.has(name)),
      );
      return [
        ...figuresOfRows(board, rows.slice(0, MOST_ROWS)),
        board.rows.length,
        board.totalVotes,
        board.anchor?.rating,
      ];
    });
    // A line about one claim, or about a row on one day, is held to those figures alone.
    const wider = topic
      ? figuresOfClaim(checked[0]!, topic.times)
      : dated.length > 0 && namesRow
        ? []
        : [...anywhere, ...diffs.flatMap((diff) => figuresOfDiff(diff, line))];
    return [0, ...ofBoards, ...wider, ...(line.includes("=") ? [...CONSTANTS, ...sums] : [])].filter(
      (each) => typeof each === "number",
    );
  }

  const { audit, readings, answers, previous, edition } = stored;
  const strings: string[] = [];
  JSON.stringify([audit, readings, answers, previous, edition, report.results], (_, value) => {
    if (typeof value === "string") strings.push(value);
    return value;
  });
  return { claims: statedClaims(stored.results, previous?.results), given: plain(strings.join("\n")), figures };
}
