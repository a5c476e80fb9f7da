import * as v from "valibot";
import { EloAuditError } from "../base/errors.ts";
import { isObject } from "../base/json.ts";
import type { Page } from "../text/page.ts";
import { assemble } from "./assemble.ts";
import { Intake } from "./intake.ts";
import { ARENA_STYLE, type FitOptions, fitOptionsSchema } from "./options.ts";
import { chunksOf, slicesOf, type VoteStream } from "./readers/input.ts";
import { readVotes } from "./readers/read.ts";
import { Records } from "./readers/records.ts";
import type { Fit, OnProgress } from "./result.ts";
import { faultAt } from "./sheet.ts";

export type { VoteStream } from "./readers/input.ts";
export type { Diagnostics, Effect, Fit, OnProgress } from "./result.ts";

/** Options as typed, checked and in their plain form. */
export function parseFitOptions(written: unknown): FitOptions {
  const result = v.safeParse(fitOptionsSchema, written);
  if (result.success) return result.output;
  throw new EloAuditError(`${result.issues[0].message}.`, 2);
}

/** Checked, and with all that `arena` stands for. */
function inFull(written: FitOptions): FitOptions {
  const options = parseFitOptions(written);
  return options.arena ? { ...options, control: options.control ?? ARENA_STYLE, reweight: true } : options;
}

function streamsOf({ label, bodies, contentType }: Page): VoteStream[] {
  return bodies.map((body, index) => ({
    label: bodies.length > 1 ? `${label}, page ${index + 1}` : label,
    chunks: chunksOf(body),
    slices: slicesOf(body),
    contentType,
  }));
}

/** Bradley-Terry ratings from CSV, TSV, JSON, JSON Lines, Parquet or PGN, gzipped or not. */
export async function fitVotes(
  input: Page | VoteStream,
  options: FitOptions = {},
  onProgress: OnProgress = () => {},
): Promise<Fit> {
  const checked = inFull(options);
  const intake = new Intake(input.label, checked);
  for (const stream of "bodies" in input ? streamsOf(input) : [input]) await readVotes(stream, intake);
  return assemble(intake, checked, onProgress);
}

/** The same from records that a program holds, such as `{ a, b, winner }`. Their fields are named as a file's columns are. */
export function fitRecords(votes: Iterable<object>, options: FitOptions = {}, onProgress: OnProgress = () => {}): Fit {
  const checked = inFull(options);
  const intake = new Intake("votes", checked);
  const where = (place: number): string => `vote ${place}`;
  const records = new Records(intake, { where });
  let place = 0;
  for (const vote of votes) {
    if (!isObject(vote)) throw faultAt(where(place + 1), "each vote must be an object with named fields.");
    records.add(vote, ++place);
  }
  records.close();
  return assemble(intake, checked, onProgress);
}
