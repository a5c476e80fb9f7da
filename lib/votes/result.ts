import type { Board } from "../boards/board.ts";
import type { CalibrationBand, Estimate } from "../ratings/bradley-terry/diagnostics.ts";
import type { OnlineRating } from "../ratings/bradley-terry/online.ts";
import type { Outcomes } from "../ratings/ties.ts";
import type { VoteMapping } from "./intake.ts";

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
  online: { k: number; shuffles: number; rows: (OnlineRating & { name: string })[] } | null;
  /** The subject's record against the rival, rated or not. An unknown name is an error. */
  headToHead(subject: string, rival: string): Outcomes;
}

/** Told what is being done, and how much of that is done if it can be known, from 0 to 1. */
export type OnProgress = (stage: string, share?: number) => void;
