import { decodeText, unpacked } from "./decode.ts";
import type { Page } from "./page.ts";

/** A challenge is a small page. A real one may load the same scripts, or write about them. */
const LARGEST_CHALLENGE = 200_000;
const MOST_WORDS = 150;

const CHALLENGES: [maker: string, sign: RegExp][] = [
  ["Cloudflare", /<title>\s*(?:Just a moment|Attention Required! \| Cloudflare)|_cf_chl_opt|cf-browser-verification/i],
  ["Vercel", /<title>\s*Vercel Security Checkpoint/i],
  ["AWS", /awsWafCookieDomainList|window\.gokuProps/],
  ["DataDome", /captcha-delivery\.com/],
  ["Imperva", /Incapsula incident ID|Pardon Our Interruption/i],
  ["HUMAN", /id="px-captcha"/],
  ["Anubis", /id="anubis_challenge"/],
  ["the site", /<title>\s*(?:Access Denied|403 Forbidden|Are you a (?:robot|human)|DDoS-Guard|Checking your browser)/i],
  ["the site", /Verify(?:ing)? (?:that )?you are (?:a )?human|Enable JavaScript and cookies to continue/i],
];

/** Why the text is a bot check and not the page, or null. */
export function challengeInText(text: string): string | null {
  if (text.length > LARGEST_CHALLENGE) return null;
  const found = CHALLENGES.find(([, sign]) => sign.test(text));
  if (!found) return null;
  const shown = text.replace(/<(script|style|svg)\b[\s\S]*?(?:<\/\1>|$)|<[^<>]*>/gi, " ");
  if (shown.trim().split(/\s+/).length > MOST_WORDS) return null;
  return `it is a challenge page by which ${found[0]} blocks programs. Save the page from your browser, and import it.`;
}

/** Why the page is a bot check and not what was asked for, or null. Cheap: nothing is parsed. */
export function challengeIn({ bodies: [body], contentType, label }: Page): string | null {
  if (!body || body.length > LARGEST_CHALLENGE) return null;
  return challengeInText(decodeText(unpacked(body, label), contentType));
}
