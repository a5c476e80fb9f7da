import { DAY_MS, type Day } from "../base/days.ts";
import type { Board, Row } from "../boards/board.ts";
import { couldTop, labOf } from "../checks/places.ts";
import { keyOf, partsOf } from "../names/parts.ts";
import { spell, within } from "../names/siblings.ts";
import { FRESH_DAYS, recency, rowsSpelled } from "../names/spellings.ts";
import type { Group } from "./grammar/quantifiers.ts";
import type { Described } from "./grammar/rivals.ts";
import type { Statement } from "./grammar/statements.ts";

/** A row that one side of a claim may be. */
export interface Party {
  row: Row;
  /** What the text calls it. */
  spelling?: string;
  /** `plain` is what the name means, and `possible` only what it might. */
  is: "plain" | "variant" | "possible";
  variant: string | null;
  doubt: string | null;
  /** It stands for its maker. */
  isLab?: boolean;
}

const UPDATED =
  /\b(?:(?:updated?|new(?:est|er)?|latest|refreshed) (?:\S+ ){0,2}?(?:version|checkpoint|build|snapshot) of|updated) (?:\S+ )?$/i;
const OTHER_BUILD =
  /\b(?:experimental|unreleased|pre-?release|early|internal)(?: \S+)? (?:version|build|checkpoint|variant) of (?:\S+ )?$/i;
const NOT_LISTED = /\b(?:(?:not|isn.t|yet to be) (?:yet )?(?:on|listed|ranked)|still missing)\b/i;

export function ageOf({ name }: Row, day: Day | null): number | null {
  const { stamp } = partsOf(name);
  return stamp && day ? (Date.parse(day) - recency(stamp, day)) / DAY_MS : null;
}

const isFresh = (row: Row, day: Day | null): boolean => (ageOf(row, day) ?? Infinity) <= FRESH_DAYS;

/** Whether the sentence asks for this variant in words of its own: "with thinking on". */
function mentions(quote: string, variant: string): boolean {
  const said = quote
    .toLowerCase()
    .replace(
      /\b(?:non?|without)[- ]?(?:high )?(?:thinking|reasoning)|(?:thinking|reasoning) (?:\w+ )?(?:off|disabled)/g,
      "",
    );
  const word = variant.split(" ")[0]!.replace("thinking", "(?:thinking|reasoning(?= mode| on| enabled| var| ver))");
  const standsApart = `(?:(?:with|in|at|an?|its|the|on) (?:extended )?${word}\\b(?! (?:version|variant|model|one)(?! of))|${word} (?:mode|effort|reasoning|setting|on|enabled))`;
  return new RegExp(`\\b${standsApart}`).test(said);
}

/** A row's name less its mode and date, which is the same for all the rows of one model. */
export const modelOf = ({ name }: Row): string => spell({ ...partsOf(name), modes: [], suffixes: [], stamp: null });

export function rowsOfGroup({ rows }: Board, { only, kin, except }: Partial<Group>): Row[] {
  const isOf = (name: string, row: Row): boolean => {
    const [said, listed] = [partsOf(name), partsOf(row.name)];
    return (
      labOf(row.maker) === labOf(name) || (within(said.words, listed.words) && within(said.versions, listed.versions))
    );
  };
  return rows.filter(
    (row) => (!only || row.open === (only === "open")) && (!kin || isOf(kin, row)) && !(except && isOf(except, row)),
  );
}

/** The highest place that a row's margin allows it among these rows. */
export const bestPlace = (own: Row, rows: Row[]): number => 1 + rows.filter((row) => !couldTop(own, row)).length;

/** A lab stands where its best row does, but "Acme has #3" may be said of any. */
function partiesOfLab({ rows }: Board, spelling: string): Party[] {
  const own = /\d/.test(spelling) ? [] : rows.filter(({ maker }) => maker && labOf(maker) === labOf(spelling));
  return own.map((row, index) => ({ ...plain(row), spelling, is: index === 0 ? "plain" : "possible", isLab: true }));
}

