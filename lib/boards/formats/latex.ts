import { collapsed, type Document, raised, type Table } from "../../text/documents/document.ts";
import { TableBuilder } from "../../text/documents/html-table.ts";

/** A group in braces, with up to two levels inside it. */
const GROUP = String.raw`\{((?:[^{}]|\{(?:[^{}]|\{[^{}]{0,300}\}){0,300}\}){0,600})\}`;
const OPTION = String.raw`(?:\[[^[\]]{0,40}\])?`;
const command = (pattern: string): RegExp => new RegExp(String.raw`\\${pattern}`, "g");

const TABULAR = command(String.raw`(begin|end)\{(tabular[*xy]?|tabu|longtable|(?:long)?tblr|NiceTabular|array)\}`);
const ARGUMENTS = new RegExp(String.raw`^(?:\s{0,9}${OPTION}${GROUP})`);
const CAPTION = command(`caption\\*?${OPTION}${GROUP}`);
const RULES = command(
  String.raw`(?:(?:top|mid|bottom)rule|hline|hdashline|addlinespace|end(?:first)?head|end(?:last)?foot)${OPTION}|\\(?:cmidrule${OPTION}(?:\(\w{0,4}\))?|cline|rowcolor${OPTION}|specialrule${GROUP}${GROUP}|noalign|label|caption)${GROUP}`,
);
/** Commands whose first argument is not text on the page. */
const UNSHOWN = command(
  String.raw`(?:cite[a-z]{0,4}|[a-z]{0,4}ref|footnote|tnote|(?:cell|text)?color|colorbox|includegraphics|[hv]space\*?|[hv]?phantom|raisebox|rotatebox|scalebox)${OPTION}${GROUP}`,
);
const SIGNS: Record<string, string> = {
  pm: "±",
  textpm: "±",
  dagger: "†",
  dag: "†",
  ddagger: "‡",
  ast: "*",
  times: "×",
  sigma: "σ",
  Delta: "Δ",
  uparrow: "↑",
  downarrow: "↓",
  ldots: "…",
  dots: "…",
  cdots: "…",
  vdots: "⋮",
  textminus: "-",
  quad: " ",
};
const ACCENTS: Record<string, string> = { "'": "\u0301", "`": "\u0300", '"': "\u0308", "^": "\u0302", "~": "\u0303" };

function textIn(source: string): string {
  const text = source
    .slice(0, 2000)
    .replace(UNSHOWN, "")
    .replace(/\\(['`"^~])\{?([a-z])\}?/gi, (_, accent, letter) => (letter + ACCENTS[accent]).normalize())
    .replace(/\\textsuperscript|\\textsubscript/g, (name) => (name.includes("super") ? "^" : "_"))
    .replace(/(?<!\\)\^(\d|\{\d{1,2}\})/g, (_, digits) => raised(digits))
    .replace(/(?<!\\)[\^_](?=\{[^{}]{0,20}(?:[+-]|\\pm))/g, " ")
    .replace(/\\([a-zA-Z]+)\*? ?(?:\[\w\])?|\\(.)|[{}$^]|_(?=[{\\])|~/gs, (token, name, sign) => {
      if (name) return Object.hasOwn(SIGNS, name) ? SIGNS[name]! : "";
      if (sign) return /[&%#_$]/.test(sign) ? sign : sign === "!" ? "" : " ";
      return token === "~" ? " " : "";
    });
  return collapsed(text.replace(/-{2,3}/g, "–"));
}

/** Splits at a separator that is outside all braces. */
function splitOutside(source: string, separator: string): string[] {
  const parts: string[] = [];
  let [depth, from] = [0, 0];
  for (const { 0: token, index } of source.matchAll(/\\.|[{}&]/gs)) {
    if (token === "{" || token === "}") depth += token === "{" ? 1 : -1;
    else if (token === separator && depth <= 0) {
      parts.push(source.slice(from, index));
      from = index + token.length;
    }
  }
  return [...parts, source.slice(from)];
}

function tableOf(body: string, caption: string): Table {
  const builder = new TableBuilder("", false);
  const hanging: { text: string; rows: number }[] = [];
  for (const line of splitOutside(body.replaceAll("\\tabularnewline", "\\\\").replace(RULES, ""), "\\\\")) {
    if (!line.trim()) continue;
    let column = 0;
    for (const source of splitOutside(line.replace(/^\*?\[[\w.-]{1,12}\]/, ""), "&")) {
      const [spanning = "", colspan = "1"] = command(`multicolumn\\{(\\d+)\\}${GROUP}`).exec(source) ?? [];
      const [tall = "", rows = "1"] = command(`multirow${OPTION}\\{(\\d+)\\}(?:\\*|${GROUP})`).exec(source) ?? [];
      // The rows under a tall cell leave its place empty.
      const above = hanging[column];
      const text =
        textIn(source.replace(spanning, "").replace(tall, "")) || (above && above.rows-- > 0 ? above.text : "");
      if (tall) hanging[column] = { text, rows: Number(rows) - 1 };
      builder.addCell(text, { colspan });
      column += Number(colspan);
    }
    builder.endRow();
  }
  return { ...builder.table, caption };
}

/** The tables of a LaTeX file, each under the caption of its float. */
export function readLatex(written: string): Document {
  const items: Table[] = [];
  for (const float of written
    .replace(/\\.|%.*/g, (token) => (token[0] === "%" ? "" : token))
    .split(/\\(?:begin|end)\{table\*?\}/)) {
    const captions = [...float.matchAll(CAPTION)].map(([, caption]) => textIn(caption!));
    const bodies: string[] = [];
    let [depth, start] = [0, 0];
    for (const { 0: token, 1: edge, 2: kind, index } of float.matchAll(TABULAR)) {
      if (edge === "begin" && depth++ === 0) start = index + token.length;
      if (edge === "begin" || depth === 0 || --depth > 0) continue;
      const body = float.slice(start, index).replace(ARGUMENTS, "");
      // These take a width before their columns.
      bodies.push(/tabular./.test(kind!) ? body.replace(ARGUMENTS, "") : body);
    }
    for (const [at, body] of bodies.entries()) {
      // A table inside a cell only breaks its text into lines.
      const flat = body
        .replace(command(String.raw`begin\{tabular\}${OPTION}${GROUP}`), "{")
        .replaceAll("\\end{tabular}", "}");
      items.push(tableOf(flat, captions[at] ?? ""));
    }
  }
  return { title: null, dates: [], items };
}
