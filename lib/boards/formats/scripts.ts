import { parseJsonOrNull } from "../../base/json.ts";
import { mayHoldRatings } from "../mapping/columns.ts";
import type { PageContext } from "../records.ts";
import { nextPayload, streamIn } from "./next-payload.ts";

/** Each `<tag>…</tag>` of a page with the markup before it, and the rest. Far cheaper than parsing the page. */
export function splitAt(html: string, tag: string): { found: { before: string; element: string }[]; rest: string } {
  const [opening, closing] = [new RegExp(`<${tag}[\\s>]`, "gi"), new RegExp(`</${tag}\\s{0,9}>`, "gi")];
  const found: { before: string; element: string }[] = [];
  let from = 0;
  for (let start = opening.exec(html); start; start = opening.exec(html)) {
    closing.lastIndex = start.index;
    if (!closing.test(html)) break;
    found.push({ before: html.slice(from, start.index), element: html.slice(start.index, closing.lastIndex) });
    from = opening.lastIndex = closing.lastIndex;
  }
  return { found, rest: html.slice(from) };
}

/** Where the object or list that opens at `start` closes, or the script's end. */
function endOfLiteral(script: string, start: number): number {
  let [depth, inString] = [0, false];
  for (let at = start; at < script.length; at++) {
    const sign = script[at];
    if (sign === "\\") at++;
    else if (sign === '"') inString = !inString;
    else if (inString) continue;
    else if (sign === "{" || sign === "[") depth++;
    else if ((sign === "}" || sign === "]") && --depth === 0) return at + 1;
  }
  return script.length;
}

/** A script that is JSON, as `__NEXT_DATA__` is, or the JSON that it assigns, as in `window.gradio_config = {…}`. */
function literalsIn(script: string): unknown[] {
  const values: unknown[] = [];
  const opening = /(?:^|[=(:])\s{0,99}(?=\{\s{0,99}"|\[\s{0,99}[[{])/g;
  while (opening.test(script)) {
    const end = endOfLiteral(script, opening.lastIndex);
    values.push(parseJsonOrNull(script.slice(opening.lastIndex, end)));
    opening.lastIndex = end;
  }
  return values;
}

/** The data in a page's scripts, and the markup between them. */
export function splitScripts(html: string, context: PageContext): { markup: string; data: unknown[] } {
  const { found, rest } = splitAt(html, "script");
  const isWanted = (json: string): boolean => mayHoldRatings(json, context.columns);
  const [streamed, others]: [string[], string[]] = [[], []];
  for (const { element } of found) {
    const bodyStart = element.indexOf(">") + 1;
    const script = element.slice(bodyStart, element.lastIndexOf("<"));
    // Linked data describes the page for search engines: its ratings are stars.
    if (element.slice(0, bodyStart).includes("ld+json")) continue;
    (script.includes("self.__next_f") ? streamed : others).push(script);
  }
  return {
    markup: found.map(({ before }) => before).join("") + rest,
    data: [...nextPayload(streamIn(streamed), context), ...others.filter(isWanted).flatMap(literalsIn)],
  };
}
