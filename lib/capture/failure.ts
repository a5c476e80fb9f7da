import { codeOf, EloAuditError, option } from "../base/errors.ts";

/** Why an address could not be read. The text is stored and published, so it holds no key, path or proxy address. */
export class ReadFailure extends EloAuditError {
  override readonly name: string = "ReadFailure";
  /** Whether trying again at once may help. */
  readonly passing: boolean;

  constructor(message: string, { passing = false } = {}) {
    super(message);
    this.passing = passing;
  }
}

/** The address guard said no, and nothing was sent to that address. */
export class Refusal extends ReadFailure {
  override readonly name: string = "Refusal";

  constructor(cause: string) {
    super(`${cause}. If you trust the address, add ${option("allowPrivate")}.`);
  }
}

export const STALLED = "The server stalled and the request timed out. Try again later.";

const NETWORK_FAULTS: { codes: RegExp; cause: string; passing?: true }[] = [
  {
    codes: /^(ENOTFOUND|EAI_|ENODATA)/,
    cause: "The host's name was not found. Check the address and your connection.",
  },
  { codes: /^ECONNREFUSED/, cause: "The connection was refused. Check the address, or try again later." },
  { codes: /^E(NET|HOST)UNREACH/, cause: "There is no route to the host. Check your connection." },
  { codes: /TIMEOUT|TIMEDOUT/, cause: STALLED },
  {
    codes: /^(ECONNRESET|EPIPE|UND_ERR_SOCKET|UND_ERR_RES_CONTENT_LENGTH_MISMATCH)/,
    cause: "The connection was cut off before the whole answer came. Try again later.",
    passing: true,
  },
  {
    codes: /CERT|UNABLE_TO_VERIFY/,
    cause: "The site's certificate is not valid. To trust an authority of your own, set NODE_EXTRA_CA_CERTS.",
  },
  { codes: /SSL|TLS|EPROTO/, cause: "No secure connection could be agreed. Check that the site speaks https." },
];

/** A network error in our own words. Its message is left out, since it may name a local address or a file. */
export function failureOf(error: unknown): ReadFailure {
  if (error instanceof ReadFailure) return error;
  const code = codeOf(error) ?? (error instanceof Error ? error.name : "unknown");
  const fault = NETWORK_FAULTS.find(({ codes }) => codes.test(code));
  return new ReadFailure(fault?.cause ?? `The request failed (${code}). Try again later.`, fault);
}

export const IMPORT_INSTEAD = "If it opens in your browser, save it and store it with `elo-audit import`.";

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
