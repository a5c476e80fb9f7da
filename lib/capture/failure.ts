import { codeOf, EloAuditError, option } from "../base/errors.ts";
import { megabytes } from "../base/files.ts";

/** Why an address could not be read. The text is stored and published, so it holds no key, path or proxy address. */
export class ReadFailure extends EloAuditError {
  override readonly name: string = "ReadFailure";
}

/** Trying again at once may help. */
export class PassingFailure extends ReadFailure {}

/** The address guard said no, and nothing was sent to that address. */
export class Refusal extends ReadFailure {
  override readonly name: string = "Refusal";

  constructor(cause: string) {
    super(`${cause}. If you trust the address, add ${option("allowPrivate")}.`);
  }
}

export const STALLED = "The server stalled and the request timed out. Try again later.";
export const IMPORT_INSTEAD = "If it opens in your browser, save it and store it with `elo-audit import`.";

const CUT_OFF = /^(ECONNRESET|EPIPE|UND_ERR_SOCKET|UND_ERR_RES_CONTENT_LENGTH_MISMATCH)/;
const LASTING_FAULTS: [codes: RegExp, cause: string][] = [
  [/^(ENOTFOUND|EAI_|ENODATA)/, "The host's name was not found. Check the address and your connection."],
  [/^ECONNREFUSED/, "The connection was refused. Check the address, or try again later."],
  [/^E(NET|HOST)UNREACH/, "There is no route to the host. Check your connection."],
  [/TIMEOUT|TIMEDOUT/, STALLED],
  [
    /CERT|UNABLE_TO_VERIFY/,
    "The site's certificate is not valid. To trust an authority of your own, set NODE_EXTRA_CA_CERTS.",
  ],
  [/SSL|TLS|EPROTO/, "No secure connection could be agreed. Check that the site speaks https."],
];

/** A network error in our own words. Its message is left out, since it may name a local address or a file. */
export function failureOf(error: unknown): ReadFailure {
  if (error instanceof ReadFailure) return error;
  const code = codeOf(error) ?? (error instanceof Error ? error.name : "unknown");
  if (CUT_OFF.test(code))
    return new PassingFailure("The connection was cut off before the whole answer came. Try again later.");
  const [, cause] = LASTING_FAULTS.find(([codes]) => codes.test(code)) ?? [];
  return new ReadFailure(cause ?? `The request failed (${code}). Try again later.`);
}

export function tooLarge(limit: number): ReadFailure {
  const fix = "Download it and store it with `elo-audit import`.";
  return new ReadFailure(`The body is over the size limit of ${megabytes(limit)}. ${fix}`);
}

/** Why an answer with this status is no snapshot. Null if it is one. */
export function statusFailure(status: number): string | null {
  if (status === 200 || status === 203) return null;
  if (status === 401) return `The site asks for a login or a key (HTTP 401). ${IMPORT_INSTEAD}`;
  if (status === 403) return `The site blocked the request (HTTP 403). ${IMPORT_INSTEAD}`;
  if (status === 503) return `The site blocked the request or is down (HTTP 503). ${IMPORT_INSTEAD}`;
  if (status === 429) return "The site asked for fewer requests (HTTP 429). Try again later.";
  if (status === 404 || status === 410)
    return `There is no such page (HTTP ${status}). Check the address, or take a past copy from the archive.`;
  if (status >= 500) return `The site had a fault (HTTP ${status}). Try again later.`;
  return `The site did not send the page (HTTP ${status}). Check the address.`;
}
