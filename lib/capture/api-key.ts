import type { Profile } from "../profiles/profile.ts";
import { ReadFailure } from "./failure.ts";
import type { Answer, HeaderMap } from "./network.ts";
import type { Environment } from "./options.ts";

const PLAIN_HOST = /^[a-z0-9]+((\.|-+)[a-z0-9]+)*$/;
const LOOPBACK = /^(localhost|127(\.\d+){3})$/;
const SHORTEST_SECRET = 8;
const REMOVED = "KEY-REMOVED";

/** The only variable that can be sent to a host. No two hosts share one: a dot is `_` and a hyphen is `__`. */
export function keyVariable(host: string): string | null {
  if (!PLAIN_HOST.test(host)) return null;
  return `ELO_AUDIT_KEY_${host.toUpperCase().replaceAll("-", "__").replaceAll(".", "_")}`;
}

/** Matches a secret as servers repeat it: as sent, in base64, or with its signs escaped for a URL, JSON or HTML. */
function echoPattern(value: string, secret: string): RegExp {
  const spelled = (text: string): string =>
    text.replace(/[^a-z0-9]/gi, (sign) => {
      const hex = sign.charCodeAt(0).toString(16).padStart(2, "0");
      return `(?:\\\\?\\x${hex}|%(?:25)?${hex}|\\\\u00${hex}|&#?\\w{2,6};)`;
    });
  const encoded = [value, secret].map((text) => Buffer.from(text).toString("base64").replace(/=+$/, ""));
  return new RegExp([secret, ...encoded].map(spelled).join("|"), "gi");
}

interface ApiKey {
  /** The key's header within its own origin, and none elsewhere. Throws for an address that would give the key away. */
  headersFor(hop: URL): HeaderMap;
  removeFrom(answer: Answer): Answer;
}

function apiKey(origin: string, header: string, value: string): ApiKey {
  // "Bearer abc" is repeated as "abc".
  const secret = value.split(" ").at(-1)!;
  const echo = echoPattern(value, secret);
  const clean = (text: string): string => text.replace(echo, REMOVED);
  return {
    headersFor(hop) {
      if (hop.origin === origin) return { [header]: value };
      if (hop.href.search(echo) < 0) return {};
      throw new ReadFailure("The site redirects to another host with your key in the address, so it was not followed.");
    },
    removeFrom({ url, status, headers, body }) {
      // Latin-1 keeps every other byte as it is.
      const cleanBody = Buffer.from(clean(body.toString("latin1")), "latin1");
      if (secret.length < SHORTEST_SECRET && !cleanBody.equals(body))
        throw new ReadFailure("The body holds your key, which is too short to remove safely. Check the key.");
      const cleanUrl = new URL(url);
      cleanUrl.pathname = clean(url.pathname);
      const cleanHeaders = Object.fromEntries(Object.entries(headers).map(([name, text]) => [name, clean(text)]));
      return { url: cleanUrl, status, headers: cleanHeaders, body: cleanBody };
    },
  };
}

/** The key that a profile asks for, if it may be sent, and what to say should the site turn the request down. */
export function keyFor(url: URL, wanted: Profile["apiKey"], env: Environment): { key?: ApiKey; advice?: string } {
  const variable = keyVariable(url.hostname);
  if (!wanted || !variable || ![url.hostname, url.host].includes(wanted.host.toLowerCase())) return {};
  if (url.protocol !== "https:" && !LOOPBACK.test(url.hostname)) return { advice: "A key is sent only over https." };
  const value = env[variable]?.trim();
  if (!value) return { advice: `If it needs an API key, set ${variable}.` };
  if (/[^ -~]/.test(value)) throw new ReadFailure(`${variable} holds characters that no key has. Set it again.`);
  return { key: apiKey(url.origin, wanted.header, value), advice: `Check the key in ${variable}.` };
}
