import { EloAuditError } from "../base/errors.ts";

const SECRET_PARAMETER = /^((x[-_])?api[-_]?key|(access|auth|api|private)[-_]?token|client[-_]?secret|password)$/i;

export function withoutFragment(address: string): string {
  return new URL(address).href.split("#")[0]!;
}

/** The one spelling under which an address is stored: no fragment, and the URL standard's normal form. */
export function normalAddress(written: string): string {
  const url = URL.canParse(written) ? new URL(written) : null;
  if (!url || !["http:", "https:"].includes(url.protocol)) {
    throw new EloAuditError(
      `"${written}" is not an http or https address. Write it in full: https://example.com/page.`,
    );
  }
  if (url.username || url.password) {
    throw new EloAuditError(`The address on ${url.host} holds a user name or password, which reports would print.`);
  }
  const secret = [...url.searchParams.keys()].find((name) => SECRET_PARAMETER.test(name));
  if (secret) {
    throw new EloAuditError(
      `The address on ${url.host} holds "${secret}", which reports would print. Take it out: a key belongs in the environment (docs/capture.md).`,
    );
  }
  return withoutFragment(url.href);
}

/** A file that was given no address is stored under the reserved name `.invalid`, which leads nowhere. */
export function isPlaceholder(url: string): boolean {
  return new URL(url).hostname.endsWith(".invalid");
}
