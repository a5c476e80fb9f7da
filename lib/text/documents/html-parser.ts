import { type Handler, Parser } from "htmlparser2";

export const BLOCK: RegExp =
  /^(?:address|article|aside|blockquote|body|d[dlt]|details|div|fieldset|fig(?:caption|ure)|footer|form|h[1-6r]|header|li|main|nav|[ou]l|p|pre|section|summary)$/;

/** A start tag ends the outermost open element that it `closes`, looking no further out than one that it is `within`. */
const OMITTED_ENDS: { tag: RegExp; closes: RegExp; within: RegExp }[] = [
  { tag: /^t[dh]$/, closes: /^(?:t[dh]|caption)$/, within: /^(?:tr|table)$/ },
  { tag: /^tr$/, closes: /^(?:t[dhr]|caption)$/, within: /^t(?:able|body)$/ },
  { tag: /^t(?:head|body|foot)$/, closes: /^(?:t[dhr]|caption|t(?:head|body|foot))$/, within: /^table$/ },
  { tag: /^li$/, closes: /^li$/, within: /^(?:[ou]l|menu|table)$/ },
  { tag: /^d[dt]$/, closes: /^d[dt]$/, within: /^(?:dl|table)$/ },
  { tag: /^a$/, closes: /^a$/, within: /^t(?:[dh]|able)$/ },
  { tag: BLOCK, closes: /^p$/, within: /^(?:div|table|button)$/ },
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
    if (!this.#seen.has(name)) this.#seen.set(name, { start, rule: OMITTED_ENDS.find(({ tag }) => tag.test(name)) });
    const { rule } = this.#seen.get(name)!;
    for (let at = this.#open.length - 1; rule && at > 0 && !rule.within.test(this.#open[at]!.name); at--)
      if (rule.closes.test(this.#open[at]!.name)) this.#close(this.#open[at]!.name);
    super.onopentagname(start, end);
  }

  override onclosetag(start: number, end: number): void {
    const name = this.#html.slice(start, end).toLowerCase();
    if (name === this.#open.at(-1)!.name || name === "br") super.onclosetag(start, end);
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
