import * as v from "valibot";
import { cached } from "../base/collections.ts";
import type { Board, Row } from "../boards/board.ts";
import type { Question } from "../notebook/evidence.ts";
import type { Profile } from "../profiles/profile.ts";
import type { PreviousEdition } from "../report/changes.ts";
import type { Results } from "../report/results.ts";
import type { Reading } from "../snapshots/reading.ts";
import { editionNameSchema, hashSchema, parseStored, plainNameSchema } from "./stored-json.ts";

export const EVIDENCE_FILE = "evidence.json";
export const EVIDENCE_VERSION = 2;

/** What was asked of some bodies, and the answer or why there is none. */
export interface RecordedAnswer {
  url: string;
  bodies: string[];
  /** The Content-Type that they came with. Format 1 did not tell readings apart by it. */
  type?: string | null | undefined;
  transcribed: boolean;
  question: Question;
  answer?: unknown;
  unusable?: string;
}

/** Everything that an edition was made from, and what came of it. docs/formats.md describes it. */
export interface EvidenceFile {
  version: 1 | typeof EVIDENCE_VERSION;
  /** The release of elo-audit that wrote it. */
  tool: string;
  /** The fingerprint of the code that worded it. Null in format 1, like `drawn` and `cited`. */
  build: string | null;
  edition: string;
  title: string;
  description: string;
  audit: { name: string; text: string };
  /** The SHA-256 of each other file of the edition. */
  files: Record<string, string>;
  results: Results;
  /** A hash of the figures that the report takes from its sources, whenever they were read. */
  drawn: string | null;
  /** The ids of the readings that a figure or a quote rests on. */
  cited: string[] | null;
  previous: PreviousEdition | null;
  profiles: Profile[];
  readings: Reading[];
  answers: RecordedAnswer[];
}

const list = v.array(v.looseObject({}));
const verdict = v.picklist(["holds", "caveat", "fails", "unknown"]);
const results = v.looseObject({
  values: v.looseObject({}),
  figures: v.array(v.looseObject({ key: v.string(), label: v.string(), shown: v.string() })),
  claims: v.array(v.looseObject({ id: v.string(), title: v.string(), verdict, now: verdict })),
  quotes: list,
  boards: v.looseObject({}),
});

const answer = v.pipe(
  v.unknown(),
  v.check((given) => {
    const board = boardIn({ answer: given }) as PackedRows | undefined;
    return (
      !board || (Array.isArray(board.rows) && (!board.fields || [board.fields, ...board.rows].every(Array.isArray)))
    );
  }),
);

const SHAPE = v.looseObject({
  version: v.picklist([1, EVIDENCE_VERSION]),
  tool: v.string(),
  build: v.nullable(v.string()),
  edition: editionNameSchema,
  title: v.string(),
  description: v.string(),
  audit: v.object({ name: plainNameSchema, text: v.string() }),
  files: v.record(plainNameSchema, hashSchema),
  results,
  drawn: v.nullable(v.string()),
  cited: v.nullable(v.array(v.string())),
  previous: v.nullable(v.object({ edition: editionNameSchema, results })),
  profiles: list,
  readings: v.array(
    v.looseObject({ id: plainNameSchema, url: v.string(), parts: v.array(v.looseObject({ sha256: hashSchema })) }),
  ),
  answers: v.array(
    v.looseObject({
      url: v.string(),
      bodies: v.array(hashSchema),
      question: v.array(v.unknown()),
      answer: v.optional(answer),
    }),
  ),
});

function upgrade({ findings, ...rest }: { findings: unknown }): unknown {
  return { ...rest, build: null, drawn: null, cited: null, answers: findings };
}

export function parseEvidence(text: string, path: string): EvidenceFile {
  const evidence = parseStored<EvidenceFile>(text, path, EVIDENCE_VERSION, SHAPE, upgrade);
  for (const board of evidence.answers.map(boardIn)) if ((board as PackedRows | undefined)?.fields) unpack(board!);
  return evidence;
}

export function boardIn({ answer }: Pick<RecordedAnswer, "answer">): Board | undefined {
  return (answer as { board?: Board } | null | undefined)?.board;
}

/** A board's rows are most of the file. Each is stored as the values of the `fields` that all have, and then any others. */
interface PackedRows {
  fields?: string[];
  rows: unknown[];
}

function packed({ rows }: Board): PackedRows {
  const fields = (Object.keys(rows[0] ?? {}) as (keyof Row)[]).filter((field) =>
    rows.every((row) => row[field] !== undefined),
  );
  const pack = (row: Row): unknown[] => {
    const values = fields.map((field) => row[field]);
    const others = Object.entries(row).filter(([field]) => !fields.includes(field as keyof Row));
    return others.length > 0 ? [...values, Object.fromEntries(others)] : values;
  };
  return { fields, rows: rows.map(pack) };
}

function unpack(board: PackedRows): void {
  const fields = board.fields!;
  delete board.fields;
  board.rows = (board.rows as unknown[][]).map((values) => {
    const row: Record<string, unknown> = {};
    for (const [index, field] of fields.entries()) row[field] = values[index];
    return Object.assign(row, values[fields.length]);
  });
}

/** The readings that a figure or a quote rests on. Format 1 does not say, so there it is all that gave an answer. */
export function citedReadings({ cited, readings, answers }: EvidenceFile): Reading[] {
  const answered = new Set(answers.flatMap(({ bodies, unusable }) => (unusable ? [] : bodies)));
  return readings.filter(({ id, parts }) => (cited ? cited.includes(id) : answered.has(parts[0]?.sha256 ?? "")));
}

/** Many audits may record one large board. */
const serialised = new WeakMap<Board, string>();

function answerLine({ answer, ...asked }: RecordedAnswer): string {
  const board = boardIn({ answer });
  if (!board) return JSON.stringify({ ...asked, answer });
  const serialise = (): string => JSON.stringify({ ...(answer as object), board: { ...board, ...packed(board) } });
  return `${JSON.stringify(asked).slice(0, -1)},"answer":${cached(serialised, board, serialise)}}`;
}

/** One reading or answer a line, which keeps a board's rows out of the way of a reader of the file. */
export function evidenceText({ readings, answers, ...rest }: EvidenceFile): string {
  const field = (name: string, lines: string[]): string => `  "${name}": [${lines.map((line) => `\n    ${line}`)}\n  ]`;
  const records = readings.map((reading) => JSON.stringify(reading));
  const head = JSON.stringify(rest, null, 2).slice(0, -2);
  return `${head},\n${field("readings", records)},\n${field("answers", answers.map(answerLine))}\n}\n`;
}
