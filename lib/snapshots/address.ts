import { unescape as percentDecode } from "node:querystring";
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

const SECRET_WORD =
  /(?:key|token|secret|signature|password|passwd|credential|sess(?:ion)?id)s?$|^(?:sig|auth|authorization|jwt|hmac|pwd|session|sid)$/;
/** The start of a parameter, also in an address that is itself a parameter's value. */
const PARAMETER = /((?:[?&;#]|%3f|%26)(?:(?!%3[df]|%26)[\w.%[\]-]){1,80}(?:=|%3d))/i;
const LOCAL_FILE = /(\/\/local\.invalid\/\w+\/)[^\s"<>]*?((?:\.[a-z]\w{0,7})?(?:\.gz)?[.,:)]*)(?![^\s"<>])/gi;

function namesSecret(parameter: string): boolean {
  const words = percentDecode(parameter)
    .replace(/([a-z])([A-Z])/g, "$1-$2")
    .toLowerCase()
    .split(/[^a-z]+/);
  return !words.includes("sort") && words.some((word) => SECRET_WORD.test(word));
}

/**
 * An address, or text that holds addresses, as it may be shown to others: the value of each parameter that could be a
 * key or a signature becomes `hidden`, and a local file keeps only its extension. A second pass changes nothing.
 */
export function withoutSecrets(text: string): string {
  const pieces = text.replace(LOCAL_FILE, "$1file$2").split(PARAMETER);
  const isSecret = (index: number): boolean => index % 2 === 0 && namesSecret(pieces[index - 1] ?? "");
  return pieces
    .map((piece, index) => (isSecret(index) ? piece.replace(/^[^\s&#"<>]*[^\s&#"<>.,:)]/, "hidden") : piece))
    .join("");
}

/** Parameters that choose a board or a setting. Others that a redirect adds may be sessions or signatures. */
export const BOARD_PARAMETER: RegExp =
  /^(?:(?:leader)?board|arena|category|config|split|season|variant|version|mode|tab|type|task|view|subset|modality|league|game|style[-_]?control)$/i;

const LANGUAGE = /^\/(?:en|de|fr|es|it|pt|nl|pl|sv|tr|ru|uk|ar|hi|ja|ko|zh)(?:-[a-z]{2})?(?=\/.)/;

/** What names a page, whatever its host, language, case and ending. */
function pageName({ pathname, searchParams }: URL): string {
  const path = percentDecode(pathname)
    .toLowerCase()
    .replace(LANGUAGE, "")
    .replace(/(\/index)?(\.html?|\.php)?\/*$/, "");
  return [path, ...[...searchParams].filter(([name]) => BOARD_PARAMETER.test(name)).sort()].join();
}

/** Whether a redirect led to another page, and not to the same one under a new address or to a file's storage. */
export function isOtherPage(asked: URL, reached: URL): boolean {
  const [from = "", to = ""] = [asked, reached].map(({ pathname }) => pathname.split("/").findLast(Boolean));
  const isDownload = (from === to && /\.(?!html?$|php$)\w+$/.test(from)) || /^[\da-f-]{32,}$/.test(to);
  return !isDownload && !/^(latest|current)\b/.test(from) && pageName(asked) !== pageName(reached);
}
