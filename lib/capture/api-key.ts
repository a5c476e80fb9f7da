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

/** The key for one address: where it may go, and how it is kept out of everything else. */
export class ApiKey {
  /** Whether anything was removed from a body. */
  echoed = false;
  readonly #origin: string;
  readonly #header: string;
  readonly #value: string;
  readonly #secret: string;
  readonly #echo: RegExp;

  constructor(origin: string, header: string, value: string) {
    this.#origin = origin;
    this.#header = header;
    this.#value = value;
    // "Bearer abc" is repeated as "abc".
    this.#secret = value.split(" ").at(-1)!;
    this.#echo = echoPattern(value, this.#secret);
  }

  headersFor(hop: URL): HeaderMap {
    if (hop.origin === this.#origin) return { [this.#header]: this.#value };
    if (hop.href.search(this.#echo) < 0) return {};
    throw new ReadFailure("The site redirects to another host with your key in the address, so it was not followed.");
  }

  removeFrom({ url, status, headers, body }: Answer): Answer {
    const clean = (text: string): string => text.replace(this.#echo, REMOVED);
    // Latin-1 keeps every other byte as it is.
    const cleanBody = Buffer.from(clean(body.toString("latin1")), "latin1");
    this.echoed ||= !cleanBody.equals(body);
    if (this.echoed && this.#secret.length < SHORTEST_SECRET)
      throw new ReadFailure("The body holds your key, which is too short to remove safely. Check the key.");
    const cleanUrl = new URL(url);
    cleanUrl.pathname = clean(url.pathname);
    const cleanHeaders = Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, clean(value)]));
    return { url: cleanUrl, status, headers: cleanHeaders, body: cleanBody };
  }
}

/** The key that a profile asks for, if it may be sent, and what to say should the site turn the request down. */
export function keyFor(
  url: URL,
  wanted: { header: string; host: string } | null | undefined,
  env: Environment,
): { key?: ApiKey; advice?: string } {
  const variable = keyVariable(url.hostname);
  if (!wanted || !variable || ![url.hostname, url.host].includes(wanted.host.toLowerCase())) return {};
  if (url.protocol !== "https:" && !LOOPBACK.test(url.hostname)) return { advice: "A key is sent only over https." };
  const value = env[variable]?.trim();
  if (!value) return { advice: `If it needs an API key, set ${variable}.` };
  if (/[^ -~]/.test(value)) throw new ReadFailure(`${variable} holds characters that no key has. Set it again.`);
  return { key: new ApiKey(url.origin, wanted.header, value), advice: `Check the key in ${variable}.` };
}
