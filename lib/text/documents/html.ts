import { type CheerioAPI, load } from "cheerio";
import { type AnyNode, Element, isTag, isText } from "domhandler";
import { adapter } from "parse5-htmlparser2-tree-adapter";
import { UnusableError } from "../../base/errors.ts";
import type { TextBlock } from "../page.ts";
import { type Cell, collapsed, type Document, overLimit, raised } from "./document.ts";
import { TableBuilder } from "./html-table.ts";
import { cellOf, Gap, joined, type Piece } from "./inline.ts";

const DEEPEST = 1000;
const MOST_ELEMENTS = 2_000_000;
const MOST_COPIES = 1_000_000;

const BLOCK =
  /^(?:address|article|aside|blockquote|body|d[dlt]|details|div|fieldset|fig(?:caption|ure)|footer|form|h[1-6r]|header|li|main|nav|[ou]l|p|pre|section|summary)$/;
/** Elements whose content is never text on the page. */
const UNREAD = /^(?:script|style|noscript|template|title|svg|canvas|iframe|object|select|textarea|annotation)$/;
const HIDING_CLASS = /(?:^|\s)(?:sr-only|visually-hidden|screen-reader-text|sortkey|mw-editsection|headerlink)(?:\s|$)/;
const HIDDEN_WHEN_NARROW = /:(?:block|inline|flex|grid|table|contents)|\bd-\w\w-/;
const PUBLISHED =
  /^(?:(?:article|og):published_time|datePublished|citation_(?:publication_)?date|(?:dc\.|pub|publish_?)?date)$/i;

/** The part that an element plays, since tables are also built of `div`s with roles. */
function partOf({ name, attribs: { role } }: Element): string {
  if (name === "th" || /^(?:(?:grid)?cell|(?:column|row)header)$/.test(role ?? "")) return "td";
  return role === "row" ? "tr" : role === "table" || role === "grid" ? "table" : name;
}

function isHidden({ attribs: { hidden, id = "", style, class: classes } }: Element): boolean {
  // React streams a page's real content in hidden elements named S:0, S:1 and so on.
  if (hidden !== undefined) return !/^S:\w+$/.test(id);
  if (style && /display:\s*none|visibility:\s*hidden/i.test(style)) return true;
  if (!classes) return false;
  return (
    HIDING_CLASS.test(classes) ||
    (/(?:^|\s)(?:hidden|d-none)(?:\s|$)/.test(classes) && !HIDDEN_WHEN_NARROW.test(classes))
  );
}

/** Names are set beside a maker, a badge or small print, which only the markup tells from the name. */
function asideOf({ name, attribs: { class: classes = "" }, children }: Element): Piece["aside"] {
  if (children.length !== 1) return undefined;
  if (
    /(?:\b|_)(?:provider|maker|vendor|org|organi[sz]ation|creator|company|author|developer|lab)(?:\b|_)/i.test(classes)
  )
    return "maker";
  const isSmall =
    /(?:\b|_)(?:byline|sub(?:title|text)?|muted|secondary|meta|badge|pill|chip|tag|text-xs|small|desc(?:ription)?)(?:\b|_)/i.test(
      classes,
    );
  return isSmall || name === "small" ? "small" : undefined;
}

/** Parses as a browser does. The limits apply meanwhile, as the time to parse grows with the square of the depth. */
function parse(html: string, label: string): CheerioAPI {
  let [depth, elements] = [0, 0];
  const treeAdapter: typeof adapter = {
    ...adapter,
    // The adapter's own elements take three times the memory, for attributes' namespaces.
    createElement(name, namespace, attributes) {
      if (++elements > MOST_ELEMENTS) throw new UnusableError(label, overLimit(MOST_ELEMENTS, "elements"));
      const element = new Element(name, {}, []);
      element.namespace = namespace;
      for (const { name, value } of attributes) element.attribs[name] = value;
      return element;
    },
    adoptAttributes() {},
    onItemPop: () => void depth--,
    onItemPush() {
      if (++depth > DEEPEST)
        throw new UnusableError(label, `its elements are nested over the limit of ${DEEPEST} deep.`);
    },
  };
  return load(html, { treeAdapter });
}

/** What a node inherits from the elements around it. */
interface Around {
  kind: TextBlock["kind"];
  depth: number;
  hidden?: boolean;
  raised?: boolean;
  aside?: Piece["aside"];
  link?: { text: string; href: string };
  table?: TableBuilder;
  inCell?: boolean;
}

/** Gathers the runs of text in a tree into blocks and tables. */
class Flow {
  readonly items: Document["items"] = [];
  readonly #label: string;
  #pieces: Piece[] = [];
  #links: NonNullable<TextBlock["links"]> = [];
  #gap: number = Gap.none;
  #copies = 0;

  constructor(label: string) {
    this.#label = label;
  }

