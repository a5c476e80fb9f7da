import type { Case } from "../case.ts";
import type { Check } from "../verdict.ts";
import { clearGap } from "./clear-gap.ts";
import { whoWasCounted } from "./counted.ts";
import { expectation } from "./expectation.ts";
import { nearestFigure, otherPool } from "./figures.ts";
import { noIntervals } from "./no-intervals.ts";
import type { Note } from "./note.ts";
import { preliminary } from "./preliminary.ts";
import { rankRule } from "./rank-rule.ts";
import { runnerUp } from "./runner-up.ts";
import { similarNames } from "./similar-names.ts";
import { votesToShow } from "./votes-to-show.ts";

const NOTES: Record<string, Note> = {
  "nearest-figure": nearestFigure,
  "other-pool": otherPool,
  counted: whoWasCounted,
  "clear-of-noise": clearGap,
  "no-intervals": noIntervals,
  "expected-score": expectation,
  "votes-needed": votesToShow,
  "runner-up": runnerUp,
  "similar-names": similarNames,
  preliminary,
  "rank-rule": rankRule,
};

export function notesOn(inHand: Case): Check[] {
  return Object.entries(NOTES).flatMap(([name, note]) =>
    note(inHand).map(({ sentence, steps = [] }): Check => ({ name, outcome: "note", sentence, steps })),
  );
}
