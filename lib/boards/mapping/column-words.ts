import { COLUMN_FIELDS, type ColumnField } from "../../profiles/profile.ts";

export type Field = ColumnField | "maker" | "licence" | "open" | "styleRank";

export const FIELDS: Field[] = [...new Set<Field>([...COLUMN_FIELDS, "maker", "licence", "open", "styleRank"])];

const whole = (...patterns: string[]): RegExp[] => patterns.map((pattern) => new RegExp(`^(?:${pattern})$`));

const RATING = "(?:arena |elo |rating )?(?:elo|rating|score)";
const CI =
  /(?:95 ?(?:%|pct|percent)? ?|\b)(?:ci|c i|conf(?:idence)?(?: int(?:erval)?)?|interval)s?(?: ?95(?: ?%| pct)?|\b)/;
const PLAYER = "model|player|engine|program|team|club|user|bot|agent|competitor|contestant|participant|system|llm|ai";

function intervalEnd(side: string, quantile: string): RegExp[] {
  const end = `(?:${side})(?: (?:bound|limit))?`;
  return whole(`(?:${RATING} )?(?:(?:ci |95 ?%? )?${end}(?: ?95 ?%?| ci)?|${quantile})`, `${end} ${RATING}`);
}

/** Words that make a rating column something else: a change, a peak, the opponents' mean, an interval's end. */
const NOT_THE_RATING =
  "change|chg|diff|difference|delta|gain|loss|gap|trend|peak|best|highest|lowest|max|min|prev|previous|old|last|start|" +
  "initial|before|opp|oppo|opponents?|perf|performance|rank|ranking|lower|upper|low|high|lb|ub|ci|error|err|" +
  "std|sd|se|stddev|deviation|variance|sigma|rd|plus|minus|count|date|updated|url|id|q\\d+|system|type|class|period";

/** For each field, the headings that mean it, the surest first. They are matched against `wordsOf(heading)`. */
export const COLUMN_WORDS: Record<Field, RegExp[]> = {
  name: whole(
    `(?:(?:${PLAYER}) )?display ?name`,
    `(?:${PLAYER}) ?name|name|full name`,
    `(?:${PLAYER})s?|handle|nickname|modell?e?o?|spieler|joueur|jugador|nom|nombre|模型|模型名称|名称`,
    `(?:${PLAYER}) (?:id|key|slug|version)|(?:\\w+ )(?:${PLAYER})|(?:${PLAYER}) (?:\\w+ )?(?:${PLAYER}|name)`,
    "federation|country|nation|entry|item|method|label|title|key|slug|id",
  ),
  id: whole(`(?:(?:${PLAYER}|fide) ?)?(?:id|uuid)`, "model key"),
  rating: [
    ...whole(
      "(?:arena )?elo(?: (?:rating|score|points))?|(?:rating|score) elo",
      `arena (?:score|rating)|rating|rtg|(?:bt|bradley terry) (?:score|rating)|(?:elo|rating) (?:value|mean|median)`,
    ),
    new RegExp(
      `^(?!.*(?:\\b(?:${NOT_THE_RATING})\\b|δ|^±|[±+%-]$))(?=.*\\b(?:elo|rating|glicko ?2?|trueskill|arena score)\\b)`,
    ),
    ...whole("score|分数|得分", "(?:total )?points|pts|mu"),
  ],
  low: intervalEnd("low|lower|lo|lb", "q ?0?25|p ?2 5|2 5 ?%"),
  high: intervalEnd("high|upper|hi|ub", "q ?975|p ?97 5|97 5 ?%"),
  interval: whole(
    `(?:${RATING} )?ci(?: (?:±|delta|half ?width|margin|elo))?|± ?ci`,
    `(?:${RATING} )?(?:±(?: ?95 ?%?)?|plus minus|error|err|error (?:bar|margin)s?|margin(?: of error)?|moe)`,
  ),
  plus: whole(`(?:${RATING} |ci |error )?(?:\\+|plus)`),
  minus: whole(`(?:${RATING} |ci |error )?(?:-|minus)`),
  votes: whole(
    ...["votes?", "appearances|samples?|battles?|comparisons", "games?|matches|match|played"].map(
      (noun) => `(?:(?:#|n|no|num|number|total)(?: of)? )?(?:${noun})(?: (?:count|played|total))?`,
    ),
    "n|gp|票数|投票数",
  ),
  rank: whole(
    "rank|rank ub|ranking|rang|排名",
    "(?:overall|arena|elo|final|world) (?:rank|ranking)",
    "#|pos|position|place|no|rk",
  ),
  rankRange: whole("rank(?:ing)? (?:spread|range|ci)|range|spread"),
  bestRank: whole("rank (?:upper|best|min|(?:spread|range) (?:min|upper|best|high))(?: bound)?|best rank"),
  worstRank: whole("rank (?:lower|worst|max|(?:spread|range) (?:max|lower|worst|low))(?: bound)?|worst rank"),
  preliminary: whole("(?:is )?(?:preliminary|provisional|prov|pre ?release)|release type"),
  maker: whole(
    ...["organi[sz]ation|org|creator|maker|vendor|developer|lab|company", "provider"].map(
      (noun) => `(?:model )?(?:${noun})(?: name)?`,
    ),
  ),
  licence: whole("(?:model |weights )?licen[sc]e(?: name| type)?"),
  open: whole("(?:is |has )?(?:open ?(?:weights?|source)|weights)(?: url| link)?|is open"),
  styleRank: whole(
    "rank(?:ing)?(?: ub)?(?: w| with)? (?:style ?(?:ctrl|control(?:led)?)|sc)(?: ub)?|style ?(?:ctrl|control) rank",
  ),
  board: whole(
    "(?:board|leaderboard|arena)(?: name| slug)?",
    "category(?: name| slug)?|subset|track|modality|task|variant",
  ),
  date: whole("(?:leaderboard |board )?(?:publish|published|snapshot|rating|list) date|as of", "date|day|last updated"),
};

/** A quick test that every heading of ratings passes, and most other text fails. */
export function hintsAtRatings(text: string): boolean {
  return /(?<![a-z])elo|E[Ll][Oo]/.test(text) || /rating|rtg|score|glicko|trueskill|points|pts|\bmu\b|分/i.test(text);
}

/** Headings so vague that the figures under them must look like Elo ratings. */
export const VAGUE_RATING: RegExp = /^(?:score|分数|得分|(?:total )?points|pts|mu)\b|^(?:分数|得分)$/;

/** `ratingUpper`, `RATING_UPPER` and "⭐ Rating (upper)" all become "rating upper"; "95% confidence" becomes "ci". */
export function wordsOf(heading: string): string {
  return heading
    .slice(0, 200)
    .replace(/\[\w{1,3}\]/g, "")
    .replace(/[−–]/g, "-")
    .replace(/\+ ?\/? ?-|- ?\/ ?\+/g, "±")
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ")
    .toLowerCase()
    .replace(/-(?=.)|[^\p{L}\d%±+#-]+/gu, " ")
    .replace(/(?<=\S)(?=[±+#-])|(?<=#)(?=\S)/g, " ")
    .replace(/ +/g, " ")
    .replace(CI, "ci")
    .trim();
}
