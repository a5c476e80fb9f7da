import { setTimeout as sleep } from "node:timers/promises";
import robotsParser from "robots-parser";
import { cached } from "../base/collections.ts";
import { grouped } from "../base/format.ts";
import { oneAtATime } from "../base/queue.ts";
import { IMPORT_INSTEAD, PassingFailure, ReadFailure, STALLED } from "./failure.ts";
import { type Answer, type HeaderMap, Network } from "./network.ts";

const PASSING_STATUSES = [408, 429, 500, 502, 503, 504];
const REDIRECTS = [301, 302, 303, 307, 308];
const PRODUCT = "elo-audit";
// RFC 9309 asks that at least 500 KiB be read.
const ROBOTS_BYTES = 2 ** 20;

// The package's typings declare a default export, but it is CommonJS and exports the function itself.
const parseRobots = robotsParser as unknown as typeof robotsParser.default;
type Robots = ReturnType<typeof parseRobots>;

/** How to make one hop of a request. */
export interface Hop {
  headers?: HeaderMap;
  /** For what robots.txt does not govern, and so sets no pause for: that file itself, and an API offered to programs. */
  exempt?: { pause: number } | undefined;
  /** It also waits out a rate limit or an index that is loading, since giving up would lose all the pages before it. */
  patient?: boolean;
}

/** The milliseconds that a Retry-After header asks for: whole seconds or an HTTP date. */
export function retryAfter({ "retry-after": asked = "", date = "" }: HeaderMap): number {
  if (/^\d+$/.test(asked.trim())) return Number(asked) * 1000;
  // The server's own clock, where it gives it, so that a wrong clock on either side does no harm.
  return Math.max(0, Date.parse(asked) - (Date.parse(date) || Date.now())) || 0;
}

function isBusy({ status, body }: Answer): boolean {
  return status === 429 || (status === 500 && /loading|not ready/i.test(body.toString("utf8", 0, 500)));
}

/** Politeness to one host: a request at a time, a pause after each, and as long a rest as it asks for. */
class Host {
  readonly #network: Network;
  readonly #inTurn = oneAtATime();
  #restUntil = 0;
  /** Set once the host is to be left alone for the rest of the run. */
  #closed: ReadFailure | null = null;

  constructor(network: Network) {
    this.#network = network;
  }

  /** Runs `work` when the host is free and rested, then lets it rest for `pause`. */
  turn<Result>(pause: number, work: () => Promise<Result>): Promise<Result> {
    return this.#inTurn(async () => {
      if (this.#closed) throw this.#closed;
      await this.#rested();
      return work().finally(() => this.#rest(pause));
    });
  }

  /** A request in its turn, tried again while its fault may pass. */
  get(url: URL, { headers = {}, patient }: Hop, pause: number): Promise<Answer> {
    const { limits, onProgress } = this.#network;
    return this.turn(pause, async () => {
      const deadline = performance.now() + (patient ? limits.patience : 0);
      for (let tried = 1; ; tried++) {
        const last = tried >= limits.tries;
        try {
          const answer = await this.#network.request(url, headers);
          const patience = isBusy(answer) ? deadline - performance.now() : 0;
          if (!this.#invitesRetry(answer, Math.max(limits.wait, patience)) || (last && patience <= 0)) return answer;
        } catch (error) {
          if (last || !(error instanceof PassingFailure)) throw error;
        }
        this.#rest(Math.max(pause, Math.min(limits.pause * 2 ** tried, limits.wait)));
        onProgress(`Waiting to try ${url.host} again`);
        await this.#rested();
      }
    });
  }

  /** Also takes note of how long the host wants to be left alone. */
  #invitesRetry({ status, headers }: Answer, longestWait: number): boolean {
    // Asking again for a page behind a bot challenge only adds to the site's load.
    if (!PASSING_STATUSES.includes(status) || headers["cf-mitigated"]) return false;
    const asked = retryAfter(headers);
    if (asked <= longestWait) this.#rest(asked);
    else {
      const wish = `no requests for ${grouped(asked / 1000)} s (HTTP ${status})`;
      this.#closed = new ReadFailure(`Not requested: the site asked for ${wish}. Try again after that.`);
    }
    return !this.#closed;
  }

  #rest(time: number): void {
    this.#restUntil = Math.max(this.#restUntil, performance.now() + time);
  }

  async #rested(): Promise<void> {
    // A timer can fire a little early.
    while (performance.now() < this.#restUntil) await sleep(Math.ceil(this.#restUntil - performance.now()));
  }
}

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
export class Client extends Network {
  readonly #hosts = new Map<string, Host>();
  readonly #robots = new Map<string, Promise<Robots>>();

  /** Follows redirects. `hopTo` is asked about each address, and may throw to stop before anything is sent there. */
  async get(start: URL, hopTo: (url: URL) => Hop): Promise<Answer> {
    const { redirects } = this.limits;
    let url = start;
    for (let followed = 0; followed <= redirects; followed++) {
      const hop = hopTo(url);
      const pause = hop.exempt ? hop.exempt.pause : await this.permit(url);
      const answer = await this.#host(url).get(url, hop, pause);
      const target = redirectTarget(answer);
      if (!target) return answer;
      url = target;
    }
    throw new ReadFailure(`The site redirects in a loop, or more than ${redirects} times. ${IMPORT_INSTEAD}`);
  }

  /** For a request that the browser is about to make. */
  async awaitTurn(url: URL): Promise<void> {
    await this.#host(url).turn(await this.permit(url), async () => {});
  }

  /** Throws unless robots.txt allows the address. Gives the pause to keep after requesting it. */
  async permit(url: URL): Promise<number> {
    const { origin } = url;
    const robots = await cached(this.#robots, origin, () => this.#readRobots(origin));
    const address = origin + encodeURI(withPlainLetters(url.pathname + url.search)).replaceAll("%25", "%");
    if (!robots.isAllowed(address, PRODUCT)) {
      const line = robots.getMatchingLineNumber(address, PRODUCT);
      throw new ReadFailure(`Line ${line} of ${origin}/robots.txt disallows this page. ${IMPORT_INSTEAD}`);
    }
    const { pause, wait } = this.limits;
    return Math.max(pause, Math.min((robots.getCrawlDelay(PRODUCT) ?? 0) * 1000, wait));
  }

  /** By RFC 9309, a missing file allows everything, and a failing server allows nothing. */
  async #readRobots(origin: string): Promise<Robots> {
    const url = new URL("/robots.txt", origin);
    const { status, body } = await this.get(url, () => ({ exempt: { pause: 0 } })).catch((error) => {
      // Other faults are the whole host's. These may be that one file's, and the page may well open in a browser.
      if (!(error instanceof PassingFailure) && error.message !== STALLED) throw error;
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
    return cached(this.#hosts, host, () => new Host(this));
  }
}