/** The rows that a name in a sentence may be, the likeliest first. */
export function partiesNamed(board: Board, spelling: string, quote: string, day: Day | null): Party[] {
  const isRuledOut =
    /\bwithout (?:high |extended )?(?:thinking|reasoning)/.test(quote) && !/\bwith (?:thinking|reasoning)/.test(quote);
  const spelled = rowsSpelled(board, spelling, day).filter(({ variant }) => !variant || !isRuledOut);
  if (spelled.length === 0 && !spelling.includes(" ")) return partiesOfLab(board, spelling);
  const asked = spelled.filter(({ variant }) => variant && mentions(quote, variant));
  const [first] = spelled;
  const lead = quote.slice(0, Math.max(0, quote.indexOf(spelling)));
  return [...asked, ...spelled.filter((each) => !asked.includes(each))].map((each): Party => {
    const { row, loose } = each;
    const variant = asked.includes(each) ? null : each.variant;
    const isUnnumbered = partsOf(spelling).versions.length > 0 && partsOf(row.name).versions.length === 0 && loose;
    const isElder =
      (isUnnumbered && !isFresh(row, day)) ||
      (each !== first && !isFresh(row, day) && (first!.exact || (isFresh(first!.row, day) && each.stamp !== null)));
    const isOutdated = UPDATED.test(lead) && (ageOf(row, day) ?? 0) > FRESH_DAYS;
    const isOtherBuild =
      NOT_LISTED.test(quote.split("; ").find((clause) => clause.includes(spelling)) ?? quote) ||
      (OTHER_BUILD.test(lead) && !/exp|early/i.test(row.name));
    const doubt = loose || isOutdated || isOtherBuild ? `“${spelling}” may mean a model that is not listed` : null;
    return {
      row,
      spelling,
      is: each.vague ? "possible" : variant ? "variant" : isElder && !asked.includes(each) ? "possible" : "plain",
      variant,
      doubt,
    };
  });
}

/** For a place among labs: the best row of the lab that is named, or that made the model that is. */
export function labNamed(labs: Row[], board: Board, spelling: string): Party[] {
  const makers = [spelling, rowsSpelled(board, spelling)[0]?.row.maker].map(labOf);
  return labs.filter(({ maker }) => makers.includes(labOf(maker))).map((row) => ({ ...plain(row), isLab: true }));
}

/** A rival with several dated rows is the one that is news, else the strongest. */
function rivalsNamed(board: Board, spelling: string, day: Day | null): Party[] {
  const startsSo = ({ name }: Row): boolean => keyOf(name).startsWith(keyOf(spelling));
  const spelled = rowsSpelled(board, spelling, day).filter(({ variant }) => !variant);
  // "GPT-4o" is `GPT-4o-2024-05-13` before it is `ChatGPT-4o-latest`.
  const literal = spelled.some(({ row }) => startsSo(row)) ? board.rows.filter(startsSo) : board.rows;
  const likely = partiesNamed({ ...board, rows: literal }, spelling, "", day);
  const strongest = (a: Party, b: Party): number =>
    Number(a.is !== "plain") - Number(b.is !== "plain") ||
    (spelled[0]?.exact || isFresh(likely[0]!.row, day) ? 0 : b.row.rating - a.row.rating);
  const rest = partiesNamed(board, spelling, "", day).filter(({ row }) => !literal.includes(row));
  return [...likely.toSorted(strongest), ...rest];
}

const plain = (row: Row): Party => ({ row, is: "plain", variant: null, doubt: null });
const familyOf = ({ name }: Row): string | undefined => partsOf(name).words[0];

/** The subject's own earlier rows: of the month or date given, else its last checkpoint or version, else any. */
function earlierThan(
  subject: Row,
  stamp: (Described & { is: "earlier" })["stamp"],
  board: Board,
  day: Day | null,
): Party[] {
  const own = partsOf(subject.name);
  const kin = (parts: typeof own): Row[] =>
    rowsSpelled(board, spell(parts), day).flatMap(({ row }) => (row === subject ? [] : row));
  if (stamp)
    return kin({ ...own, suffixes: [], stamp })
      .filter(({ name }) => partsOf(name).stamp)
      .map(plain);
  const age = ({ name }: Row): [number, number] => {
    const { versions, stamp } = partsOf(name);
    return [Number.parseFloat(versions[0] ?? "0"), recency(stamp, day)];
  };
  const later = (a: Row, b: Row): number => age(a)[0] - age(b)[0] || age(a)[1] - age(b)[1];
  const isKin = (row: Row): boolean => partsOf(row.name).words.join() === own.words.join();
  const undated = own.stamp === null;
  const older = board.rows
    .filter(
      (row) =>
        row !== subject &&
        isKin(row) &&
        (later(row, subject) < 0 || (undated && age(row)[0] === age(subject)[0] && age(row)[1] > 0)),
    )
    .sort((a, b) => later(b, a));
  const isAlike = (row: Row): boolean => partsOf(row.name).modes.join() === own.modes.join();
  const last = older.find((row) => isAlike(row) && age(row)[0] === age(older[0]!)[0]) ?? older[0];
  return older.map((row) => ({ ...plain(row), is: row === last ? "plain" : "variant" }));
}

