import { present } from "../base/collections.ts";
import { spokenDay } from "../base/days.ts";
import { counted, grouped, listOf, signed, signedFixed, spaced, trimmed } from "../base/format.ts";
import type { BoardDiff, RowChange } from "../compare/diff-boards.ts";
import type { Rename } from "../names/suggest-renames.ts";
import { withInterval } from "../notebook/display.ts";
import type { Rated } from "../ratings/gap.ts";
import { headlines } from "./headlines.ts";
import { rightAligned } from "./markdown-text.ts";
import type { Prose } from "./prose.ts";

/** Whole numbers stay whole, and other ratings get about five digits. */
function decimalsOf(rows: readonly Rated[]): number {
  if (rows.every(({ rating }) => Number.isInteger(rating))) return 0;
  return rows.some(({ rating }) => Math.abs(rating) >= 100) ? 1 : 3;
}

function listed(lead: string, items: readonly string[], most: number): string | false {
  const rest = items.length > most && `and ${grouped(items.length - most)} more`;
  return (
    items.length > 0 && `${lead} (${grouped(items.length)}): ${present([...items.slice(0, most), rest]).join("; ")}.`
  );
}

function arrivals(lead: string, names: readonly string[], diff: BoardDiff, most: number): Prose {
  if (names.length === 0) return [];
  const highest = new Set(names.slice(0, most));
  const shown = diff.arrivals.filter(({ name }) => highest.has(name)).slice(0, most);
  const decimals = decimalsOf(shown);
  const rows = shown.map((row) => [row.name, withInterval(row, decimals), String(row.rank ?? "")]);
  return [
    `${lead} (${grouped(names.length)}${names.length > most ? `, of which these are the highest ${most}` : ""}):`,
    { columns: [{ title: "Row" }, rightAligned("Rating"), rightAligned("Rank")], rows },
  ];
}

const inCaseOnly = ({ from, to }: Rename): boolean => from.toLowerCase() === to.toLowerCase();

function otherNames(diff: BoardDiff, most: number): Prose {
  const arrow = ({ from, to }: Rename): string => `${from} → ${to}`;
  const taken = new Set(diff.renamed.map(({ to }) => to));
  const noteReuse = (name: string): string => (taken.has(name) ? `${name} (another row now has its name)` : name);
  return [
    listed("Removed", diff.removed.map(noteReuse), most),
    listed("Not shown, but perhaps still listed, since the later board is partial", diff.missing, most),
    listed("Renamed", diff.renamed.filter((rename) => !inCaseOnly(rename)).map(arrow), most),
    listed("Changed only in letter case", diff.renamed.filter(inCaseOnly).map(arrow), Math.min(most, 3)),
    listed("Perhaps renamed, but not matched", diff.suggestedRenames.map(arrow), most),
    listed("Not compared, since the name may not mean the same row", diff.ambiguous, most),
  ];
}

function describeShift({ shift, shared, changed, before, after }: BoardDiff): string {
  if (shift === null) return "No row could be matched between the two boards, so no rating is compared.";
  const rows = `the ${counted(shared, "row")} on both boards`;
  // The rows that a partial board shows need not move as the rest do.
  const part = (before.partial || after.partial) && "The part of the board that is shown";
  const whole =
    signed(shift) === "0"
      ? `${part || "The board as a whole"} did not shift: the median change of ${rows} is 0.`
      : `${part || "The whole board"} shifted by ${signed(shift)}, the median change of ${rows}. A row's own move is its change less that shift.`;
  if (!changed.some(({ leftInterval }) => leftInterval !== null)) return whole;
  const left = changed.filter(({ leftInterval }) => leftInterval).length;
  const who = left === 0 ? "No row" : counted(left, "row");
  const apart = signed(shift) === "0" ? "" : ", once the shift is taken out";
  return `${whole} ${who} moved outside ${left > 1 ? "their earlier intervals" : "its earlier interval"}${apart}.`;
}

/** What a table of moves would hide. */
function oddities({ changed, shift, fewerVotes }: BoardDiff): Prose {
  const isFixed = ({ low, high }: Rated): boolean => low !== null && low === high;
  const anchor = changed.find(({ before, after, change }) => change === 0 && isFixed(before) && isFixed(after));
  const pinned = `is the anchor, whose rating is fixed. When it gains or loses on the field, every other rating shifts instead.`;
  return [
    anchor && signed(shift ?? 0) !== "0" && `${anchor.name} ${pinned}`,
    fewerVotes > 0 && `${counted(fewerVotes, "row has", "rows have")} fewer votes than before.`,
  ];
}

const rankMoved = ({ before, after }: RowChange): boolean =>
  before.rank !== after.rank && before.rank !== null && after.rank !== null;

function describeRank(row: RowChange): string {
  const { before, after, newRivals, goneRivals } = row;
  if (!rankMoved(row)) return before.rank === after.rank ? String(after.rank ?? "") : "";
  const causes = present([newRivals && `${newRivals} new above`, goneRivals && `${goneRivals} gone above`]).join(", ");
  return `${before.rank} → ${after.rank}${causes && ` (${causes})`}`;
}

/** The rows worth a reader's eye: those that left their interval, then the other moves, then changes of rank alone. */
export function notableChanges({ changed }: BoardDiff): RowChange[] {
  const least = 0.5 * 10 ** -Math.max(1, decimalsOf(changed.slice(0, 1000).map(({ after }) => after)));
  const others = changed.filter((row) => !row.leftInterval && (Math.abs(row.move) >= least || rankMoved(row)));
  return [...changed.filter(({ leftInterval }) => leftInterval), ...others];
}