  read(nodes: readonly AnyNode[], around: Around): void {
    for (const node of nodes) {
      if (isTag(node)) this.#element(node, around);
      else if (isText(node) && !around.hidden) this.#text(node.data, around);
    }
  }

  #text(written: string, around: Around): void {
    const text = around.raised ? raised(written) : written;
    const last = this.#pieces.at(-1);
    if (around.link) around.link.text += text;
    if (text.trim() === "" && around.kind !== "code") {
      if (last) last.text += " ";
      return;
    }
    if (last && this.#gap === Gap.none) last.text += text;
    else this.#pieces.push({ text, gap: this.#gap, link: around.link !== undefined, aside: around.aside });
    this.#gap = Gap.none;
  }

  #element(element: Element, outer: Around): void {
    const { name, attribs, children } = element;
    const part = partOf(element);
    const hidden = outer.hidden === true || isHidden(element);
    if (part === "table") {
      this.#endBlock({ ...outer, inCell: false });
      // Rows behind "show more" and columns dropped on a narrow screen still belong to the board.
      const inside = { ...outer, hidden: false, inCell: false, table: new TableBuilder(attribs.id ?? "", hidden) };
      this.read(children, inside);
      this.#endBlock(inside);
      this.#endRow(inside.table);
      this.items.push(inside.table.table);
    } else if (outer.table && /^(?:t[dr]|thead|tbody|caption)$/.test(part)) {
      this.#endBlock(outer);
      this.read(children, part === "td" || part === "caption" ? { ...outer, hidden: false, inCell: true } : outer);
      if (part === "td") outer.table.addCell(cellOf(this.#take()), attribs);
      else if (part === "caption") outer.table.table.caption = joined(this.#take());
      else this.#endRow(outer.table);
      if (part === "thead" || part === "tbody") outer.table.endSection();
    } else if (BLOCK.test(name)) {
      const kind = name === "pre" ? "code" : /^h\d$/.test(name) ? "heading" : outer.kind;
      const inside = {
        ...outer,
        hidden,
        kind,
        aside: outer.inCell ? asideOf(element) : undefined,
        depth: outer.depth + Number(name === "li"),
      };
      this.#endBlock(outer);
      this.read(children, inside);
      this.#endBlock(inside);
    } else {
      const inside = {
        ...outer,
        hidden,
        aside: outer.inCell ? asideOf(element) : undefined,
        raised: outer.raised === true || name === "sup",
      };
      if (name === "a") inside.link = { text: "", href: attribs.href ?? "" };
      if (name === "a") this.#links.push(inside.link!);
      if (name === "br" && this.#pieces.length > 0) this.#pieces.at(-1)!.text += "\n";
      if (name !== "br" && this.#gap < Gap.line) this.#gap |= Gap.opened;
      const isFootnote = name === "sup" && /reference|footnote/.test(attribs.class ?? "");
      if (!UNREAD.test(name) && !isFootnote) this.read(children, inside);
      if (this.#gap < Gap.line) this.#gap |= Gap.closed;
    }
  }

  #endRow(table: TableBuilder): void {
    this.#copies += table.endRow();
    if (this.#copies > MOST_COPIES) throw new UnusableError(this.#label, overLimit(MOST_COPIES, "merged cells"));
  }

  #endBlock({ kind, depth, inCell }: Around): void {
    this.#gap = Gap.line;
    if (this.#pieces.length === 0 || (inCell && kind !== "code")) return;
    const links = this.#links
      .map(({ text, href }) => ({ text: collapsed(text), href }))
      .filter(({ text, href }) => text && /^[^#]/.test(href));
    const pieces = this.#take();
    const text =
      kind === "code"
        ? pieces
            .map(({ text }) => text)
            .join("")
            .replace(/^\n+/, "")
            .trimEnd()
        : joined(pieces);
    if (collapsed(text))
      this.items.push({ kind, text, page: null, ...(depth > 0 && { depth }), ...(links.length > 0 && { links }) });
  }

  #take(): Piece[] {
    const pieces = this.#pieces;
    [this.#pieces, this.#links] = [[], []];
    return pieces;
  }
}

function itemsOf($: CheerioAPI, label: string): Document["items"] {
  const flow = new Flow(label);
  flow.read($.root()[0]!.children, { kind: "paragraph", depth: 0 });
  return flow.items;
}

export function readHtml(html: string, label: string): Document {
  const $ = parse(html, label);
  const marked = $("title, meta, time, [itemprop]");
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
    items: itemsOf($, label),
  };
}

/** One cell's worth of HTML. */
export function readHtmlCell(html: string, label: string): Cell {
  const table = itemsOf(parse(`<table><tr><td>${html}`, label), label).at(-1);
  return table?.kind === "table" ? (table.rows[0]?.[0] ?? "") : "";
}
