import { type Handler, Parser } from "htmlparser2";

export const BLOCK: RegExp =
  /^(?:address|article|aside|blockquote|body|d[dlt]|details|div|fieldset|fig(?:caption|ure)|footer|form|h[1-6r]|header|li|main|nav|[ou]l|p|pre|section|summary)$/;

function ends(tag: RegExp, closes: string, within: string): { tag: RegExp; closes: string[]; within: string[] } {
  return { tag, closes: closes.split(" "), within: within.split(" ") };
}

/** A start tag ends the outermost open element that it `closes`, looking no further out than one that it is `within`. */
const OMITTED_ENDS = [
  ends(/^t[dh]$/, "td th caption", "tr table"),
  ends(/^tr$/, "td th tr caption", "table tbody"),
  ends(/^t(?:head|body|foot)$/, "td th tr caption thead tbody tfoot", "table"),
  ends(/^li$/, "li", "ol ul menu table"),
  ends(/^d[dt]$/, "dd dt", "dl table"),
  ends(/^a$/, "a", "td th table"),
  ends(BLOCK, "p", "div table button"),
];

interface OpenElements extends Partial<Handler> {
  /** Outermost first. */
  readonly open: readonly { name: string }[];
}

/**
 * htmlparser2 supplies an omitted end tag only for the innermost element, so one unclosed `<sup>` would swallow a table,
 * and a stray `</div>` would end it. This follows a browser there. parse5 does too, but takes four times as long.
 */
export class PageParser extends Parser {
  readonly #html: string;
  readonly #open: OpenElements["open"];
  /** For each name, its rule and a place where it is written: the parser takes a tag by its place in the text. */
  readonly #seen = new Map<string, { start: number; rule: (typeof OMITTED_ENDS)[number] | undefined }>();

  constructor(html: string, handler: OpenElements) {
    super(handler);
    [this.#html, this.#open] = [html, handler.open];
  }

  override onopentagname(start: number, end: number): void {
    const name = this.#html.slice(start, end).toLowerCase();
    let seen = this.#seen.get(name);
    if (!seen) {
      seen = { start, rule: OMITTED_ENDS.find(({ tag }) => tag.test(name)) };
      this.#seen.set(name, seen);
    }
    const { rule } = seen;
    for (let at = this.#open.length - 1; rule && at > 0 && !rule.within.includes(this.#open[at]!.name); at--)
      if (rule.closes.includes(this.#open[at]!.name)) this.#close(this.#open[at]!.name);
    super.onopentagname(start, end);
  }

  override onclosetag(start: number, end: number): void {
    const written = this.#html.slice(start, end);
    const { name: inner } = this.#open.at(-1)!;
    const name = written === inner ? inner : written.toLowerCase();
    if (name === inner || name === "br") super.onclosetag(start, end);
    else this.#closeOuter(name);
  }

  /** An end tag reaches no further than the table that it is in, and that of any heading ends any other. */
  #closeOuter(name: string): void {
    const matches = (open: string): boolean => open === name || /^h\dh\d$/.test(open + name);
    const nearest = this.#open.findLast((open) => matches(open.name) || open.name === "table");
    if (nearest && matches(nearest.name)) this.#close(nearest.name);
  }

  #close(name: string): void {
    const { start } = this.#seen.get(name)!;
    super.onclosetag(start, start + name.length);
  }
}
