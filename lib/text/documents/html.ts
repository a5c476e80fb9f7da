import { Parser } from "htmlparser2";
import { UnusableError } from "../../base/errors.ts";
import { grouped } from "../../base/format.ts";
import type { TextBlock } from "../page.ts";
import type { Cell } from "./document.ts";
import { collapsed, type Document } from "./document.ts";
import { BLOCKS, isHidden, isUnread, partOf, raised } from "./html-elements.ts";
import { TableBuilder } from "./html-table.ts";
import { cellOf, Gap, joined, type Piece } from "./inline.ts";

const DEEPEST = 2000;
const MOST_COPIES = 1_000_000;
const PUBLISHED =
  /^(?:(?:article|og):published_time|datePublished|citation_(?:publication_)?date|(?:dc\.|pub|publish_?)?date)$/i;

/** What an element inherits from those around it. */
interface Context {
  part: string;
  unread: boolean;
  hidden: boolean;
  link: boolean;
  depth: number;
  raised: boolean;
  kind: TextBlock["kind"];
}

/** Reads a page in one pass, with no tree: a large board costs no more memory than its cells. */
class HtmlReader {
  readonly document: Document = { title: null, dates: [], items: [] };
  readonly times: string[] = [];
  readonly #label: string;
  readonly #open: Context[] = [];
  readonly #tables: TableBuilder[] = [];
  #context: Context = {
    part: "",
    unread: false,
    hidden: false,
    link: false,
    depth: 0,
    raised: false,
    kind: "paragraph",
  };
  #pieces: Piece[] = [];
  #links: { text: string; href: string }[] = [];
  #gap: number = Gap.none;
  #copies = 0;

  constructor(label: string) {
    this.#label = label;
  }

  onopentag(tag: string, attributes: Record<string, string>): void {
    const outer = this.#context;
    if (this.#open.push(outer) > DEEPEST) {
      throw new UnusableError(this.#label, `its elements are nested over the limit of ${DEEPEST} deep.`);
    }
    const part = outer.unread ? "" : partOf(tag, attributes);
    if (!outer.unread) this.#start(part, attributes);
    if (tag === "a") this.#links.push({ text: "", href: attributes.href ?? "" });
    // Rows behind "show more" and columns dropped on a narrow screen still belong to the board.
    const hidden = !/^t(?:able|head|body|r|d)$/.test(part) && (outer.hidden || isHidden(attributes));
    this.#context = {
      part,
      unread: outer.unread || isUnread(tag, attributes),
      hidden,
      link: outer.link || tag === "a",
      depth: tag === "ul" || tag === "ol" ? outer.depth + 1 : outer.depth || Number(tag === "li"),
      raised: outer.raised || tag === "sup",
      kind: tag === "pre" ? "code" : /^h[1-6]$/.test(tag) ? "heading" : outer.kind,
    };
  }

  onclosetag(): void {
    if (this.#context.part) this.#end(this.#context.part);
    this.#context = this.#open.pop() ?? this.#context;
  }

  ontext(written: string): void {
    const context = this.#context;
    if (context.unread || context.hidden) return;
    const text = context.raised ? raised(written) : written;
    if (context.link && this.#links.length > 0) this.#links.at(-1)!.text += text;
    const last = this.#pieces.at(-1);
    if (text.trim() === "" && context.kind !== "code") {
      if (last) last.text += " ";
      return;
    }
    if (last && this.#gap === Gap.none) last.text += text;
    else this.#pieces.push({ text, gap: this.#gap, link: context.link });
    this.#gap = Gap.none;
  }

  onend(): void {
    this.#endBlock();
  }

  #start(part: string, attributes: Record<string, string>): void {
    const table = this.#tables.at(-1);
    if (part === "table") {
      this.#endBlock();
      const hidden = this.#context.hidden || isHidden(attributes);
      this.#tables.push(new TableBuilder(attributes.id ?? "", hidden, (count) => this.#countCopies(count)));
    } else if (table && (part === "tr" || part === "td")) {
      this.#endCell(table);
      if (part === "tr") table.endRow();
      else table.openCell = attributes;
    } else if (part === "br") {
      const last = this.#pieces.at(-1);
      if (last) last.text += "\n";
    } else if (BLOCKS.has(part) || part === "title") this.#endBlock();
    else this.#gap |= Gap.opened;
    this.#gap = Math.min(this.#gap, Gap.line);

    const stated = attributes.content ?? attributes.datetime;
    if (stated && PUBLISHED.test(attributes.property ?? attributes.name ?? attributes.itemprop ?? "")) {
      this.document.dates.push(stated);
    } else if (part === "time" && stated) this.times.push(stated);
  }

  #end(part: string): void {
    const table = this.#tables.at(-1);
    if (part === "title") {
      const title = joined(this.#take());
      this.document.title ||= title || null;
    } else if (table && part === "caption") table.table.caption = joined(this.#take());
    else if (table && /^t(?:able|head|body|r|d)$/.test(part)) {
      this.#endCell(table);
      if (part === "tr") table.endRow();
      else if (part !== "td") table.endSection();
      if (part === "table") this.document.items.push(this.#tables.pop()!.table);
    } else if (BLOCKS.has(part)) this.#endBlock();
    else if (this.#gap < Gap.line) this.#gap |= Gap.closed;
  }

  #countCopies(count: number): void {
    this.#copies += count;
    if (this.#copies > MOST_COPIES)
      throw new UnusableError(this.#label, `its merged cells cover over the limit of ${grouped(MOST_COPIES)} places.`);
  }

  #endCell(table: TableBuilder): void {
    if (table.openCell) table.addCell(cellOf(this.#take()), table.openCell);
    else this.#endBlock();
    table.openCell = null;
  }

  #endBlock(): void {
    const { kind, depth } = this.#context;
    this.#gap = Gap.line;
    if (this.#pieces.length === 0 || (this.#tables.at(-1)?.openCell && kind !== "code")) return;
    const links = this.#links
      .map(({ text, href }) => ({ text: collapsed(text), href }))
      .filter(({ text, href }) => text && /^[^#]/.test(href));
    const pieces = this.#take();
    const text =
      kind === "code"
        ? pieces
            .map((piece) => piece.text)
            .join("")
            .replace(/^\n+/, "")
            .trimEnd()
        : joined(pieces);
    if (collapsed(text))
      this.document.items.push({
        kind,
        text,
        page: null,
        ...(depth > 0 && { depth }),
        ...(links.length > 0 && { links }),
      });
  }

  #take(): Piece[] {
    const pieces = this.#pieces;
    this.#pieces = [];
    this.#links = [];
    return pieces;
  }
}

export function readHtml(html: string, label: string): Document {
  const reader = new HtmlReader(label);
  new Parser(reader).end(html);
  const inScript = /"datePublished\\?":\s*\\?"([^"\\]{8,40})/.exec(html)?.slice(1) ?? [];
  // Of several times, any may belong to a comment or to another post.
  const times = new Set(reader.times.map((time) => time.slice(0, 10))).size === 1 ? reader.times : [];
  return { ...reader.document, dates: [...reader.document.dates, ...inScript, ...times] };
}

/** One cell's worth of HTML. */
export function readHtmlCell(html: string, label: string): Cell {
  const table = readHtml(`<table><tr><td>${html}</td></tr></table>`, label).items.at(-1);
  return table?.kind === "table" ? (table.rows[0]?.[0] ?? "") : "";
}
