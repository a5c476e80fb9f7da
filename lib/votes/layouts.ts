import { option } from "../base/errors.ts";
import { listOf } from "../base/format.ts";
import type { Outcomes } from "../ratings/ties.ts";
import { textOf } from "./cells.ts";
import { type Fields, RESULT, WINNER } from "./fields.ts";
import { keyOf } from "./header.ts";
import { usualMeaning } from "./labels.ts";
import { CONDITIONS, type FitOptions, MEANINGS, type Meaning, VOTE_FIELDS, type VoteField } from "./options.ts";
import { RowFault, shown } from "./sheet.ts";

interface LayoutContext {
  fields: Fields;
  /** The file's first rows. */
  sample: unknown[][];
  labels: NonNullable<FitOptions["labels"]>;
  /** Told of each winner label, the first time that it is met. */
  onLabel: (label: string, meaning: Meaning) => void;
}

/** Writes a row's votes into `outcomes`. False if the row has no result, such as a match not yet played. */
type OutcomeReader = (row: unknown[], outcomes: Outcomes) => boolean;

/** One way in which a file can say who won. */
export interface Layout {
  name: string;
  /** The first two are the players. */
  needs: [VoteField, VoteField, ...VoteField[]];
  uses: VoteField[];
  applies?: (fields: Fields) => boolean;
  reader: (context: LayoutContext) => OutcomeReader;
}

function takeNoCount(): string {
  return `take no column as the count, with ${option("columns", '--column "count="')}`;
}

/** Reads rows that give one result, which a count may repeat. */
function repeated({ fields, sample }: LayoutContext, meaningOf: (row: unknown[]) => Meaning): OutcomeReader {
  const [count] = fields.count;
  const counts = count ? sample.map((row) => Number(row[count.place])) : [];
  const numbersRows = counts.length > 4 && counts.every((votes, index) => votes - counts[0]! === index);
  return (row, outcomes) => {
    if (numbersRows) throw count!.fault(row, `looks like a row number, not a count. To ignore it, ${takeNoCount()}`);
    const meaning = meaningOf(row);
    const votes = count?.count(row) ?? 1;
    outcomes.wins = meaning === "a" ? votes : 0;
    outcomes.ties = meaning === "tie" ? votes : 0;
    outcomes.losses = meaning === "b" ? votes : 0;
    return meaning !== "skip";
  };
}

function byWinner(context: LayoutContext): OutcomeReader {
  const { fields, sample, labels, onLabel } = context;
  const [a, b, winner] = [fields.a[0]!, fields.b[0]!, fields.winner[0]!];
  const written = sample.map((row) => winner.text(row).toLowerCase());
  const usage = { sides: [a.name, b.name], forFirst: RESULT.test(keyOf(winner.name)), seen: new Set(written) };
  const chosen = new Map(Object.entries(labels).map(([label, meaning]) => [label.trim().toLowerCase(), meaning]));
  const nameIn = (row: unknown[]): Meaning | undefined => {
    const name = winner.text(row);
    return name === a.text(row) ? "a" : name === b.text(row) ? "b" : undefined;
  };
  const isSide = (meaning: Meaning | undefined): boolean => meaning === "a" || meaning === "b";
  // Players may be called A and B, or 1 and 2, so a file gives either names or sides, and never both.
  const named = sample.filter(nameIn).length;
  const sides = new Set([...usage.seen].filter((label) => isSide(usualMeaning(label, usage))));
  const byName = named > 0 && named >= written.filter((label) => sides.has(label)).length;

  const known = new Map<unknown, Meaning>();
  const learn = (cell: unknown): Meaning => {
    const label = textOf(cell);
    const usual = usualMeaning(label.toLowerCase(), usage);
    const meaning = chosen.get(label.toLowerCase()) ?? (byName && isSide(usual) ? undefined : usual);
    if (!meaning) {
      const fault = byName ? "is neither of this row's players" : "is not a known label";
      const fix = `${option("labels", `--label ${shown(`${label}=MEANING`)}`)}. It can mean ${listOf(MEANINGS, "or")}`;
      throw new RowFault(`the winner ${shown(cell)} ${fault}. Correct it, or say what it means with ${fix}.`);
    }
    known.set(cell, meaning);
    onLabel(label, meaning);
    return meaning;
  };
  const { place } = winner;
  return repeated(context, (row) => (byName && nameIn(row)) || (known.get(row[place]) ?? learn(row[place])));
}

