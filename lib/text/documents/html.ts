import { load } from "cheerio/slim";
import { DomHandler, type Element } from "domhandler";
import { UnusableError } from "../../base/errors.ts";
import type { TextBlock } from "../page.ts";
import { type Cell, collapsed, type Document, overLimit, raised } from "./document.ts";
import { BLOCK, PageParser } from "./html-parser.ts";
import { TableBuilder } from "./html-table.ts";
import { cellOf, Gap, joined, type Piece } from "./inline.ts";

const DEEPEST = 1000;
const MOST_ELEMENTS = 2_000_000;
const MOST_COPIES = 1_000_000;

const TABLE_PARTS = new Set(["td", "tr", "thead", "tbody", "caption"]);
/** Elements whose content is never text on the page. */
const UNREAD = /^(?:script|style|noscript|template|title|svg|canvas|iframe|object|select|textarea|annotation)$/;
const HIDING_CLASS = /(?:^|\s)(?:sr-only|visually-hidden|screen-reader-text|sortkey|mw-editsection|headerlink)(?:\s|$)/;
const HIDDEN_WHEN_NARROW = /:(?:block|inline|flex|grid|table|contents)|\bd-\w\w-/;
const PUBLISHED =
  /^(?:(?:article|og):published_time|datePublished|citation_(?:publication_)?date|(?:dc\.|pub|publish_?)?date)$/i;

type Attributes = Record<string, string>;

/** The part that an element plays, since tables are also built of `div`s with roles. */
function partOf(name: string, { role }: Attributes): string {
  if (name === "th" || (role && /^(?:(?:grid)?cell|(?:column|row)header)$/.test(role))) return "td";
  return role === "row" ? "tr" : role === "table" || role === "grid" ? "table" : name;
}

function isHidden({ hidden, id = "", style, class: classes }: Attributes): boolean {
  // React streams a page's real content in hidden elements named S:0, S:1 and so on.
  if (hidden !== undefined) return !/^S:\w+$/.test(id);
  if (style && /display:\s*none|visibility:\s*hidden/i.test(style)) return true;
  if (!classes) return false;
  return (
    HIDING_CLASS.test(classes) ||
    (/(?:^|\s)(?:hidden|d-none)(?:\s|$)/.test(classes) && !HIDDEN_WHEN_NARROW.test(classes))
  );
}

const MAKER_CLASS =
  /(?:\b|_)(?:provider|maker|vendor|org|organi[sz]ation|creator|company|author|developer|lab)(?:\b|_)/i;
const SMALL_CLASS =
  /(?:\b|_)(?:byline|sub(?:title|text)?|muted|secondary|meta|badge|pill|chip|tag|text-xs|small|desc(?:ription)?)(?:\b|_)/i;
const FAINT = /\b(?:text-(?:gr[ae]y|slate|zinc|neutral|stone)-[3-6]00|opacity-[3-7]\d|dim|faint|gr[ae]y)\b/;

/** Names are set beside a maker, a badge or small print, which only the markup tells from the name. */
function asideOf({ name, attributes: { class: classes = "" } }: Open, follows: boolean): Piece["aside"] {
  if (MAKER_CLASS.test(classes)) return "maker";
  return name === "small" || SMALL_CLASS.test(classes) || (follows && FAINT.test(classes)) ? "small" : undefined;
}

/** An element that has begun, with what it inherits from those around it. */
interface Open {
  name: string;
  attributes: Attributes;
  part: string;
  kind: TextBlock["kind"];
  depth: number;
  hidden: boolean;
  unread: boolean;
  raised: boolean;
  inCell: boolean;
  link: { text: string; href: string } | null;
  table: TableBuilder | null;
}

const ROOT: Open = {
  ...{ name: "", attributes: {}, part: "", kind: "paragraph", depth: 0 },
  ...{ hidden: false, unread: false, raised: false, inCell: false, link: null, table: null },
};

/** Gathers a page's runs of text into blocks and tables while it is parsed: a tree of a long table would triple the time. */
class Flow {
  readonly items: Document["items"] = [];
  /** The page without what is in its tables. */
  readonly tree = new DomHandler();
  readonly open: Open[] = [ROOT];
  readonly #label: string;
  #pieces: Piece[] = [];
  #links: NonNullable<TextBlock["links"]> = [];
  #gap: number = Gap.none;
  #lastBegun = ROOT;
  #elements = 0;
  /** Since the last text: whether there was a `<br>`, and how many elements began or ended. */
  #broken = false;
  #tags = 0;
  #copies = 0;

  constructor(html: string, label: string) {
    this.#label = label;
    const text = html.replace(/\r\n?/g, "\n");
    new PageParser(text, this).end(text);
    this.#endBlock(ROOT);
  }

