import { load } from "cheerio";
import { present } from "../base/collections.ts";
import { figuresOf } from "../report/changes.ts";
import { renderMarkdown } from "../report/html/markdown.ts";

/** Stands between the parts of a page, which a claim's name does not reach across. */
export const BREAK = "\u2042";
const BLOCKS =
  "p, li, tr, pre, div, figcaption, summary, dt, dd, nav, footer, math, h4, h5, h6, text, title, desc, entry > *";

/** What a visitor or a link preview is shown of Markdown, HTML, SVG or a feed: a paragraph or a table's row a line. */
export function linesOf(name: string, content: string): string[] {
  const $ = load(name.endsWith(".md") ? renderMarkdown(content) : content);
  $('style, script, meta[name=viewport], meta[property="og:url"], id').remove();
  const valuesOf = (key: string): string[] => [...$(`[${key}]`)].map((element) => $(element).attr(key)!);
  const attributes = ["content", "alt", "aria-label", "title"].flatMap(valuesOf);
  // Only a block ends a line, except in arithmetic, where one that opens with = goes on from the last.
  $("pre").text((_, text) => text.replace(/\n(?!\s*=)/g, "\u2029"));
  $("td, th, br, tspan, math *").after(" ");
  $(BLOCKS).before("\u2029").after("\u2029");
  $("h1, h2, h3, hr, blockquote, section").before(`\u2029${BREAK}\u2029`);
  $("h1, h2, h3").after("\u2029");
  $("blockquote").after(`\u2029${BREAK}\u2029`);
  const lines = [...$.root().text().split("\u2029"), BREAK, ...attributes.flatMap((line) => [line, BREAK])];
  const shown = present(lines.map((line) => plain(line).replace(/(?<=\bworkings?) \d+/gi, "")));
  if (!name.endsWith(".svg")) return shown;
  return shown.filter((line, index) => !areMarks(line, shown[index - 1]) && !areMarks(line, shown[index + 1]));
}

/** Whether two lines of a chart are round numbers one step apart on an axis, which are drawing and not figures. */
function areMarks(line: string, other = ""): boolean {
  const [a, b] = [line, other].map((text) =>
    /^[−+]?[\d,.]+%?$/.test(text) ? (figuresOf(text)[0]?.value ?? Number.NaN) : Number.NaN,
  );
  const step = Number(Math.abs(a! - b!).toPrecision(6));
  return /^[125]e/.test(step.toExponential()) && Math.abs(a! / step - Math.round(a! / step)) < 1e-6;
}

/** Markdown keeps straight quotation marks, and its page curls them. */
export function plain(text: string): string {
  return text
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/\s+/g, " ")
    .trim();
}