function byScores({ fields }: LayoutContext): OutcomeReader {
  const [first, second] = [fields.score_a[0]!, fields.score_b[0]!];
  return (row, outcomes) => {
    const [own, rival] = [first.number(row), second.number(row)];
    if (own === null && rival === null) return false;
    if (own === null || rival === null) throw new RowFault("only one side has a score. Give both, or neither.");
    outcomes.wins = Number(own > rival);
    outcomes.ties = Number(own === rival);
    outcomes.losses = Number(own < rival);
    return true;
  };
}

function byCounts({ fields, sample }: LayoutContext): OutcomeReader {
  const [[wins], [losses], [total]] = [fields.wins_a, fields.wins_b, fields.count];
  const given = [...fields.wins_a, ...fields.wins_b, ...fields.ties];
  const oneVoteARow = sample.every((row) => given.every(({ place }) => !(Number(row[place]) > 1)));
  const mayHideTies = oneVoteARow && fields.ties.length === 0 && !total;
  return (row, outcomes) => {
    if (given.every((column) => column.isMissing(row))) return false;
    outcomes.wins = wins!.count(row);
    outcomes.losses = losses?.count(row) ?? 0;
    outcomes.ties = 0;
    for (const ties of fields.ties) outcomes.ties += ties.isMissing(row) ? 0 : ties.count(row);
    const votes = outcomes.wins + outcomes.ties + outcomes.losses;
    if (votes === 0 && mayHideTies)
      throw new RowFault("neither side won. Add a column for ties, or remove the row if it has no result.");
    const rest = total ? total.count(row) - votes : 0;
    if (rest < 0 || (rest > 0 && losses && fields.ties.length > 0))
      throw total!.fault(row, `is not the sum of the wins, losses and ties. If it is no total, ${takeNoCount()}`);
    outcomes[losses ? "ties" : "losses"] += rest;
    return true;
  };
}

function byOrder(context: LayoutContext): OutcomeReader {
  return repeated(context, (row) => (context.fields.ties.some((tie) => tie.flag(row)) ? "tie" : "a"));
}

const WINNERS: Layout = { name: "winner", needs: ["a", "b", "winner"], uses: ["count"], reader: byWinner };

/** The first that fits is taken. */
const LAYOUTS: Layout[] = [
  { ...WINNERS, applies: ({ winner }) => WINNER.some((pattern) => pattern.test(keyOf(winner[0]!.name))) },
  { name: "counts", needs: ["a", "b", "wins_a", "wins_b"], uses: ["ties", "count"], reader: byCounts },
  { name: "scores", needs: ["a", "b", "score_a", "score_b"], uses: [], reader: byScores },
  WINNERS,
  { name: "counts", needs: ["a", "b", "wins_a", "count"], uses: ["ties"], reader: byCounts },
  { name: "winner and loser", needs: ["winner", "loser"], uses: ["ties", "count"], reader: byOrder },
];

/** The layout that the columns fit and that takes in every field that the user chose. */
export function layoutOf(fields: Fields, chosen: FitOptions["columns"] = {}): Layout | undefined {
  const required = VOTE_FIELDS.filter((field) => chosen[field]);
  return LAYOUTS.find(
    ({ needs, uses, applies }) =>
      needs.every((field) => fields[field].length > 0) &&
      required.every((field) => [...needs, ...uses, ...CONDITIONS].includes(field)) &&
      (applies?.(fields) ?? true),
  );
}