function moves(diff: BoardDiff, most: number): Prose {
  const notable = notableChanges(diff);
  const shown = notable.slice(0, most);
  if (shown.length === 0) return [diff.changed.length > 0 && "No row made a move of its own or changed rank."];
  const [was, is] = [decimalsOf(shown.map(({ before }) => before)), decimalsOf(shown.map(({ after }) => after))];
  const decimals = Math.max(was, is, Number.isInteger(diff.shift) ? 0 : 1);
  const rows = shown.map((row) => [
    row.name,
    withInterval(row.before, was),
    withInterval(row.after, is),
    signedFixed(row.change, Math.max(was, is)),
    `${row.leftInterval ? "† " : ""}${signedFixed(row.move, decimals)}`,
    describeRank(row),
  ]);
  const reranked = shown.filter(rankMoved);
  const notes = spaced(
    shown.some(({ leftInterval }) => leftInterval) &&
      `† Outside the ${diff.refit ? "first" : "earlier"} interval, once the shift is taken out.`,
    reranked.some(({ newRivals }) => newRivals) && "“New above” counts the places lost to newly listed rows.",
    reranked.some(({ goneRivals }) => goneRivals) &&
      "“Gone above” counts the places gained from rows no longer listed.",
    notable.length > most &&
      (diff.refit
        ? `The table leaves out ${counted(diff.shared - most, "row")} in common.`
        : `${counted(notable.length - most, "more row")} moved or changed rank.`),
  );
  const sides = diff.refit === "after" ? ["Published", "Fit"] : ["Fit", "Published"];
  const titles = diff.refit ? [...sides, "Difference", "Less the shift"] : ["Before", "After", "Change", "Own move"];
  return [{ columns: [{ title: "Row" }, ...titles.map(rightAligned), { title: "Rank" }], rows }, notes];
}

function describeSameRows({ before, after, redated }: BoardDiff): string {
  const same = `Every row is as it was (${counted(after.rows, "row")})`;
  if (!redated) return `${same}.`;
  const dates =
    before.date && after.date && `the board's date went from ${spokenDay(before.date)} to ${spokenDay(after.date)}`;
  return `${same}, although ${dates ?? "it was read on different days"}. The later copy may be stale.`;
}

/** A fit of votes beside the board that was published: how well they agree, and what only one has. */
function describeRefit(diff: BoardDiff, most: number): Prose {
  const { refit, shift, shared, changed, renamed, suggestedRenames, unmatchedLeader } = diff;
  if (shift === null) return [describeShift(diff)];
  const gone = [...diff.removed, ...diff.missing];
  const come = [...diff.added, ...diff.firstSeen];
  const [onlyFit, onlyBoard, offset] = refit === "after" ? [come, gone, shift] : [gone, come, -shift];
  const size = (points: number): string => trimmed(Math.abs(points), 1);
  const outside = changed.filter(({ leftInterval }) => leftInterval).length;
  const leader = unmatchedLeader ? ` (${onlyBoard.length > 1 ? "among them " : ""}its leader, ${unmatchedLeader})` : "";
  const unmatched = present([
    onlyBoard.length > 0 && `${counted(onlyBoard.length, "row")} of the leaderboard${leader}`,
    onlyFit.length > 0 && `${counted(onlyFit.length, "row")} of the fit`,
  ]);
  const opening = spaced(
    `The fit and the published leaderboard have ${counted(shared, "row")} in common.`,
    unmatched.length > 0 && `That leaves out ${listOf(unmatched)}, which could not be matched by name.`,
    size(offset) !== "0" &&
      `The fit's ratings run ${size(offset)} points ${offset > 0 ? "higher" : "lower"} as a whole, which only says where its scale is pinned, and is taken out below.`,
    changed[0] && `The largest difference is ${size(changed[0].move)} points, for ${changed[0].name}.`,
    changed.some(({ leftInterval }) => leftInterval !== null) &&
      `Of the rows in common, ${outside === 0 ? "none differs" : counted(outside, "differs", "differ")} by more than the margin of error.`,
  );
  const pair = ({ from, to }: Rename): string => `${from} = ${to}`;
  return [
    opening,
    ...moves(diff, most),
    listed("Only in the fit", onlyFit, most),
    listed("Only on the leaderboard", onlyBoard, most),
    listed("Matched by spelling", renamed.filter((rename) => !inCaseOnly(rename)).map(pair), most),
    listed("Perhaps the same, but not matched", suggestedRenames.map(pair), most),
  ];
}

/** `most` is the longest that a list or a table may be. */
export function describeBoardDiff(diff: BoardDiff, most: number): Prose {
  if (diff.refit) return describeRefit(diff, most);
  const warning = "Ratings before and after are not on one scale, and even a row's own move may come from this.";
  const opening = [headlines(diff.events), diff.scaleChanges.length > 0 && warning];
  if (diff.identical) return [...opening, describeSameRows(diff)];
  return [
    ...opening,
    describeShift(diff),
    ...oddities(diff),
    ...moves(diff, most),
    ...arrivals("Added", diff.added, diff, most),
    ...arrivals("First seen, but perhaps not new, since the earlier board is partial", diff.firstSeen, diff, most),
    ...otherNames(diff, most),
  ];
}
