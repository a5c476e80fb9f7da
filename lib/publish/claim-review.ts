import { dayOf } from "../base/days.ts";
import type { Verdict } from "../checks/verdict.ts";
import { isPlaceholder } from "../snapshots/address.ts";
import type { PublishedEdition } from "./record.ts";

/** A claim that cannot be decided has no place on the scale. */
const RATINGS: Partial<Record<Verdict, number>> = { fails: 1, caveat: 2, holds: 3 };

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
