import { sha256 } from "../base/files.ts";
import { escapeMarkup } from "../report/html/escape.ts";
import { folderName, folderOf, type Manifest, type Publication } from "./manifest.ts";

export const FEED_FILE = "feed.xml";

const MOST_ENTRIES = 50;

/** A version 8 UUID made from a name, so that publishing again gives the same ids. */
export function uuidFor(name: string): string {
  return sha256(name).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "urn:uuid:$1-$2-8$3-8$4-$5");
}

/** XML has no way to write most control characters. */
const text = (words: string): string => escapeMarkup(words.replace(/\p{Cc}/gu, " "));

/** An Atom feed of the latest editions and corrections. Its links are relative unless the site has a base address. */
export function feedOf(
  { title, baseUrl, publications }: Manifest,
  describe: (publication: Publication) => string,
): string {
  const base = text(baseUrl ?? "");
  const idOf = (each: Publication): string => `${folderOf(each)} ${each.published}`;
  const entry = (each: Publication): string => `<entry>
<id>${uuidFor(idOf(each))}</id>
<title>${text(each.title)}</title>
<link href="${base}${text(encodeURIComponent(each.audit))}/${folderName(each)}/index.html"/>
<updated>${each.published}</updated>
<summary>${text([`${describe(each)}.`, each.description, ...each.differences].join(" "))}</summary>
</entry>
`;
  return `<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<id>${uuidFor(`feed ${publications.slice(0, 1).map(idOf)}`)}</id>
<title>${text(title)}</title>
<author><name>${text(title)}</name></author>
<link href="${base}index.html"/>
<link rel="self" href="${base}${FEED_FILE}"/>
<updated>${publications.at(-1)?.published}</updated>
${publications.toReversed().slice(0, MOST_ENTRIES).map(entry).join("")}</feed>
`;
}
