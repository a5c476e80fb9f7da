import { oncePer } from "../base/collections.ts";
import type { PageText } from "./page.ts";

/** Each sign is generous: a report prints an absence as "not found in the text", which must not be wrong. */
const SIGNS = {
  interval:
    /±|\+\s?\/?\s?[-−]\s?\d|\+\d+(?:\.\d+)?\s?\/\s?[-−]\d|\bCIs?\b|\bintervals?\b|\berror (?:bar|margin|bound)|\bmargins? of error|\bstandard (?:error|deviation)|\buncertaint|\bstatistically|\d ?% confiden|\bp ?[<=] ?0?\.\d|\d ?[([][-+−]?\d[\d,.]* ?(?:[-–,]|to) ?[-+−]?\d/i,
  votes:
    /(?:\d[km]?\+?|\b(?:hundred|thousand|million|dozen)s?)[ -](?:\S{1,30} ){0,4}(?:votes?|battles?|comparisons?|games?|match(?:es|ups?)?|samples?|judge?ments?|pairs?|ratings|appearances|duels?|preferences)\b|\b(?:votes|battles|games|samples|appearances|n) ?[:=|] ?\d|\| ?(?:votes|battles|games|samples|appearances)\b|\b(?:vote count|sample size)/i,
  voters:
    /\b(?:voters?|raters?|annotators?|evaluators?|judges?|labell?ers?|participants?|panel(?:l?ists?)?|crowd-?\w*|testers?|reviewers?|respondents?|self-?play)\b|\b(?:users?|humans?|people|experts?|visitors?|listeners?|viewers?|community)\b[^.]{0,60}\b(?:vot|prefer|judg|pick|cho[os]|rat(?:e|ing)|favou?r|evaluat)|\b(?:vot|prefer|judg|pick|chosen|rated|cast)[^.]{0,60}\b(?:by|from) [^.]{0,40}\b(?:users|humans|people|experts|visitors|listeners|viewers|community)\b/i,
  ties: /\b(?:ties?|tied|draws?|drawn|both (?:are )?bad|no preference|equally good|ptnml)\b|\bW ?[/-] ?[DLT] ?[/-] ?[DL]\b/i,
  method:
    /\b(?:bradley|terry|methodolog\w*|maximum[- ]likelihood|MLE|bootstrap\w*|k[- ]factor|glicko|trueskill|bayeselo|ordo|SPRT|logistic|online elo|elo (?:rating )?(?:system|update|formula|algorithm|method)|(?:ratings?|scores?|elo) (?:is|are|was|were) (?:comput|calculat|fit|estimat|deriv)\w*)\b/i,
} as const;

/** Whether a text mentions each thing that a reader needs to weigh a rating. */
export type Disclosures = Record<keyof typeof SIGNS, boolean>;

/** Many audits may share one post. */
export const disclosuresIn = oncePer(({ blocks }: PageText): Disclosures => {
  const found = Object.entries(SIGNS).map(([topic, sign]) => [topic, blocks.some(({ text }) => sign.test(text))]);
  return Object.fromEntries(found);
});
