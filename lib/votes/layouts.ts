import { option } from "../base/errors.ts";
import { listOf } from "../base/format.ts";
import type { Outcomes } from "../ratings/ties.ts";
import { type Cells, isMissing, textOf } from "./cells.ts";
import { keyOf } from "./column-finder.ts";
import { type Fields, RESULT, WINNER } from "./fields.ts";
import { type LabelContext, usualMeaning } from "./labels.ts";
import { CONDITIONS, type FitOptions, MEANINGS, type Meaning, VOTE_FIELDS, type VoteField } from "./options.ts";
import { RowFault, shown } from "./sheet.ts";

export interface LayoutContext {
  fields: Fields;
  cells: Cells;
  /** The file's first rows. */
  sample: unknown[][];
  labels: NonNullable<FitOptions["labels"]>;
  /** Told of each winner label, the first time that it is met. */
  onLabel: (label: string, meaning: Meaning) => void;
}

/** Writes a row's votes into `outcomes`. False if the row has no result, such as a match not yet played. */
export type OutcomeReader = (row: unknown[], outcomes: Outcomes) => boolean;

/** One way in which a file can say who won. */
export interface Layout {
  name: string;
  /** The first two are the players. */
  needs: [VoteField, VoteField, ...VoteField[]];
  uses: VoteField[];
  applies?: (fields: Fields, columns: string[]) => boolean;
  reader: (context: LayoutContext) => OutcomeReader;
}

function takeNoCount(): string {
  return `take no column as the count, with ${option("columns", '--column "count="')}`;
}

/** Reads rows that give one result, which a count may repeat. */
function repeated({ fields, cells, sample }: LayoutContext, meaningOf: (row: unknown[]) => Meaning): OutcomeReader {
  const [count] = fields.count;
  const numbersRows =
    count !== undefined &&
    sample.length > 4 &&
    sample.every((row, index) => Number(row[count]) - Number(sample[0]![count]) === index);
  return (row, outcomes) => {
    if (numbersRows)
      throw cells.fault(row, count, `looks like a row number, not a count. To ignore it, ${takeNoCount()}`);
    const meaning = meaningOf(row);
    const votes = count === undefined ? 1 : cells.count(row, count);
    outcomes.wins = meaning === "a" ? votes : 0;
    outcomes.ties = meaning === "tie" ? votes : 0;
    outcomes.losses = meaning === "b" ? votes : 0;
    return meaning !== "skip";
  };
}

function byWinner(context: LayoutContext): OutcomeReader {
  const { fields, cells, sample, labels, onLabel } = context;
  const [a, b, winner] = [fields.a[0]!, fields.b[0]!, fields.winner[0]!];
  const { columns } = cells;
  const written = sample.map((row) => textOf(row[winner]).toLowerCase());
  const usage: LabelContext = {
    sides: [columns[a]!, columns[b]!],
    forFirst: RESULT.test(keyOf(columns[winner]!)),
    seen: new Set(written),
  };
  const chosen = new Map(Object.entries(labels).map(([label, meaning]) => [label.trim().toLowerCase(), meaning]));
  const nameIn = (row: unknown[]): Meaning | undefined => {
    const name = textOf(row[winner]);
    return name === textOf(row[a]) ? "a" : name === textOf(row[b]) ? "b" : undefined;
  };
  const isSide = (meaning: Meaning | undefined): boolean => meaning === "a" || meaning === "b";
  // Players may be called A and B, or 1 and 2, so a file gives either names or sides, and never both.
  const named = sample.filter(nameIn).length;
  const sides = new Set([...usage.seen].filter((label) => isSide(usualMeaning(label, usage))));
  const sided = written.filter((label) => sides.has(label)).length;
  const byName = named > 0 && named >= sided;

  const known = new Map<unknown, Meaning>();
  const learn = (cell: unknown): Meaning => {
    const usual = usualMeaning(cell, usage);
    const meaning = chosen.get(textOf(cell).toLowerCase()) ?? (byName && isSide(usual) ? undefined : usual);
    if (!meaning) {
      const fault = byName ? "is neither of this row's players" : "is not a known label";
      const fix = `${option("labels", `--label ${shown(`${textOf(cell)}=MEANING`)}`)}. It can mean ${listOf(MEANINGS, "or")}`;
      throw new RowFault(`the winner ${shown(cell)} ${fault}. Correct it, or say what it means with ${fix}.`);
    }
    known.set(cell, meaning);
    onLabel(textOf(cell), meaning);
    return meaning;
  };
  return repeated(context, (row) => (byName && nameIn(row)) || (known.get(row[winner]) ?? learn(row[winner])));
}

