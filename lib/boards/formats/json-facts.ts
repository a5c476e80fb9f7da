import { oncePer } from "../../base/collections.ts";
import { isObject, type JsonObject } from "../../base/json.ts";
import { readMoment } from "../../base/moments.ts";
import { wordsOf } from "../mapping/column-words.ts";
import { slugOf } from "../mapping/names.ts";
import { type Facts, overlaid } from "../records.ts";

type Scalar = string | number | boolean;

/** Keys that say nothing of which board they hold. */
export const PLAIN_KEY: RegExp =
  /^(?:data|rows?|items|list|results?|entries|records|models|players|teams|users|values?|(?:initial_?)?(?:leader)?boards?(?:_?data)?|rankings?|ratings|standings|table|categories|props|pageProps|children|state|queries|payload|response|body|initialData)$/i;

/** A step on the way down to a value: the key taken, in which object or list. */
export interface Step {
  holder: object;
  key: string;
}

const NAME_KEYS = [
  "arenaSlug",
  "leaderboardSlug",
  "leaderboard",
  "board",
  "endpoint",
  "category",
  "slug",
  "name",
  "title",
];
const MOST_KEYS = 40;
/** When a list was fetched or generated is not the board's date. */
const DATE_KEY =
  /^(?:vote cutoff.*|(?:last )?updated?(?: at| on| date)?|as of(?: date)?|(?:leaderboard )?(?:publish(?:ed)? )?date)$/;
const TOTAL_ROWS_KEY =
  /^(?:total(?: (?:models|players|rows|count|entries|items|results))?|num rows total|(?:model|player) count|count)$/;

/** What a field states about the list beside it. */
function factIn(key: string, value: Scalar): Facts {
  if (typeof value === "string" && DATE_KEY.test(key)) return { date: readMoment(value) ?? undefined };
  if (typeof value === "string" && /^anchor(?: model| name)?$/.test(key))
    return { anchor: { name: value, rating: null } };
  if (typeof value === "number" && /^total (?:votes|battles)$|^votes? total$/.test(key)) return { totalVotes: value };
  if (typeof value === "number" && TOTAL_ROWS_KEY.test(key)) return { totalRows: value };
  if (value && /^(?:partial|truncated|has more|has next(?: page)?|next(?: page| cursor)?)$/.test(key))
    return { partial: true };
  if (/^(?:source (?:url|page)|scraped (?:at|on|from))$/.test(key)) return { scraped: true };
  if (/^(?:leaderboard|board|arena|methodology) version$/.test(key))
    return { version: String(value).replace(/^v/i, "") };
  if (key === "excerpt") return { picked: value === true };
  return key === "style control" ? { settings: { styleControl: value } } : {};
}

function scalarsOf(object: unknown): [string, Scalar][] {
  const entries = isObject(object) ? Object.entries(object).slice(0, MOST_KEYS) : [];
  return entries.filter((entry): entry is [string, Scalar] => typeof entry[1] !== "object" && entry[1] !== undefined);
}

/** An object's own fields, over those of its `meta` or the like. One object may hold thousands of lists. */
const statedIn = oncePer((holder: JsonObject) =>
  [holder.pagination, holder.metadata, holder.meta, holder].flatMap(scalarsOf),
);

/** What the objects around a list state about it, outermost first. Only its own holder can count its rows and votes. */
export function factsInJson(holders: readonly JsonObject[]): Facts {
  let facts: Facts = {};
  for (const holder of holders) {
    facts = { ...facts, totalRows: undefined, totalVotes: undefined };
    for (const [key, value] of statedIn(holder)) {
      const stated = factIn(wordsOf(key), value);
      stated.totalRows &&= Math.max(stated.totalRows, facts.totalRows ?? 0);
      if (Object.keys(stated).length > 0) facts = overlaid(facts, stated);
    }
  }
  const own = holders.at(-1);
  const settings = [own?.params, own?.settings].flatMap(scalarsOf).filter(([key]) => key !== "category");
  if (settings.length > 0) facts.settings = { ...facts.settings, ...Object.fromEntries(settings) };
  return facts;
}

/** A React element is `["$", type, key, props]`. What lies above the last one is page layout. */
export function withoutLayout(steps: readonly Step[]): readonly Step[] {
  return steps.slice(steps.findLastIndex(({ holder }) => Array.isArray(holder) && holder[0] === "$") + 1);
}

/** What an object calls the list that it holds. Arena names the arena and the category. */
function namesIn(holder: JsonObject): string[] {
  const stated = new Map(statedIn(holder));
  const names = NAME_KEYS.map((key) => stated.get(key)).filter((name) => typeof name === "string");
  return names.filter((name) => !name.startsWith("$")).slice(0, stated.has("arenaSlug") ? 2 : 1);
}

/** What the keys and the objects on the way down to a list call it. */
export function labelsInJson(steps: readonly Step[]): string[] {
  const isInList = (index: number): boolean => Array.isArray(steps[index]?.holder);
  return steps.flatMap(({ holder, key }, index) => {
    const outer = isInList(index - 1) ? undefined : steps[index - 1];
    const isLast = index === steps.length - 1;
    if (Array.isArray(holder)) {
      // In `["portraits", rows]` the first item names the second.
      if (holder.length === 2 && key === "1" && typeof holder[0] === "string") return [holder[0]];
      // So does a list of names beside it.
      const beside = isLast && outer ? Object.values(outer.holder).filter(Array.isArray) : [];
      const names = beside.filter(({ length }) => length === holder.length).map((list) => list[Number(key)]);
      return names.filter((name) => typeof name === "string").slice(0, 1);
    }
    const isPlain = PLAIN_KEY.test(key);
    // A map of boards under `withAudioData` is "with-audio".
    if (/[a-z]Data$/.test(key) && !isPlain && isInList(index + 1) && isInList(index + 2))
      return [slugOf(wordsOf(key.slice(0, -4)))];
    const namesItself = (isLast || isInList(index - 1)) && (!outer || PLAIN_KEY.test(outer.key));
    return [...(namesItself ? namesIn(holder as JsonObject) : []), ...(isPlain ? [] : [key])];
  });
}
