import { oncePer } from "../../base/collections.ts";
import { messageOf, UnusableError } from "../../base/errors.ts";
import { isObject, type JsonObject } from "../../base/json.ts";
import { overLimit } from "../../text/documents/document.ts";
import { isHeader } from "../mapping/columns.ts";
import { isBoard } from "../mapping/layout.ts";
import type { PageContext, RecordList } from "../records.ts";
import { categoryLists } from "./json-categories.ts";
import { factsInJson, labelsInJson, PLAIN_KEY, type Step, withoutLayout } from "./json-facts.ts";
import { type Records, SHAPES } from "./json-shapes.ts";

const DEEPEST = 500;
const MOST_SEARCHED = 1_000_000;
const MOST_OTHER_LISTS = 20;

const isFigures = (map: unknown): boolean =>
  typeof Object.values(map ?? {})
    .flat()
    .at(-1) === "number";
const holdsFigures = oncePer((holder: object) => Object.values(holder).slice(0, 20).every(isFigures));

/** The key that says what a map's figures are. In `"ratings": { "coding": {…}, "maths": {…} }`, it is the outer one. */
function keyOfFigures(steps: readonly Step[], rootKey: string): string {
  const [step, outer] = [steps.at(-1), steps.at(-2)?.key ?? rootKey];
  if (!step) return rootKey;
  if (!/(?:elo|rating|score)s?$/i.test(outer) || /elo|rating|vote|game|count|match|win|loss/i.test(step.key))
    return step.key;
  return holdsFigures(step.holder) ? "score" : step.key;
}

function listAt(steps: readonly Step[], { columns, records }: Records, context: PageContext): RecordList {
  const path = steps.flatMap(({ holder, key }) => (Array.isArray(holder) ? [] : [key])).join(".");
  const place = (index: number): string => `item ${index + 1}${path && ` of "${path.slice(-60)}"`}`;
  return { context, labels: [], path, columns, records, place, facts: {}, printed: false };
}

/** The lists of rows in parsed JSON of any nesting, and a few other lists, for the message if none is a board. */
export function jsonLists(root: unknown, context: PageContext, rootKey = ""): RecordList[] {
  const [boards, others]: [RecordList[], RecordList[]] = [[], []];
  const steps: Step[] = [];
  const seen = new Set<object>();
  const { label } = context;

  const visit = (value: object): void => {
    if (steps.length > DEEPEST) throw new UnusableError(label, `its JSON is nested over the limit of ${DEEPEST} deep.`);
    if (seen.add(value).size > MOST_SEARCHED)
      throw new UnusableError(label, overLimit(MOST_SEARCHED, "JSON objects and lists that are no board's rows"));
    const key = steps.at(-1)?.key ?? "";
    const isEmpty = Array.isArray(value) && value.length === 0;
    if (isEmpty && others.length < MOST_OTHER_LISTS && (key === "" || PLAIN_KEY.test(key)))
      others.push(listAt(steps, { columns: [], records: [] }, context));
    const figuresKey = keyOfFigures(steps, rootKey);
    for (const shape of SHAPES) {
      const found = shape(value, figuresKey, context);
      if (!found) continue;
      // The two ratings kept with a game's result are no board.
      const isGame = found.records.length === 2 && steps.length > 1 && "winner" in steps.at(-1)!.holder;
      const headed = !isGame && isHeader(found.columns, context.given);
      if (!headed && others.length >= MOST_OTHER_LISTS) continue;
      const list = listAt(steps, found, context);
      if (headed && isBoard(list)) {
        const near = withoutLayout(steps);
        list.labels = labelsInJson(near);
        const holders = near.map(({ holder }) => holder);
        list.facts = factsInJson((found.objects ? holders : [...holders, value]).filter(isObject));
        if (Array.isArray(value) && found.objects && found.objects.length < value.length) list.facts.partial = true;
        boards.push(list, ...categoryLists(list, found.objects ?? []));
        return;
      }
      others.push(list);
    }
    for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
      const inner = (value as JsonObject)[key];
      if (typeof inner !== "object" || inner === null || seen.has(inner)) continue;
      steps.push({ holder: value, key: String(key) });
      visit(inner);
      steps.pop();
    }
  };
  if (typeof root === "object" && root !== null) visit(root);
  return boards.length > 0 ? boards : others;
}

/** A Markdown link or a log's `[12:00]` opens with a bracket too. */
export function looksLikeJson(text: string): boolean {
  return /^\s*(?:\{\s*["}]|\[\s*(?:[[{"\]]|\d+\s*,))/.test(text);
}

/** Python writes a missing figure as a bare `NaN`, which is not JSON. */
function withoutNaN(json: string): string {
  if (!json.includes("NaN")) return json;
  let quoted = false;
  return json.replace(/\\.|"|NaN/g, (token) => {
    if (token === '"') quoted = !quoted;
    return token === "NaN" && !quoted ? "null" : token;
  });
}

/** JSON, or JSON Lines as one list. */
export function parseJson(text: string, label: string): unknown {
  const isLines = /^\s*\{.*\}[ \t]*[\r\n]\s*\{/.test(text);
  const parse = (json: string, place: string): unknown => {
    try {
      return JSON.parse(withoutNaN(json));
    } catch (error) {
      const fix = "Correct it, or save it again if it was cut short.";
      throw new UnusableError(label, `${place}it is not valid JSON (${messageOf(error)}). ${fix}`);
    }
  };
  if (!isLines) return parse(text, "");
  return text.split(/\r\n?|\n/).flatMap((line, index) => (line.trim() ? [parse(line, `line ${index + 1}: `)] : []));
}
