import { isObject, type JsonObject } from "../../base/json.ts";
import { slugOf } from "../mapping/names.ts";
import type { Listing, Source } from "../records.ts";
import { jsonListings } from "./json.ts";
import { factsInNotes } from "./notes.ts";

const objectsIn = (list: unknown): JsonObject[] => (Array.isArray(list) ? list.filter(isObject) : []);

export function isGradioConfig(value: unknown): value is JsonObject {
  return isObject(value) && Array.isArray(value.components) && isObject(value.layout);
}

function linesOf(markdown: string): string[] {
  return markdown.split("\n").map((line) =>
    line
      .replace(/\*\*|&nbsp;/g, " ")
      .replace(/\s+/g, " ")
      .replaceAll(" .", "."),
  );
}

/** A Gradio app's tables. Each is named by its tab, and described by the Markdown above it in that tab. */
export function gradioListings(config: JsonObject, source: Source): Listing[] {
  const components = new Map(objectsIn(config.components).map((component) => [component.id, component]));
  const listings: Listing[] = [];
  const pending = [{ node: config.layout as JsonObject, tab: { label: "", notes: [] as string[] } }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { type, props } = components.get(next.node.id) ?? {};
    const { label, value } = isObject(props) ? props : {};
    const tab = type === "tabitem" ? { label: slugOf(String(label)), notes: [] } : next.tab;
    if (type === "markdown" && typeof value === "string") tab.notes = [...tab.notes, ...linesOf(value)].slice(-30);
    else if (isObject(value)) {
      const facts = factsInNotes(tab.notes);
      for (const listing of jsonListings(value, source))
        listings.push({ ...listing, labels: [tab.label], facts, printed: true });
    }
    components.delete(next.node.id);
    for (const node of objectsIn(next.node.children).reverse()) pending.push({ node, tab });
  }
  return listings;
}
