type Attributes = Record<string, string>;

const names = (list: string): Set<string> => new Set(list.split(" "));

/** Elements whose content is never text on the page. */
const UNREAD = names("script style noscript template svg canvas iframe object select textarea annotation");

export const BLOCKS: Set<string> = names(
  "address article aside blockquote body dd details div dl dt fieldset figcaption figure footer form " +
    "h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary ul",
);

const TAGS_OF_ROLES = new Map([
  ["table", "table"],
  ["grid", "table"],
  ["row", "tr"],
  ["cell", "td"],
  ["gridcell", "td"],
  ["columnheader", "td"],
  ["rowheader", "td"],
]);

/** The part that an element plays, since tables are also built of `div`s with roles. */
export function partOf(tag: string, { role }: Attributes): string {
  if (tag === "th") return "td";
  return (role && TAGS_OF_ROLES.get(role)) || tag;
}

export function isUnread(tag: string, attributes: Attributes): boolean {
  return UNREAD.has(tag) || (tag === "sup" && /reference|footnote/.test(attributes.class ?? ""));
}

const HIDING_CLASS = /(?:^|\s)(?:sr-only|visually-hidden|screen-reader-text|sortkey|mw-editsection|headerlink)(?:\s|$)/;
const HIDDEN_WHEN_NARROW = /:(?:block|inline|flex|grid|table|contents)|\bd-\w\w-/;

export function isHidden({ hidden, id = "", style, class: classes }: Attributes): boolean {
  // React streams a page's real content in hidden elements named S:0, S:1 and so on.
  if (hidden !== undefined) return !/^S:\w+$/.test(id);
  if (style && /display:\s*none|visibility:\s*hidden/i.test(style)) return true;
  if (!classes) return false;
  return (
    HIDING_CLASS.test(classes) ||
    (/(?:^|\s)(?:hidden|d-none)(?:\s|$)/.test(classes) && !HIDDEN_WHEN_NARROW.test(classes))
  );
}

/** So that `10<sup>2</sup>` and a footnote's number never join the figure before them. */
export function raised(text: string): string {
  return text.replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]!);
}
