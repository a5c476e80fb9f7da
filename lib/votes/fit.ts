import { isObject } from "../base/json.ts";
import type { Board } from "../boards/board.ts";
import type { CalibrationBand, Estimate } from "../ratings/bradley-terry/diagnostics.ts";
import type { Outcomes } from "../ratings/ties.ts";
import type { Page } from "../text/page.ts";
import { assemble } from "./assemble.ts";
import { Intake, type VoteMapping } from "./intake.ts";
import type { FitOptions } from "./options.ts";
import { readVotes, streamsOf, type VoteStream } from "./readers/read.ts";
import { recordSheet } from "./readers/records.ts";
import { faultAt } from "./sheet.ts";

/** What a covariate adds to the first side's chances, with its 95% interval, on both scales. */
export interface Effect {
  logOdds: Estimate;
  elo: Estimate;
}

export interface Diagnostics {
  /** The votes that were fitted: those between two rated players. */
  votes: number;
  tieRate: number;
  /** The mean score of the side named first or at home. Null if the file's order means nothing. */
  firstPositionScore: Estimate | null;
  /** Null unless one was fitted. */
  advantage: Effect | null;
  /** Each for one standard deviation of the control's contrast. */
  controls: (Effect & { name: string })[];
  calibration: CalibrationBand[];
  /** Null unless the votes were clustered. */
  clusters: number | null;
}

export interface Fit {
  /** A bootstrap may leave an end of a row's interval open: it is then null. */
  board: Board;
  unrated: { name: string; reason: string }[];
  /** How the ratings and intervals were made, in plain sentences. */
  method: string;
  /** Plain sentences on what a reader should not overlook. */
  warnings: string[];
  mapping: VoteMapping;
  diagnostics: Diagnostics;
  /** Classic online Elo, in the board's order, if it was asked for. */
  online: { k: number; shuffles: number; rows: { name: string; rating: number; low: number; high: number }[] } | null;
  /** The subject's record against the rival, rated or not. An unknown name is an error. */
  headToHead(subject: string, rival: string): Outcomes;
}

/** Told what is being done, and how much of that is done if it can be known, from 0 to 1. */
export type OnProgress = (stage: string, share?: number) => void;

/** Bradley-Terry ratings from CSV, TSV, JSON, JSON Lines, Parquet or PGN, gzipped or not. */
export async function fitVotes(
  input: Page | VoteStream,
  options: FitOptions = {},
  onProgress?: OnProgress,
): Promise<Fit> {
  const intake = new Intake(input.label, options);
  for (const stream of "bodies" in input ? streamsOf(input) : [input]) await readVotes(stream, intake);
  return assemble(intake, onProgress);
}

/** The same from records that a program holds, such as `{ a, b, winner }`. Their fields are named as a file's columns are. */
export function fitRecords(votes: Iterable<object>, options: FitOptions = {}, onProgress?: OnProgress): Fit {
  const intake = new Intake("votes", options);
  const where = (place: number): string => `vote ${place}`;
  const records = recordSheet(intake, { where });
  let place = 0;
  for (const vote of votes) {
    if (!isObject(vote)) throw faultAt(where(place + 1), "each vote must be an object with named fields.");
    records.take(vote, ++place);
  }
  records.close();
  return assemble(intake, onProgress);
}
