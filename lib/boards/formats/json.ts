import { messageOf, UnusableError } from "../../base/errors.ts";
import { isObject, type JsonObject } from "../../base/json.ts";
import { overLimit } from "../../text/documents/document.ts";
import { wordsOf } from "../mapping/column-words.ts";
import { isHeader } from "../mapping/columns.ts";
import { layoutsOf } from "../mapping/layout.ts";
import { slugOf } from "../mapping/names.ts";
import type { PageContext, RecordList } from "../records.ts";
import { categoryLists } from "./json-categories.ts";
import { factsInJson, labelsInJson } from "./json-facts.ts";
import { type Records, SHAPES } from "./json-shapes.ts";

const DEEPEST = 500;
const MOST_SEARCHED = 1_000_000;
const MOST_OTHER_LISTS = 20;
/** Keys that say nothing of which board they hold. */
const PLAIN_KEY =
  /^(?:data|rows?|items|list|results?|entries|records|models|players|teams|users|values?|(?:initial_?)?(?:leader)?boards?(?:_?data)?|rankings?|ratings|standings|table|categories|props|pageProps|children|state|queries|payload|response|body|initialData)$/i;

/** A step on the way down to a value: the key taken, in which object or list. */
interface Step {
  holder: object;
  key: string;
}

/** A React element is `["$", type, key, props]`. What lies above the last one is page layout. */
function withoutLayout(steps: readonly Step[]): readonly Step[] {
  return steps.slice(steps.findLastIndex(({ holder }) => Array.isArray(holder) && holder[0] === "$") + 1);
}

function labelsOf(steps: readonly Step[]): string[] {
  return steps.flatMap(({ holder, key }, index) => {
    // In `["portraits", rows]` the first item names the second.
    if (Array.isArray(holder)) {
      if (holder.length === 2 && key === "1" && typeof holder[0] === "string") return [holder[0]];
      // So does a list of names beside it.
      const beside =
        index === steps.length - 1 && isObject(steps[index - 1]?.holder) ? Object.values(steps[index - 1]!.holder) : [];
      const names = beside.find(
        (list) => Array.isArray(list) && list.length === holder.length && typeof list[Number(key)] === "string",
      );
      return names ? [String(names[key])] : [];
    }
    // A map of boards under `withAudioData` is "with-audio".
    if (
      /[a-z]Data$/.test(key) &&
      !PLAIN_KEY.test(key) &&
      Array.isArray(steps[index + 2]?.holder) &&
      Array.isArray(steps[index + 1]!.holder)
    )
      return [slugOf(wordsOf(key.slice(0, -4)))];
    const named = index === steps.length - 1 || Array.isArray(steps[index - 1]?.holder);
    const keyed = index > 0 && !Array.isArray(steps[index - 1]!.holder) && !PLAIN_KEY.test(steps[index - 1]!.key);
    return [...(named && !keyed ? labelsInJson(holder as JsonObject) : []), ...(PLAIN_KEY.test(key) ? [] : [key])];
  });
}

const uniform = new WeakMap<object, boolean>();

/** The key that says what a map's figures are. In `"ratings": { "coding": {…}, "maths": {…} }`, it is the outer one. */
function keyOfFigures(steps: readonly Step[], rootKey: string): string {
  const [step, outer] = [steps.at(-1), steps.at(-2)?.key ?? rootKey];
  if (!step) return rootKey;
  if (!/(?:elo|rating|score)s?$/i.test(outer) || /elo|rating|vote|game|count|match|win|loss/i.test(step.key))
    return step.key;
  const isFigures = (map: unknown): boolean =>
    typeof Object.values(map ?? {})
      .flat()
      .at(-1) === "number";
  if (!uniform.has(step.holder)) uniform.set(step.holder, Object.values(step.holder).slice(0, 20).every(isFigures));
  return uniform.get(step.holder) ? "score" : step.key;
}

function listAt(steps: readonly Step[], { columns, records }: Records): RecordList {
  const path = steps.flatMap(({ holder, key }) => (Array.isArray(holder) ? [] : [key])).join(".");
  const place = (index: number): string => `item ${index + 1}${path && ` of "${path.slice(-60)}"`}`;
  return { labels: [], path, columns, records, place, facts: {}, printed: false };
}

/** The lists of rows in parsed JSON of any nesting, and a few other lists, for the message if none is a board. */
export function jsonLists(root: unknown, context: PageContext, rootKey = ""): RecordList[] {
  const [boards, others]: [RecordList[], RecordList[]] = [[], []];
  const steps: Step[] = [];
  const seen = new Set<object>();

  const visit = (value: object): void => {
    if (steps.length > DEEPEST)
      throw new UnusableError(context.label, `its JSON is nested over the limit of ${DEEPEST} deep.`);
    if (seen.add(value).size > MOST_SEARCHED)
      throw new UnusableError(
        context.label,
        overLimit(MOST_SEARCHED, "JSON objects and lists that are no board's rows"),
      );
    const key = steps.at(-1)?.key ?? "";
    if (
      Array.isArray(value) &&
      value.length === 0 &&
      others.length < MOST_OTHER_LISTS &&
      (key === "" || PLAIN_KEY.test(key))
    ) {
      others.push(listAt(steps, { columns: [], records: [] }));
    }
    for (const shape of SHAPES) {
      const found = shape(value, keyOfFigures(steps, rootKey), context);
      if (!found) continue;
      // The two ratings kept with a game's result are no board.
      const isGame = found.records.length === 2 && steps.length > 1 && "winner" in steps.at(-1)!.holder;
      const headed = !isGame && isHeader(found.columns, context.columns);
      if (!headed && others.length >= MOST_OTHER_LISTS) continue;
      const list = listAt(steps, found);
      if (headed && layoutsOf(list, context).length > 0) {
        const near = withoutLayout(steps);
        list.labels = labelsOf(near);
        list.facts = factsInJson(
          [...near.map(({ holder }) => holder), ...(found.objects ? [] : [value])].filter(isObject),
        );
        if (Array.isArray(value) && found.objects && found.objects.length < value.length) list.facts.partial = true;
        boards.push(list, ...categoryLists(list, found.objects ?? [], context));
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
      throw new UnusableError(
        label,
        `${place}it is not valid JSON (${messageOf(error)}). Correct it, or save it again if it was cut short.`,
      );
    }
  };
  if (!isLines) return parse(text, "");
  return text.split(/\r\n?|\n/).flatMap((line, index) => (line.trim() ? [parse(line, `line ${index + 1}: `)] : []));
}
