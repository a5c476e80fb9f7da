import { type Document, markupOf } from "../../text/documents/document.ts";
import { READERS } from "../../text/documents/open.ts";
import { isBoard } from "../mapping/layout.ts";
import type { PageContext, RecordList } from "../records.ts";
import { htmlLists } from "./html.ts";
import { jsonLists, looksLikeJson, parseJson } from "./json.ts";
import { isNextStream, nextPayload } from "./next-payload.ts";
import { listsInValue, scriptLists } from "./scripts.ts";

/** After any comments, a declaration, an assignment or a call. */
const SCRIPT =
  /^(?:\s*(?:\/\/.*[\r\n]|\/\*(?:[^*]|\*(?!\/)){0,2000}\*\/|["']use \w+["'];?)){0,30}\s*(?:(?:const|let|var|export|import)\s|[\w$.[\]"']+\s*[=(]\s*(?:[\w.]+\()?[[{`'"]|[(!;]+(?:function\b|\(\) ?=>))/;

const hasPipeTable = (text: string): boolean => text.includes("|") && /^ {0,3}\|.*\||^[ :]*-{3,}[ :]*\|/m.test(text);

/** Null for a text in another markup, whose LaTeX holds no board. */
async function latexLists(content: string, context: PageContext): Promise<RecordList[] | null> {
  const lists = await listsIn((await import("./latex.ts")).readLatex(content), context);
  // A paper's table shows the rows that its authors chose.
  if (content.includes("\\section")) for (const { facts } of lists) facts.picked = true;
  if (/^\s*[\\%]/.test(content)) return lists;
  if (!lists.some(isBoard)) return null;
  if (!hasPipeTable(content)) return lists;
  // Markdown may have tables of both kinds, and one without a caption is not the overall board for that.
  const rest = (await READERS.markdown())(content.replace(/^(?![ \t]*\|).*(?:&|\\begin\{).*/gm, ""), context.label);
  const piped = (await listsIn(rest, context)).filter(isBoard);
  if (piped.length > 0) for (const { labels } of lists) labels[0] ||= "latex";
  return [...piped, ...lists];
}

/** Every list of records in a body, whether or not it is a board. Each parser is loaded when it is tried. */
export async function listsIn(content: string | Document, context: PageContext): Promise<RecordList[]> {
  if (typeof content !== "string") return (await import("./tables.ts")).listsOfDocument(content, context);
  if (looksLikeJson(content)) return listsInValue(parseJson(content, context.label), context, "scores");
  // A terminal's boxes are a pipe table in other characters.
  if (/^\s*[│┃║]/m.test(content.slice(0, 20_000)))
    return listsIn(content.replace(/[│┃║]/g, "|").replace(/^[ \t]*[\u2500-\u257f]+[ \t]*\r?\n/gm, ""), context);
  if (isNextStream(content)) return jsonLists(nextPayload(content, context), context);
  const scripted = SCRIPT.test(content.slice(0, 5000)) ? await scriptLists([content], context) : [];
  if (scripted.length > 0) return scripted;
  const typeset = /\\begin\{\w*(?:tabu|longtable|tblr|array)/i.test(content) && (await latexLists(content, context));
  if (typeset) return typeset;
  // Before the markup is judged, since a CSV's comments look like Markdown's headings, and its cells may hold HTML.
  if (!/^\s*</.test(content) && !hasPipeTable(content)) {
    const lists = (await import("./delimited.ts")).delimitedLists(content, context);
    if (lists.length > 0) return lists;
  }
  const markup = markupOf(content, context);
  if (markup === "html") return htmlLists(content, context);
  if (markup === "plain" || !(hasPipeTable(content) || /^```|<table/im.test(content))) {
    const lists = (await import("./fixed-width.ts")).fixedWidthLists(content, context);
    if (lists.length === 0) lists.push(...(await import("./unheaded.ts")).unheadedLists(content, context));
    if (lists.length > 0 || markup === "plain") return lists;
  }
  return listsIn((await READERS[markup]())(content, context.label), context);
}
