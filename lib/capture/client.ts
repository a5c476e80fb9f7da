import robotsParser from "robots-parser";
import { profileFor } from "../profiles/match.ts";
import type { Profile } from "../profiles/profile.ts";
import { IMPORT_INSTEAD, ReadFailure, STALLED } from "./failure.ts";
import { Host } from "./host.ts";
import { type Answer, type HeaderMap, Network } from "./network.ts";
import type { NetworkOptions } from "./options.ts";

const REDIRECTS = [301, 302, 303, 307, 308];
const PRODUCT = "elo-audit";
// RFC 9309 asks that at least 500 KiB be read.
const ROBOTS_BYTES = 2 ** 20;

// The package's typings declare a default export, but it is CommonJS and exports the function itself.
const parseRobots = robotsParser as unknown as typeof robotsParser.default;
type Robots = ReturnType<typeof parseRobots>;

/** Gives the headers for one hop of a request, or throws to stop before anything is sent there. */
export type HopRule = (url: URL) => HeaderMap;

/** RFC 9309 compares paths with every needless escape undone, and the parser leaves that to its caller. */
function withPlainLetters(text: string): string {
  return text.replace(/%[2-7][0-9a-f]/gi, (code) => /[\w.~-]/.exec(decodeURIComponent(code))?.[0] ?? code);
}

function redirectTarget({ url, status, headers: { location } }: Answer): URL | null {
  if (!REDIRECTS.includes(status) || location === undefined) return null;
  // Header bytes arrive as Latin-1, and browsers read an address in them as UTF-8.
  const written = Buffer.from(location, "latin1").toString();
  const target = URL.canParse(written, url) ? new URL(written, url) : null;
  if (target && /^https?:$/.test(target.protocol) && !target.username && !target.password) return target;
  throw new ReadFailure("The site redirects to something that is not a plain http or https address.");
}

/** One run's requests: hosts in parallel, each politely and by its robots.txt, with the rules applied at every hop. */
export class Client {
  readonly network: Network;
  readonly #hosts = new Map<string, Host>();
  readonly #robots = new Map<string, Promise<Robots>>();

  constructor(options: NetworkOptions) {
    this.network = new Network(options);
  }

  get(url: URL, rule: HopRule, profile: Profile | null): Promise<Answer> {
    return this.#follow(url, async (hop) => {
      const headers = rule(hop);
      // robots.txt is for crawlers, and does not speak of an API that its site offers to programs.
      const invited = profile?.documentedApi && profileFor([profile], hop.href);
      const pause = invited ? this.network.limits.pause : await this.permit(hop);
      return this.#host(hop).get(hop, headers, pause, profile?.paging !== undefined);
    });
  }

  /** For what robots.txt does not govern: that file itself, and the archive's API. */
  getUnasked(url: URL, rule: HopRule, pause: number): Promise<Answer> {
    return this.#follow(url, (hop) => this.#host(hop).get(hop, rule(hop), pause));
  }

  /** For a request that the browser is about to make. */
  async awaitTurn(url: URL): Promise<void> {
    await this.#host(url).turn(await this.permit(url), async () => {});
  }

  /** Throws unless robots.txt allows the address. Gives the pause to keep after requesting it. */
  async permit(url: URL): Promise<number> {
    const { origin } = url;
    if (!this.#robots.has(origin)) this.#robots.set(origin, this.#readRobots(origin));
    const robots = await this.#robots.get(origin)!;
    const address = origin + encodeURI(withPlainLetters(url.pathname + url.search)).replaceAll("%25", "%");
    if (!robots.isAllowed(address, PRODUCT)) {
      const line = robots.getMatchingLineNumber(address, PRODUCT);
      throw new ReadFailure(`Line ${line} of ${origin}/robots.txt disallows this page. ${IMPORT_INSTEAD}`);
    }
    const { pause, wait } = this.network.limits;
    return Math.max(pause, Math.min((robots.getCrawlDelay(PRODUCT) ?? 0) * 1000, wait));
  }

  /** By RFC 9309, a missing file allows everything, and a failing server allows nothing. */
  async #readRobots(origin: string): Promise<Robots> {
    const url = new URL("/robots.txt", origin);
    const { status, body } = await this.getUnasked(url, () => ({}), 0).catch((error) => {
      // Other faults are the whole host's. These may be that one file's, and the page may well open in a browser.
      if (!(error instanceof ReadFailure && (error.passing || error.message === STALLED))) throw error;
      throw new ReadFailure(`The site's robots.txt could not be read, which allows nothing. ${error.message}`);
    });
    if (status >= 500 || status === 429) {
      const cause = `its robots.txt gave HTTP ${status}, which allows nothing`;
      throw new ReadFailure(`The site blocked the request or is down: ${cause}. ${IMPORT_INSTEAD}`);
    }
    const text = status < 300 ? new TextDecoder().decode(body.subarray(0, ROBOTS_BYTES)) : "";
    return parseRobots(url.href, withPlainLetters(text));
  }

  #host({ host }: URL): Host {
    if (!this.#hosts.has(host)) this.#hosts.set(host, new Host(this.network));
    return this.#hosts.get(host)!;
  }

  async #follow(start: URL, request: (url: URL) => Promise<Answer>): Promise<Answer> {
    const { redirects } = this.network.limits;
    let url = start;
    for (let followed = 0; followed <= redirects; followed++) {
      const answer = await request(url);
      const target = redirectTarget(answer);
      if (!target) return answer;
      url = target;
    }
    throw new ReadFailure(`The site redirects in a loop, or more than ${redirects} times. ${IMPORT_INSTEAD}`);
  }
}
