import { setTimeout as sleep } from "node:timers/promises";
import { grouped } from "../base/format.ts";
import { oneAtATime } from "../base/queue.ts";
import { ReadFailure } from "./failure.ts";
import type { Answer, HeaderMap, Network } from "./network.ts";

const PASSING_STATUSES = [408, 429, 500, 502, 503, 504];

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
export class Host {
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

  /**
   * A request in its turn, tried again while its fault may pass. A `patient` one also waits out a rate limit or an
   * index that is loading, since giving up would lose all the pages before it.
   */
  get(url: URL, headers: HeaderMap, pause: number, patient = false): Promise<Answer> {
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
          if (last || !(error instanceof ReadFailure && error.passing)) throw error;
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
