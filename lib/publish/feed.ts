import { escapeMarkup } from "../report/html/escape.ts";
import { type Manifest, uuidFor } from "./manifest.ts";

export const FEED_FILE = "feed.xml";

const MOST_ENTRIES = 50;

export interface FeedEntry {
  /** The folder that it leads to, from the site's root. */
  folder: string;
  at: string;
  title: string;
  summary: string;
}

/** XML has no way to write most control characters, half of a surrogate pair, U+FFFE or U+FFFF. */
const text = (words: string): string => escapeMarkup(words.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " "));

export function addressOf(path: string): string {
  return path.split("/").map(encodeURIComponent).join("/");
}

/** An Atom feed of the latest of `entries`, which come oldest first. Its links are relative unless the site has a base address. */
export function feedOf({ id, title, baseUrl }: Manifest, entries: readonly FeedEntry[]): string {
  const base = text(baseUrl ?? "");
  const entry = ({ folder, at, title, summary }: FeedEntry): string => `<entry>
<id>${uuidFor(`${folder} ${at}`)}</id>
<title>${text(title)}</title>
<link href="${base}${text(addressOf(folder))}/index.html"/>
<updated>${at}</updated>
<summary>${text(summary)}</summary>
</entry>
`;
  return `<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<id>${id}</id>
<title>${text(title)}</title>
<author><name>${text(title)}</name></author>
<link href="${base}index.html"/>
<link rel="self" href="${base}${FEED_FILE}"/>
<updated>${entries.at(-1)?.at}</updated>
${entries.toReversed().slice(0, MOST_ENTRIES).map(entry).join("")}</feed>
`;
}
