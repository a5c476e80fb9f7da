import { isObject, type JsonObject } from "../../base/json.ts";
import { slugOf } from "../mapping/names.ts";
import type { PageContext, RecordList } from "../records.ts";
import { jsonLists } from "./json.ts";
import { objectsIn } from "./json-shapes.ts";
import { factsInNotes } from "./notes.ts";

export function isGradioConfig(value: unknown): value is JsonObject {
  return isObject(value) && Array.isArray(value.components) && isObject(value.layout);
}

function linesOf(markdown: string): string[] {
  return markdown
    .replace(/\*\*|&nbsp;/g, " ")
    .replace(/[^\S\n]+/g, " ")
    .replaceAll(" .", ".")
    .split("\n");
}

/** A Gradio app's tables. Each is named by its tab, and described by the Markdown above it in that tab. */
export function gradioLists(config: JsonObject, context: PageContext): RecordList[] {
  const components = new Map(objectsIn(config.components).map((component) => [component.id, component]));
  const lists: RecordList[] = [];
  const pending = [{ node: config.layout as JsonObject, tab: { label: "", notes: [] as string[] } }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { type, props } = components.get(next.node.id) ?? {};
    const { label, value } = isObject(props) ? props : {};
    const tab = type === "tabitem" ? { label: slugOf(String(label)), notes: [] } : next.tab;
    if (type === "markdown" && typeof value === "string") tab.notes = [...tab.notes, ...linesOf(value)].slice(-30);
    else if (isObject(value)) {
      const facts = factsInNotes(tab.notes);
      for (const list of jsonLists(value, context)) lists.push({ ...list, labels: [tab.label], facts, printed: true });
    }
    components.delete(next.node.id);
    for (const node of objectsIn(next.node.children).reverse()) pending.push({ node, tab });
  }
  return lists;
}
