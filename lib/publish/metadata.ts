// What a site says to programs: a feed for feed readers, and each claim's verdict for search engines.
import { dayOf } from "../base/days.ts";
import { spaced } from "../base/format.ts";
import type { Verdict } from "../checks/verdict.ts";
import { escapeMarkup } from "../report/html/escape.ts";
import { isPlaceholder } from "../snapshots/address.ts";
import { type Manifest, uuidFor } from "./manifest.ts";
import { byTime, editionTitle, news, type PublishedEdition, withdrawalNotice } from "./record.ts";

export const FEED_FILE = "feed.xml";

const MOST_ENTRIES = 50;

/** A claim that cannot be decided has no place on the scale. */
const RATINGS: Partial<Record<Verdict, number>> = { fails: 1, caveat: 2, holds: 3 };

/** XML has no way to write most control characters, half of a surrogate pair, U+FFFE or U+FFFF. */
const text = (words: string): string => escapeMarkup(words.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " "));

export function addressOf(path: string): string {
  return path.split("/").map(encodeURIComponent).join("/");
}

/** An Atom feed of the latest editions and withdrawals. Its links are relative unless the site has a base address. */
export function feedOf({ id, title, baseUrl, withdrawals }: Manifest, record: readonly PublishedEdition[]): string {
  const base = text(baseUrl ?? "");
  const entry = (folder: string, published: string, heading: string, summary: string) => ({
    published,
    xml: `<entry>
<id>${uuidFor(`${folder} ${published}`)}</id>
<title>${text(heading)}</title>
<link href="${base}${text(addressOf(folder))}/index.html"/>
<updated>${published}</updated>
<summary>${text(summary)}</summary>
</entry>
`,
  });
  const editions = record.map((each) => {
    const summary = spaced(news(each), each.description, `${editionTitle(each)}.`);
    return entry(each.folder, each.published, each.corrects ? `Correction: ${each.title}` : each.title, summary);
  });
  const notices = withdrawals.map((each) =>
    entry(each.audit, each.at, `Withdrawn: ${each.audit}`, withdrawalNotice(each)),
  );
  const latest = [...editions, ...notices].sort(byTime).reverse().slice(0, MOST_ENTRIES);
  return `<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<id>${id}</id>
<title>${text(title)}</title>
<author><name>${text(title)}</name></author>
<link href="${base}index.html"/>
<link rel="self" href="${base}${FEED_FILE}"/>
<updated>${latest[0]?.published}</updated>
${latest.map(({ xml }) => xml).join("")}</feed>
`;
}

/** An edition's claims as schema.org data, for the head of its page at `address`. Format 1 kept too little for it. */
export function claimReviews({ results, published }: PublishedEdition, address: string, publisher: string): string {
  const reviews = results.claims
    .filter(({ label }) => label)
    .map(({ id, verdict, label, title, words, url, date }) => ({
      "@context": "https://schema.org",
      "@type": "ClaimReview",
      url: `${address}#claim-${id.toLowerCase()}`,
      datePublished: dayOf(published),
      author: { "@type": "Organization", name: publisher },
      claimReviewed: words ?? title,
      itemReviewed: {
        "@type": "Claim",
        name: title,
        datePublished: date ?? undefined,
        appearance: url && !isPlaceholder(url) ? { "@type": "CreativeWork", url } : undefined,
      },
      reviewRating: {
        "@type": "Rating",
        alternateName: label,
        ...(RATINGS[verdict] && { ratingValue: RATINGS[verdict], worstRating: 1, bestRating: 3 }),
      },
    }));
  const json = JSON.stringify(reviews)
    .replace(/[\ufffe\uffff]/g, "")
    .replaceAll("<", "\\u003c");
  return reviews.length > 0 ? `<script type="application/ld+json">${json}</script>` : "";
}
