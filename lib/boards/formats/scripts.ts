import { parseJsonOrNull } from "../../base/json.ts";
import { mayHoldRatings } from "../mapping/column-words.ts";
import { isBoard } from "../mapping/layout.ts";
import { slugOf } from "../mapping/names.ts";
import type { PageContext, RecordList } from "../records.ts";
import { gradioLists, isGradioConfig } from "./gradio.ts";
import { jsonLists } from "./json.ts";

/** Where data may start: an object with a key, a list of objects or lists, or a string that is long enough for rows. */
const OPENING =
  /(?:^|[=(:]|\bdefault)\s{0,99}(?=\{\s{0,99}(?:["']|\w{1,40}:)|\[\s{0,99}(?:[[{]|\/\/)|`|"[^"\n]{0,300}\\[n"]|'[^'\n]{0,300}(?:\\n|"))/g;
const TOKEN = /[[\]{}"'`]|\\.|\/\//g;
const MINIFIED: Record<string, string> = { "!0": "true", "!1": "false" };
/** Code is searched again from inside each object that is not data, up to this many times its length in all. */
const MOST_PASSES = 4;

/** Where the object, list or string that opens at `start` closes, or the script's end. */
function endOfLiteral(script: string, start: number): number {
  let [depth, quote] = [0, ""];
  TOKEN.lastIndex = start;
  for (let found = TOKEN.exec(script); found; found = TOKEN.exec(script)) {
    const [token] = found;
    if (quote) quote = token === quote ? "" : quote;
    else if (token === "//") TOKEN.lastIndex = script.indexOf("\n", found.index) + 1 || script.length;
    else if ("\"'`".includes(token)) quote = token;
    else if (token.length === 1) depth += token === "{" || token === "[" ? 1 : -1;
    if (depth === 0 && !quote) return TOKEN.lastIndex;
  }
  return script.length;
}

/** JSON, or the same as JavaScript writes it, with bare keys and trailing commas. Null if it is anything more. */
async function dataIn(literal: string): Promise<unknown> {
  if (literal[0] === "`") return literal.includes("${") ? null : literal.slice(1, -1);
  const json = parseJsonOrNull(literal);
  if (json !== null) return json;
  const { default: JSON5 } = await import("json5");
  const plain = literal
    // JSON5 warns on the console of line separators in a string.
    .replace(/[\u2028\u2029]/g, " ")
    .replace(/(?<=: ?)(?:![01]|void 0|undefined)(?=\s*[,}])/g, (word) => MINIFIED[word] ?? "null");
  try {
    return JSON5.parse(plain);
  } catch {
    return null;
  }
}

/** The boards in CSV or JSON that stands as text inside a page. */
export async function listsInString(text: string, context: PageContext): Promise<RecordList[]> {
  if (!mayHoldRatings(text, context.given) || /^\s*</.test(text)) return [];
  if (/^\s*[[{]/.test(text)) return (await listsInValue(parseJsonOrNull(text), context)).filter(isBoard);
  return (await import("./delimited.ts")).embeddedDelimitedLists(text, context).filter(isBoard);
}

export async function listsInValue(value: unknown, context: PageContext, key = ""): Promise<RecordList[]> {
  if (typeof value === "string") return listsInString(value, context);
  return isGradioConfig(value) ? gradioLists(value, context) : jsonLists(value, context, key);
}

/** The boards in the data that scripts spell out. They are read as text, and never run. */
export async function scriptLists(scripts: readonly string[], context: PageContext): Promise<RecordList[]> {
  const found: { variable: string; lists: RecordList[] }[] = [];
  for (const script of scripts.filter((script) => mayHoldRatings(script, context.given))) {
    const opening = new RegExp(OPENING);
    for (let scanned = 0; scanned < MOST_PASSES * script.length && opening.test(script); ) {
      const start = opening.lastIndex;
      const end = endOfLiteral(script, start);
      const variable =
        /(\w+)["']?\s*[=:]\s*(?:JSON\.parse\()?$/.exec(script.slice(Math.max(start - 60, 0), start))?.[1] ?? "";
      const literal = script.slice(start, end);
      const isWanted = mayHoldRatings(variable + literal, context.given);
      const value = isWanted ? await dataIn(literal) : null;
      scanned += literal.length;
      opening.lastIndex = isWanted && value === null && /[[{]/.test(literal[0]!) ? start + 1 : Math.max(end, start + 1);
      const lists = (await listsInValue(value, context, variable)).filter(isBoard);
      if (lists.length > 0) found.push({ variable, lists });
    }
  }
  for (const { variable, lists } of found.length > 1 ? found : [])
    for (const list of lists) if (list.labels.length === 0) list.labels = [slugOf(variable)];
  return found.flatMap(({ lists }) => lists);
}
