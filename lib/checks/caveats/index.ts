import type { Case } from "../case.ts";
import { bestCase } from "./best-case.ts";
import type { Caveat, Objection } from "./caveat.ts";
import { narrowInterval } from "./narrow-interval.ts";
import { noise } from "./noise.ts";
import { otherSetting } from "./other-setting.ts";
import { otherVariant } from "./other-variant.ts";
import { reversal } from "./reversal.ts";
import { outOfScope, unsureScope } from "./scope.ts";
import { sharedRank } from "./shared-rank.ts";
import { unranked } from "./unranked.ts";

/** The first that applies goes into the verdict's reason. */
const CAVEATS: Record<string, Caveat> = {
  "other-variant": otherVariant,
  "other-setting": otherSetting,
  unranked,
  "out-of-scope": outOfScope,
  "unsure-scope": unsureScope,
  "shared-rank": sharedRank,
  noise,
  reversal,
  "narrow-interval": narrowInterval,
  "best-case": bestCase,
};

export function caveatsOf(inHand: Case): (Objection & { name: string })[] {
  return Object.entries(CAVEATS).flatMap(([name, caveat]) => {
    const objection = caveat(inHand);
    return objection ? [{ name, ...objection }] : [];
  });
}