function byScores({ fields, cells }: LayoutContext): OutcomeReader {
  const [first, second] = [fields.score_a[0]!, fields.score_b[0]!];
  return (row, outcomes) => {
    const [own, rival] = [cells.number(row, first), cells.number(row, second)];
    if (own === null && rival === null) return false;
    if (own === null || rival === null) throw new RowFault("only one side has a score. Give both, or neither.");
    outcomes.wins = Number(own > rival);
    outcomes.ties = Number(own === rival);
    outcomes.losses = Number(own < rival);
    return true;
  };
}

function byCounts({ fields, cells, sample }: LayoutContext): OutcomeReader {
  const [[wins], [losses], [total]] = [fields.wins_a, fields.wins_b, fields.count];
  const given = [...fields.wins_a, ...fields.wins_b, ...fields.ties];
  const oneVoteARow = sample.every((row) => given.every((column) => !(Number(row[column]) > 1)));
  const mayHideTies = oneVoteARow && fields.ties.length === 0 && total === undefined;
  return (row, outcomes) => {
    if (given.every((column) => isMissing(row[column]))) return false;
    outcomes.wins = cells.count(row, wins!);
    outcomes.losses = losses === undefined ? 0 : cells.count(row, losses);
    outcomes.ties = 0;
    for (const column of fields.ties) outcomes.ties += isMissing(row[column]) ? 0 : cells.count(row, column);
    const votes = outcomes.wins + outcomes.ties + outcomes.losses;
    if (votes === 0 && mayHideTies)
      throw new RowFault("neither side won. Add a column for ties, or remove the row if it has no result.");
    const rest = total === undefined ? 0 : cells.count(row, total) - votes;
    if (rest < 0 || (rest > 0 && losses !== undefined && fields.ties.length > 0))
      throw cells.fault(
        row,
        total!,
        `is not the sum of the wins, losses and ties. If it is no total, ${takeNoCount()}`,
      );
    outcomes[losses === undefined ? "losses" : "ties"] += rest;
    return true;
  };
}

function byOrder(context: LayoutContext): OutcomeReader {
  const { fields, cells } = context;
  return repeated(context, (row) => (fields.ties.some((column) => cells.flag(row, column)) ? "tie" : "a"));
}

const WINNERS: Layout = { name: "winner", needs: ["a", "b", "winner"], uses: ["count"], reader: byWinner };

/** The first that fits is taken. */
const LAYOUTS: Layout[] = [
  {
    ...WINNERS,
    applies: ({ winner }, columns) => WINNER.some((pattern) => pattern.test(keyOf(columns[winner[0]!]!))),
  },
  { name: "counts", needs: ["a", "b", "wins_a", "wins_b"], uses: ["ties", "count"], reader: byCounts },
  { name: "scores", needs: ["a", "b", "score_a", "score_b"], uses: [], reader: byScores },
  WINNERS,
  { name: "counts", needs: ["a", "b", "wins_a", "count"], uses: ["ties"], reader: byCounts },
  { name: "winner and loser", needs: ["winner", "loser"], uses: ["ties", "count"], reader: byOrder },
];

/** The layout that the columns fit and that takes in every field that the user chose. */
export function layoutOf(fields: Fields, columns: string[], chosen: FitOptions["columns"] = {}): Layout | undefined {
  const required = VOTE_FIELDS.filter((field) => chosen[field] && !CONDITIONS.includes(field));
  return LAYOUTS.find(
    ({ needs, uses, applies }) =>
      needs.every((field) => fields[field].length > 0) &&
      required.every((field) => [...needs, ...uses].includes(field)) &&
      (applies?.(fields, columns) ?? true),
  );
}
