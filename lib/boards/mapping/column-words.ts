import { oncePerText } from "../../base/collections.ts";
import type { ColumnField, ColumnNames } from "../../profiles/profile.ts";

const whole = (...patterns: string[]): RegExp[] => patterns.map((pattern) => new RegExp(`^(?:${pattern})$`));

const RATING = "(?:arena |elo |rating )?(?:elo|rating|score)";
const CI =
  /(?:95 ?(?:%|pct|percent)? ?|\b)(?:ci|c i|conf(?:idence)?(?: int(?:erval)?)?|interval)s?(?: ?95(?: ?%| pct)?|\b)/;
const RATED = "model|player|engine|program|bot|competitor|contestant|participant|llm|ai|athlete|fighter|driver";
const ENTRANT = "agent|system|team|club|user";
const PLAYER = `${RATED}|${ENTRANT}`;
const FIRST_NAME = "(?:first|given) ?name|forename|vorname|prénom";
const LAST_NAME = "(?:last|family) ?name|surname|nachname";
const ANY_NAME =
  "federation|country|nation|entry|item|method|algorithm|submission|checkpoint|policy|label|title|key|slug|id";
const STANDARD_ERROR = "s ?e|sem|std ?err(?:or)?|st err|standard errors?";
const MIDDLE = "median|mean|estimate|50%";
const MONTH_AND_YEAR = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\\d\\d";

/** The last tier is any bound with a word to it, such as `ci_low_norm`: its values must enclose the ratings. */
function intervalEnd(side: string, short: string, quantile: string): RegExp[] {
  const end = `(?:${side})(?: (?:bound|limit))?`;
  return [
    ...whole(
      `(?:${RATING} )?(?:(?:ci |95 ?%? ?)?${end}(?: ?95 ?%?| ci)?|(?:ci )?(?:${quantile}))`,
      `${end} ${RATING}`,
      `(?:${RATING} )?ci (?:${short})`,
    ),
    new RegExp(
      `^(?!.*(?:\\b(?:rank|ranking|50|68|80|90|99)\\b|ci(?:68|80|90|99)))(?=.*\\b(?:ci|bound|95)\\b).*\\b(?:${side})\\b`,
    ),
  ];
}

/** Words that make a rating column something else: a change, a peak, the opponents' mean, an interval's end. */
const NOT_THE_RATING =
  "change|chg|diff|difference|delta|gain|loss|gap|trend|peak|best|highest|lowest|max|min|prev|previous|old|last|start|" +
  "initial|before|opp|oppo|opponents?|perf|performance|rank|ranking|lower|upper|low|high|lb|ub|ci|error|err|" +
  "std|sd|se|sem|stderr|stddev|games|votes|status|q|p\\d+|deviation|variance|sigma|rd|plus|minus|count|date|updated|url|id|q\\d+|system|type|class|period";

