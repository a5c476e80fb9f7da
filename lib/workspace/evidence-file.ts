import * as v from "valibot";
import type { Question } from "../notebook/evidence.ts";
import type { Profile } from "../profiles/profile.ts";
import type { PreviousEdition } from "../report/changes.ts";
import type { Results } from "../report/results.ts";
import type { Reading } from "../snapshots/reading.ts";
import { editionNameSchema, hashSchema, parseStored, plainNameSchema } from "./stored-json.ts";

export const EVIDENCE_FILE = "evidence.json";
export const EVIDENCE_VERSION = 1;

/** What was asked of some bodies, and the answer or why there is none. */
export interface RecordedAnswer {
  url: string;
  bodies: string[];
  transcribed: boolean;
  question: Question;
  answer?: unknown;
  unusable?: string;
}

/** Everything that an edition was made from, and what came of it. docs/formats.md describes it. */
export interface EvidenceFile {
  version: typeof EVIDENCE_VERSION;
  /** The version of elo-audit that wrote it. */
  tool: string;
  edition: string;
  title: string;
  description: string;
  audit: { name: string; text: string };
  /** The SHA-256 of each other file of the edition. */
  files: Record<string, string>;
  results: Results;
  previous: PreviousEdition | null;
  profiles: Profile[];
  readings: Reading[];
  findings: RecordedAnswer[];
}

const list = v.array(v.looseObject({}));
const results = v.looseObject({
  values: v.looseObject({}),
  figures: list,
  claims: list,
  quotes: list,
  boards: v.looseObject({}),
});

const SHAPE = v.looseObject({
  version: v.literal(EVIDENCE_VERSION),
  tool: v.string(),
  edition: editionNameSchema,
  title: v.string(),
  description: v.string(),
  audit: v.object({ name: plainNameSchema, text: v.string() }),
  files: v.record(plainNameSchema, hashSchema),
  results,
  previous: v.nullable(v.object({ edition: editionNameSchema, results })),
  profiles: list,
  readings: v.array(
    v.looseObject({
      id: plainNameSchema,
      url: v.string(),
      parts: v.array(v.looseObject({ sha256: hashSchema })),
    }),
  ),
  findings: v.array(v.looseObject({ url: v.string(), bodies: v.array(hashSchema), question: v.array(v.unknown()) })),
});

export function parseEvidence(text: string, path: string): EvidenceFile {
  return parseStored(text, path, EVIDENCE_VERSION, SHAPE);
}

const serialised = new WeakMap<object, string>();

/** Many audits may record one large board. */
function answerText(answer: unknown): string {
  const board = (answer as { board?: object } | null)?.board;
  if (!board) return JSON.stringify(answer);
  if (!serialised.has(board)) serialised.set(board, JSON.stringify(answer));
  return serialised.get(board)!;
}

function findingText({ answer, ...asked }: RecordedAnswer): string {
  const text = JSON.stringify(asked);
  return answer === undefined ? text : `${text.slice(0, -1)},"answer":${answerText(answer)}}`;
}

/** One finding a line, which keeps a board's rows out of the way of a reader of the file. */
export function evidenceText({ findings, ...rest }: EvidenceFile): string {
  const lines = findings.map((finding) => `\n    ${findingText(finding)}`);
  return `${JSON.stringify(rest, null, 2).slice(0, -2)},\n  "findings": [${lines.join(",")}\n  ]\n}\n`;
}