/** The rows that a description of a rival may be. */
function partiesDescribed(board: Board, described: Described, subject: Row, day: Day | null): Party[] {
  if (described.is === "earlier") return earlierThan(subject, described.stamp, board, day);
  if (described.is === "best") {
    // "Every other model" leaves out its own variants.
    const [best] = rowsOfGroup(board, described.group).filter((row) => modelOf(row) !== modelOf(subject));
    return best ? [plain(best)] : [];
  }
  const unsure = (party: Party): Party => ({ ...party, doubt: "the post does not name the rival" });
  if (described.is === "named") return rivalsNamed(board, described.spelling, day).map(unsure);
  const below = board.rows.filter((row) => row !== subject && row.rating <= subject.rating);
  if (described.is === "placed") {
    const row = board.excerpt ? undefined : board.rows[described.place - 1];
    // "30 ahead of the former #1"
    if (!row || row === subject) return below.slice(0, 1).map(plain).map(unsure);
    return [described.guessed ? unsure(plain(row)) : plain(row)];
  }
  const { exceptMaker, open } = described;
  const isSameMaker = (row: Row): boolean =>
    row.maker && subject.maker ? row.maker === subject.maker : familyOf(row) === familyOf(subject);
  const isExcepted = (row: Row): boolean => isSameMaker(row) || keyOf(row.maker ?? "").startsWith(keyOf(exceptMaker!));
  const field = below.filter((row) => (!open || row.open) && !(exceptMaker && isExcepted(row)));
  // "The next best" often passes over the subject's own variants.
  const rivals = new Set([field[0], field.find((row) => !isSameMaker(row))]);
  return [...rivals].flatMap((row, index) => (row ? { ...plain(row), is: index === 0 ? "plain" : "variant" } : []));
}

/** For a gap to a rival that the words did not give: the one model of the passage or the family that is just so far off. */
function rivalsShown(
  { claim, mayBeRivals = [], unsigned }: Statement,
  board: Board,
  own: Row,
  day: Day | null,
): Party[] {
  if (mayBeRivals.length === 0 || claim.hedge) return [];
  const line = ({ name }: Row): string => [partsOf(name).words[0], partsOf(name).versions[0]].join();
  const named = mayBeRivals.flatMap((name) => rivalsNamed(board, name, day).map(({ row }) => row));
  const isSoFar = ({ rating }: Row): boolean => {
    const lead = Math.round(own.rating) - Math.round(rating);
    return unsigned ? Math.abs(lead) === Math.abs(claim.value!) : lead === claim.value;
  };
  const rows = board.rows.filter((row) => isSoFar(row) && (named.includes(row) || line(row) === line(own)));
  return rows.length === 1 ? rows.map(plain) : [];
}

/** The rows that the other side of a statement may be, where `name` is read as the row `own`. */
export function rivalsOf(statement: Statement, name: string, own: Row, board: Board, day: Day | null): Party[] {
  const { claim, described, subjectIsBehind } = statement;
  const other = subjectIsBehind ? claim.subject : claim.rival;
  const [version] = other === null ? [] : partsOf(other).versions;
  // In "the previous Rook 5" the name adds nothing to the description.
  const isVague =
    other === null ||
    described?.is === "best" ||
    (described?.is === "earlier" &&
      (described.stamp || version === undefined || version === partsOf(name).versions[0]));
  const meant = described && isVague ? partiesDescribed(board, described, own, day) : [];
  if (meant.length > 0) return meant;
  if (other === null) return rivalsShown(statement, board, own, day);
  return rivalsNamed(board, other, day).filter(({ row }) => row !== own);
}