/** For each field, the headings that mean it, the surest first. They are matched against `wordsOf(heading)`. */
export const COLUMN_WORDS: Record<ColumnField, RegExp[]> = {
  name: whole(
    `(?:(?:${PLAYER}) )?display ?name`,
    `(?:${RATED}|user|screen|submission|method) ?name|name|full name|(?:${RATED}) title`,
    `(?:${RATED})s?|modell?e?o?|modèle|spieler|joueur|jugador|giocatore|nom|nombre|nome|naam|nazwisko|имя|игрок|модель|模型|模型名称|名称|名前|姓名|モデル`,
    "handle|alias|nick ?name|nick|agents?(?: name)?|systems?(?: name)?",
    FIRST_NAME,
    "(?:team|club|user)s?(?: name)?|mannschaft|équipe|equipo",
    `(?:${PLAYER}) (?:id|key|slug|version|no|num|number)|(?:\\w+ )(?:${PLAYER})|(?:${PLAYER}) (?:\\w+ )?(?:${PLAYER}|name)`,
    ANY_NAME,
    "index|index level 0|unnamed 0",
  ),
  variant: whole("(?:model )?(?:variant|version|size)|config(?:uration)?|(?:reasoning )?effort|harness|scaffold|agent"),
  id: whole(`(?:(?:${PLAYER}|fide) ?)?(?:id|uuid)|id number`, "model key"),
  rating: [
    ...whole(
      "(?:arena )?elo(?: (?:rating|score|points))?|(?:rating|score) elo",
      `arena (?:score|rating)|rating|rtg|(?:bt|bradley terry) (?:score|rating)|(?:elo|rating) (?:value|mean|median|estimate)|(?:mean|median) elo|wertung|dwz|go ?r|рейтинг|等级分`,
    ),
    new RegExp(
      `^(?!.*(?:\\b(?:${NOT_THE_RATING})\\b|δ|^±|[±+%-]$))(?=.*\\b(?:elo|rating|[srb]?rtng|glicko ?2?|trueskill|arena score)\\b)`,
    ),
    ...whole("score|分数|得分", `(?:total )?points|pts|mu|${MIDDLE}|${MONTH_AND_YEAR}`),
  ],
  low: intervalEnd("low|lower|lo|lb", "l|min|left", "q ?0?25|p ?025|[pq] ?2 5|2 5 ?%"),
  high: intervalEnd("high|upper|hi|ub", "[uh]|max|right", "[pq] ?97 ?5|97 5 ?%"),
  interval: whole(
    `(?:${RATING} )?ci(?: (?:±|delta|half ?width|margin|elo))?|± ?ci|ci (?:elo|rating)`,
    `(?:${RATING} )?(?:±(?: ?95 ?%?)?|plus minus|error|err|error (?:bar|margin)s?|margin(?: of error)?|moe)`,
  ),
  plus: whole(`(?:${RATING} |ci |error )?(?:\\+|plus)|error y`),
  minus: whole(`(?:${RATING} |ci |error )?(?:-|minus)|error y minus`),
  standardError: whole(
    `(?:${RATING} )?(?:boot(?:strap(?:ped)?)? |robust |± ?(?:1 ?)?)?(?:${STANDARD_ERROR})(?: ${RATING})?`,
  ),
  votes: whole(
    ...["votes?", "appearances|samples?|battles?|comparisons", "games?|matches|match|played"].map(
      (noun) => `(?:(?:#|n|no|num|number|total)(?: of)? )?(?:${noun})(?: (?:count|played|total))?`,
    ),
    "n|count|gp|gms|票数|投票数",
  ),
  rank: whole(
    "rank|rank ub|ranking|rang|排名",
    "(?:overall|arena|elo|final|world) (?:rank|ranking)",
    "#|pos|position|place|placement|standing|platz|no|rk|名次|順位|место",
  ),
  rankRange: whole("rank(?:ing)? (?:spread|range|ci)|range|spread"),
  bestRank: whole("rank (?:upper|best|min|(?:spread|range) (?:min|upper|best|high))(?: bound)?|best rank"),
  worstRank: whole("rank (?:lower|worst|max|(?:spread|range) (?:max|lower|worst|low))(?: bound)?|worst rank"),
  preliminary: whole(
    "(?:is )?(?:preliminary|provisional|prov|pre ?release)",
    "release type",
    "(?:rating )?(?:status|type)|state|flags?|notes?|remarks?|badge",
  ),
  estimated: whole("is day ?1|(?:is )?auto ?eval"),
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

const ELO_OR_MONTH = /(?<![a-z])elo|E[Ll][Oo]|\b[A-Z]{3}\d\d\b/;
const RATING_HINT =
  /rating|rtn?g|score|glicko|trueskill|points|pts|\bmu\b|分|median|\bmean\b|estimate|wertung|dwz|\bgor\b|^50%|,50%|рейтинг/i;

/** A quick test that every heading of ratings passes. It spares a closer look at most lines and scripts. */
export function mayHoldRatings(text: string, given: ColumnNames = {}): boolean {
  return given.rating !== undefined || ELO_OR_MONTH.test(text) || RATING_HINT.test(text);
}

/** Headings so vague that the figures under them must look like Elo ratings. */
export const VAGUE_RATING: RegExp = new RegExp(
  `^(?:score|(?:total )?points|pts|mu|${MIDDLE}|${MONTH_AND_YEAR})(?!\\w)|^(?:分数|得分)$`,
);

/** Headings that as often describe the row as name it. */
export const VAGUE_NAME: RegExp = whole(ANY_NAME)[0]!;

export const NAME_PARTS: RegExp[] = whole(FIRST_NAME, LAST_NAME);

/** Headings that mean the rating only between its bounds. */
export const CENTRE: RegExp = whole(MIDDLE)[0]!;

const UNQUALIFYING =
  /^(?:arena|elo|rating|score|value|mean|median|ci|95%?|[±%]|se|low|lower|lo|lb|bound|limit|[pq]0?25|l|min|left|[pq]2?|2|50?%?|0?25)?$/;

/** The words that tell one rating from another: "blitz" in "Blitz rating". */
export const qualifiersIn: (heading: string) => readonly string[] = oncePerText((heading) =>
  wordsOf(heading)
    .split(" ")
    .filter((word) => !UNQUALIFYING.test(word)),
);

/** How a 95% margin compares with one standard error. */
export const MARGIN_IN_ERRORS = 1.96;

const TWO_ERRORS = /(?<![\d.])95 ?%|(?:±|\+\/?-) ?(?:2|two|1\.96) ?(?:σ|s\.?e|standard)/i;
const ONE_ERROR =
  /(?:±|\+\/?-|\() ?(?:1 ?|one )?(?:s\.?e\.?m?|std\.? ?err(?:or)?|standard errors?)(?![a-z])|\bstandard errors? (?:in|are)\b|(?:±|\+\/?-) .{0,20}\bstandard error/i;
const OTHER_SPREAD =
  /(?:±|\+\/?-|\() ?(?:1 ?|one )?(?:σ|sigma|s\.?d\b|std\b|rd\b|standard dev)|\b(?:50|68|80|90|99) ?% ?(?:CI|conf|cred|interval)/i;

/** What a heading or a caption says of the ± beside a rating: its factor to a 95% margin, or null if it gives none. */
export function spreadIn(text: string): number | null | undefined {
  if (!/[±+(%]|standard/i.test(text)) return undefined;
  if (TWO_ERRORS.test(text)) return 1;
  if (ONE_ERROR.test(text)) return MARGIN_IN_ERRORS;
  return OTHER_SPREAD.test(text) ? null : undefined;
}

/** Alphabets by range, in lower case: a pattern with \p{L} takes a millisecond to compile. */
export const LETTERS = "a-zß-öø-\u1fff\u3040-\ud7a3";
const BETWEEN_WORDS = new RegExp(`-(?=.)|[^${LETTERS}\\d%±+#-]+`, "g");

/** `ratingUpper`, `RATING_UPPER` and "⭐ Rating (upper)" all become "rating upper"; "95% confidence" becomes "ci". */
export const wordsOf: (heading: string) => string = oncePerText((heading) =>
  heading
    .slice(0, 200)
    .replace(/\[\w{1,3}\]/g, "")
    .replace(/[−–]/g, "-")
    .replace(/\+ ?\/? ?-|- ?\/ ?\+/g, "±")
    .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
    .toLowerCase()
    .replace(BETWEEN_WORDS, " ")
    .replace(/(?<=\S)(?=[±+#-])|(?<=#)(?=\S)/g, " ")
    .replace(/ +/g, " ")
    .replace(CI, "ci")
    .trim(),
);
