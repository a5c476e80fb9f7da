import { present, unique } from "../base/collections.ts";
import { option } from "../base/errors.ts";
import { spaced } from "../base/format.ts";
import { didYouMean } from "../base/nearest.ts";
import { challengeInText } from "../text/challenge.ts";
import { delimitedHeadings } from "./formats/delimited.ts";
import { looksLikeJson } from "./formats/json.ts";
import { isHeader, missingFields, whereToName } from "./mapping/columns.ts";
import { isBoard } from "./mapping/layout.ts";
import { isAt, type PageContext, type RecordList } from "./records.ts";

const MOST_SHOWN = 20;

function quoted(names: readonly string[]): string {
  const shown = names.filter(Boolean).slice(0, MOST_SHOWN);
  return shown.map((name) => `"${name.slice(0, 40)}"`).join(", ") + (names.length > MOST_SHOWN ? " and more" : "");
}

/** The list with rows that is most like a board. */
function likeliest(lists: readonly RecordList[]): RecordList | undefined {
  const filled = lists.filter(({ records }) => records.length > 0).sort((a, b) => b.records.length - a.records.length);
  return filled.find(({ columns }) => isHeader(columns, {})) ?? filled[0];
}

function faultOfPath(lists: readonly RecordList[], { profile }: PageContext): string | null {
  const rows = profile?.rows;
  const paths = unique(present(lists.map(({ path }) => path)));
  if (!rows || paths.some((path) => isAt(path, rows))) return null;
  const others = paths.length > 0 ? ` There are lists at ${quoted(paths)}.` : "";
  return `there is no list at "${rows}", where the profile "${profile.name}" looks.${others}`;
}

function faultOfColumns(columns: readonly string[], context: PageContext): string {
  const seen = `Columns seen: ${quoted(columns)}.`;
  const [missing] = missingFields(columns, context.given);
  if (!missing) return `no list has both names and ratings. ${seen} If they are there, name them ${whereToName()}.`;
  const named = String(context.given[missing]);
  return `there is no column "${named}", which was named for ${missing}.${didYouMean(named, columns)} ${seen}`;
}

function faultOfLists(text: string, lists: readonly RecordList[], context: PageContext): string {
  const list = likeliest(lists);
  if (list && isBoard(list)) {
    return (
      "a list has ratings, but most of its names recur or are blank. If a column tells several boards apart, name it " +
      `as "board" or "date" ${whereToName()}. Columns seen: ${quoted(list.columns)}.`
    );
  }
  const empty = lists.find(
    ({ records, columns }) => records.length === 0 && (!list || isHeader(columns, context.given)),
  );
  if (empty) return `the list${empty.path && ` "${empty.path}"`} is empty.`;
  const columns = list?.columns ?? (/^\s*</.test(text) || looksLikeJson(text) ? [] : delimitedHeadings(text));
  return columns.length > 0 ? faultOfColumns(columns, context) : "it has no table or list of ratings.";
}

/** Why a page gave no board, and what to do about it. */
export function whyNoBoard(content: string | null, lists: readonly RecordList[], context: PageContext): string {
  const text = content ?? "<document>";
  const challenge = challengeInText(text);
  if (challenge) return challenge;
  if (text.trim() === "") return "no board: it is empty.";
  const notFound = /<(?:title|h1|h2)\b[^<>]*>[^<>]{0,40}\bnot found/i.test(text);
  if (notFound) return 'no board: the page says "not found". Check the address.';
  const fault = faultOfPath(lists, context) ?? faultOfLists(text, lists, context);
  const fix = `If a script fills the board in, take the snapshot with ${option("render")}.`;
  return spaced(`no board: ${fault}`, /<script[\s>]/i.test(text) && fix);
}