  ontext(written: string): void {
    const around = this.open.at(-1)!;
    if (!around.table) this.tree.ontext(written);
    if (around.hidden || around.unread) return;
    const text = around.raised ? raised(written) : written;
    const last = this.#pieces.at(-1);
    if (around.link) around.link.text += text;
    if (text.trim() === "" && around.kind !== "code") {
      if (last) last.text += " ";
      return;
    }
    const below = this.#broken && this.#tags > 2;
    if (last && this.#gap === Gap.none) last.text += text;
    else this.#pieces.push({ text, gap: this.#gap, link: around.link !== null, below, aside: undefined });
    this.#gap = Gap.none;
    this.#broken = false;
    this.#tags = 0;
  }

  onopentag(name: string, attributes: Attributes): void {
    if (++this.#elements > MOST_ELEMENTS) throw new UnusableError(this.#label, overLimit(MOST_ELEMENTS, "elements"));
    if (this.open.length > DEEPEST)
      throw new UnusableError(this.#label, `its elements are nested over the limit of ${DEEPEST} deep.`);
    const outer = this.open.at(-1)!;
    const part = partOf(name, attributes);
    const { kind, depth, hidden, unread, raised, inCell, link, table } = outer;
    const inner: Open = { name, attributes, part, kind, depth, hidden, unread, raised, inCell, link, table };
    this.open.push(inner);
    this.#lastBegun = inner;
    this.#tags++;
    this.#broken ||= name === "br";
    if (!table) this.tree.onopentag(name, attributes);
    if (unread) inner.part = "unread";
    else if (part === "table") {
      this.#endBlock({ ...outer, inCell: false });
      // Rows behind "show more" and columns dropped on a narrow screen still belong to the board.
      inner.table = new TableBuilder(attributes.id ?? "", hidden || isHidden(attributes));
      inner.hidden = inner.inCell = false;
    } else if (table && TABLE_PARTS.has(part)) {
      this.#endBlock(outer);
      if (part === "td" || part === "caption") [inner.hidden, inner.inCell] = [false, true];
      else this.#endRow(table);
    } else if (BLOCK.test(name)) {
      this.#endBlock(outer);
      inner.part = "block";
      inner.hidden ||= isHidden(attributes);
      inner.kind = name === "pre" ? "code" : /^h\d$/.test(name) ? "heading" : kind;
      if (name === "li") inner.depth++;
    } else {
      inner.part = "inline";
      inner.hidden ||= isHidden(attributes);
      inner.raised ||= name === "sup";
      inner.unread = UNREAD.test(name) || (name === "sup" && /reference|footnote/.test(attributes.class ?? ""));
      if (name === "a") inner.link = { text: "", href: attributes.href ?? "" };
      if (name === "a") this.#links.push(inner.link!);
      if (name === "br" && this.#pieces.length > 0) this.#pieces.at(-1)!.text += "\n";
      if (name !== "br" && this.#gap < Gap.line) this.#gap |= Gap.opened;
    }
  }

  onclosetag(name: string): void {
    // The text may stop inside a tag, which then never began.
    if (this.open.at(-1)!.name !== name) return;
    const inner = this.open.pop()!;
    const { part, table } = inner;
    if (!this.open.at(-1)!.table) this.tree.onclosetag();
    if (inner.inCell && part !== "td" && inner === this.#lastBegun && this.#tags === 0 && this.#pieces.length > 0)
      this.#pieces.at(-1)!.aside = asideOf(inner, this.#pieces.length > 1);
    this.#tags++;
    if (part === "td") table!.addCell(cellOf(this.#take()), inner.attributes);
    else if (part === "caption") table!.table.caption = joined(this.#take());
    else if (part === "inline") this.#gap |= this.#gap < Gap.line ? Gap.closed : 0;
    else if (part === "block") this.#endBlock(inner);
    else if (part !== "unread") {
      this.#endBlock(inner);
      this.#endRow(table!);
      if (part !== "tr") table!.endSection();
      if (part === "table") this.items.push(table!.table);
    }
  }

  #endRow(table: TableBuilder): void {
    this.#copies += table.endRow();
    if (this.#copies > MOST_COPIES) throw new UnusableError(this.#label, overLimit(MOST_COPIES, "merged cells"));
  }

  #endBlock({ kind, depth, inCell }: Open): void {
    this.#gap = Gap.line;
    if (this.#pieces.length === 0 || (inCell && kind !== "code")) return;
    const links = this.#links
      .map(({ text, href }) => ({ text: collapsed(text), href }))
      .filter(({ text, href }) => text && /^[^#]/.test(href));
    const pieces = this.#take();
    const written = pieces.map(({ text }) => text).join("");
    const text = kind === "code" ? written.replace(/^\n+/, "").trimEnd() : joined(pieces);
    if (collapsed(text))
      this.items.push({ kind, text, page: null, ...(depth > 0 && { depth }), ...(links.length > 0 && { links }) });
  }

  #take(): Piece[] {
    const pieces = this.#pieces;
    this.#pieces = [];
    if (this.#links.length > 0) this.#links = [];
    return pieces;
  }
}

export function readHtml(html: string, label: string): Document {
  const { tree, items } = new Flow(html, label);
  const marked = load(tree.root)("title, meta, time, [itemprop]");
  const written = ({ attribs }: Element): string => attribs.content ?? attribs.datetime ?? "";
  const isDate = ({ attribs }: Element): boolean =>
    PUBLISHED.test(attribs.property ?? attribs.name ?? attribs.itemprop ?? "");
  const inScript = /"datePublished\\?":\s*\\?"([^"\\]{8,40})/.exec(html)?.slice(1) ?? [];
  // Of several times, any may belong to a comment or to another post.
  const times = marked.filter("time[datetime]").toArray().map(written);
  const agree = new Set(times.map((time) => time.slice(0, 10))).size === 1;
  return {
    title: collapsed(marked.filter("title:not(svg *)").first().text()) || null,
    dates: [...marked.toArray().filter(isDate).map(written), ...inScript, ...(agree ? times : [])],
    items,
  };
}

/** One cell's worth of HTML. */
export function readHtmlCell(html: string, label: string): Cell {
  const table = new Flow(`<table><tr><td>${html}`, label).items.at(-1);
  return table?.kind === "table" ? (table.rows[0]?.[0] ?? "") : "";
}
