import { isObject, type JsonObject } from "../../base/json.ts";
import { readMoment } from "../../base/moments.ts";
import { wordsOf } from "../mapping/column-words.ts";
import type { Facts } from "../records.ts";

type Scalar = string | number | boolean;

/** The keys that state a fact about the list beside them. When it was fetched or generated is not the board's date. */
const FACT_KEYS: [key: RegExp, read: (value: Scalar) => Facts | null][] = [
  [
    /^(?:vote cutoff.*|(?:last )?updated?(?: at| on| date)?|as of(?: date)?|(?:leaderboard )?(?:publish(?:ed)? )?date)$/,
    (value) => {
      const date = typeof value === "string" && readMoment(value);
      return date ? { date } : null;
    },
  ],
  [/^total (?:votes|battles)$|^votes? total$/, (value) => (typeof value === "number" ? { totalVotes: value } : null)],
  [
    /^(?:total(?: (?:models|players|rows|count|entries|items|results))?|num rows total|(?:model|player) count|count)$/,
    (value) => (typeof value === "number" ? { totalRows: value } : null),
  ],
  [
    /^(?:partial|truncated|has more|has next(?: page)?|next(?: page| cursor)?)$/,
    (value) => (value ? { partial: true } : null),
  ],
  [/^(?:source (?:url|page)|scraped (?:at|on|from))$/, () => ({ scraped: true })],
  [/^excerpt$/, (value) => (value === true ? { picked: true } : null)],
  [/^(?:leaderboard|board|arena|methodology) version$/, (value) => ({ version: String(value).replace(/^v/i, "") })],
  [
    /^anchor(?: model| name)?$/,
    (value) => (typeof value === "string" ? { anchor: { name: value, rating: null } } : null),
  ],
  [/^style control$/, (value) => ({ settings: { styleControl: value } })],
];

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

function scalarsOf(object: unknown): [string, Scalar][] {
  const entries = isObject(object) ? Object.entries(object).slice(0, MOST_KEYS) : [];
  return entries.filter((entry): entry is [string, Scalar] => typeof entry[1] !== "object" && entry[1] !== undefined);
}

const statements = new WeakMap<JsonObject, [string, Scalar][]>();

/** An object's own fields, over those of its `meta` or the like. */
function statedIn(holder: JsonObject): [string, Scalar][] {
  // One object may hold thousands of lists.
  if (!statements.has(holder))
    statements.set(holder, [holder.pagination, holder.metadata, holder.meta, holder].flatMap(scalarsOf));
  return statements.get(holder)!;
}

/** What the objects around a list state about it, outermost first. Only its own holder can count its rows and votes. */
export function factsInJson(holders: readonly JsonObject[]): Facts {
  const facts: Facts = {};
  for (const holder of holders) {
    delete facts.totalRows;
    delete facts.totalVotes;
    for (const [key, value] of statedIn(holder)) {
      const stated = FACT_KEYS.find(([pattern]) => pattern.test(wordsOf(key)))?.[1](value);
      Object.assign(
        facts,
        stated,
        stated?.totalRows && { totalRows: Math.max(stated.totalRows, facts.totalRows ?? 0) },
      );
    }
    const settings = [holder.params, holder.settings].flatMap(scalarsOf).filter(([key]) => key !== "category");
    if (settings.length > 0 && holder === holders.at(-1))
      facts.settings = { ...facts.settings, ...Object.fromEntries(settings) };
  }
  return facts;
}

/** What an object calls the list that it holds. Arena names the arena and the category. */
export function labelsInJson(holder: JsonObject): string[] {
  const stated = new Map(statedIn(holder));
  const names = NAME_KEYS.map((key) => stated.get(key)).filter(
    (name) => typeof name === "string" && !name.startsWith("$"),
  );
  return names.slice(0, stated.has("arenaSlug") ? 2 : 1) as string[];
}
