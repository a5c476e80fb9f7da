import MarkdownIt, { type StateCore, type StateInline, type Token } from "markdown-it";
import footnotes from "markdown-it-footnote";
import { cached } from "../../base/collections.ts";
import type { Ledger } from "../ledger.ts";
import { VERDICT_SIGNS } from "../wording.ts";
import { escapeMarkup } from "./escape.ts";
import { typeset } from "./mathml.ts";

type Env = { ledger?: Ledger };
type InlineRule = (state: StateInline, silent: boolean) => boolean;

/** A rule for what a sticky pattern finds at the parser's place. */
function inlineRule(pattern: RegExp, emit: (state: StateInline, found: string[]) => void): InlineRule {
  return (state, silent) => {
    pattern.lastIndex = state.pos;
    const found = pattern.exec(state.src);
    if (!found || pattern.lastIndex > state.posMax) return false;
    if (!silent) emit(state, found);
    state.pos = pattern.lastIndex;
    return true;
  };
}

/** Up to the next sign that opens a rule here. The usual rule is slower, and also stops at signs kept for plug-ins. */
const textRule = inlineRule(/[^\n\\`~*_[\]!<&^]+/y, (state, [text]) => {
  state.pending += text;
});

/** The one piece of HTML that a report's Markdown holds. All other HTML is shown as text. */
const anchorRule = inlineRule(/<a id="([\w-]{1,87})"><\/a>/y, (state, [, id]) => {
  state.push("anchor", "", 0).content = id!;
});

/** Most links are a bare figure that leads to its note. The general rule would read each one's text twice over. */
const figureRule = inlineRule(/\[([\d .,%±−+]{1,40})\]\((#[\w-]+)\)/y, (state, [, figure, target]) => {
  state.push("link_open", "a", 1).attrs = [["href", target!]];
  state.push("text", "", 0).content = figure!;
  state.push("link_close", "a", -1);
});

const VERDICTS_BY_SIGN = new Map(Object.entries(VERDICT_SIGNS).map(([verdict, sign]) => [`${sign} `, verdict]));

/** The verdict whose sign opens some text. */
const verdictOf = (text = ""): string | undefined => VERDICTS_BY_SIGN.get(text.slice(0, 2));

/** Each kind of quoted block that the report writes is known by how it opens. */
function panelOf(opening = ""): string | undefined {
  const verdict = verdictOf(/^(?:<a id="claim-[\w-]+"><\/a>)?\*\*(..)/.exec(opening)?.[1]);
  if (verdict) return `verdict ${verdict}`;
  if (opening.startsWith('<a id="w')) return "working";
  if (opening.startsWith('<a id="calculator-')) return "working calculator";
  return opening.startsWith("**Note.**") ? "notice" : undefined;
}

const wordsOf = ({ children }: Token): string =>
  children!.map(({ type, content }) => (type === "text" || type === "code_inline" ? content : "")).join("");

/** The characters of a table that fit across a phone, with two for the space between columns. */
const WIDEST_TABLE = 40;

/** A table that a phone would cut has its rows stacked there, so each cell carries its column's title. */
function classifyTable(tokens: Token[], start: number): void {
  const [titles, widths, cells]: [string[], number[], Token[]] = [[], [], []];
  for (let index = start; tokens[index]!.type !== "table_close"; index++) {
    const { type } = tokens[index]!;
    if (type !== "th_open" && type !== "td_open") continue;
    const words = wordsOf(tokens[index + 1]!);
    const column = type === "th_open" ? titles.push(words) - 1 : cells.length % titles.length;
    cells.push(tokens[index]!);
    const unbroken = words.replaceAll(" ± ", "_±_").split(/ |(?<=-)(?<!\d{4}-|\d{4}-\d\d-)/);
    widths[column] = unbroken.reduce((most, { length }) => Math.max(most, length), widths[column] ?? 0);
    if (words === "–") tokens[index]!.attrSet("class", "empty");
  }
  const claims = /^Claim/.test(titles[0]!) && /^On the day/.test(titles[1] ?? "");
  if (!claims && widths.reduce((sum, width) => sum + width + 2, -2) <= WIDEST_TABLE) return;
  tokens[start]!.attrSet("class", claims ? "stacks claims" : "stacks");
  for (const [index, cell] of cells.entries()) cell.attrSet("data-title", titles[index % titles.length]!);
}

/** As GitHub names them, so that a link to a heading works in both. */
function headingId(inline: Token, taken: Map<string, number>): string {
  const slug = wordsOf(inline)
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");
  const count = taken.get(slug) ?? 0;
  taken.set(slug, count + 1);
  return count > 0 ? `${slug}-${count}` : slug;
}

function addClasses({ tokens }: StateCore): void {
  const taken = new Map<string, number>();
  for (const [index, token] of tokens.entries()) {
    if (token.type === "heading_open") token.attrSet("id", headingId(tokens[index + 1]!, taken));
    if (token.type === "blockquote_open") {
      const panel = panelOf(tokens[index + 2]?.content);
      if (panel) token.attrSet("class", panel);
    }
    if (token.type === "table_open") classifyTable(tokens, index);
    token.children?.forEach((child, place, all) => {
      const cited = child.type === "link_open" && /^#([ws]\d+)$/.exec(String(child.attrGet("href")))?.[1];
      if (cited) child.attrs!.push(["class", "figure"], ["data-cites", cited]);
      const verdict = child.type === "strong_open" && verdictOf(all[place + 1]?.content);
      if (verdict) child.attrSet("class", `label ${verdict}`);
    });
    // A paragraph that is wholly in italics is a caption or a byline.
    if (token.type === "paragraph_open" && /^\*(?:\\.|[^*\\])+\*$/.test(tokens[index + 1]!.content))
      token.attrSet("class", "aside");
  }
}

/** A date, a figure with its margin, or so many in 100, which no line should break. */
const WHOLE =
  /\d(?<!\w\d)(?:\d{3}-\d\d-\d\d\b|\d? [A-Z][a-z]{2,8} \d{4}\b|[\d,.]{0,20} ± \d+(?:\.\d+)?|\d? \w+ in 100\b|\d{2,3} to \d{3,4}\))/g;

const renderer = new MarkdownIt().disable(["replacements", "linkify", "html_block", "html_inline"]).use(footnotes);
renderer.inline.ruler.at("text", textRule);
renderer.inline.ruler.before("autolink", "anchor", anchorRule);
renderer.inline.ruler.after("text", "figure", figureRule);
renderer.core.ruler.push("classes", addClasses);

// Every citation of a source links to the same address.
const addresses = new Map<string, string>();
const normalizeLink = renderer.normalizeLink.bind(renderer);
renderer.normalizeLink = (url) => cached(addresses, url, () => normalizeLink(url));

const { rules } = renderer.renderer;
const [plainFence, plainImage] = [rules.fence!, rules.image!];
rules.text = (tokens, index) => {
  const text = renderer.utils.escapeHtml(tokens[index]!.content);
  return text.length < 5 ? text : text.replace(WHOLE, '<span class="whole">$&</span>');
};
rules.anchor = (tokens, index, _options, env) => {
  const id = tokens[index]!.content;
  const calculator = (env as Env).ledger?.calculators.get(id);
  return `<span id="${id}"${calculator ? ` data-calculator="${escapeMarkup(JSON.stringify(calculator))}"` : ""}></span>`;
};
rules.fence = (tokens, index, options, env, self) => {
  const equations = (env as Env).ledger?.equations.get(tokens[index]!.content.slice(0, -1));
  return equations
    ? typeset(equations)
    : plainFence(tokens, index, options, env, self).replace("<pre", '<pre tabindex="0"');
};
// Nothing loads from another host, so any picture but our own charts becomes a link.
rules.image = (tokens, index, options, env, self) => {
  const { children } = tokens[index]!;
  const address = String(tokens[index]!.attrGet("src"));
  if ((env as Env).ledger?.charts.has(address)) return plainImage(tokens, index, options, env, self);
  return `<a href="${escapeMarkup(address)}">${escapeMarkup(self.renderInlineAsText(children ?? [], options, env) || address)}</a>`;
};
rules.table_open = (tokens, index, _options, _env, self) =>
  `<div class="scroll" tabindex="0"><table${self.renderAttrs(tokens[index]!)}>\n`;
rules.table_close = () => "</table></div>\n";

/** With a ledger, its arithmetic and quotation marks are typeset and its charts are shown. */
export function renderMarkdown(markdown: string, ledger?: Ledger): string {
  addresses.clear();
  return renderer.set({ typographer: Boolean(ledger) }).render(markdown, { ledger });
}
