import { once } from "node:events";
import { connect, isIP, type LookupFunction, type Socket } from "node:net";
import type { Agent } from "undici";
import { megabytes } from "../base/files.ts";
import { VERSION } from "../base/package.ts";
import { ACCEPT_ENCODING, decode, tooLarge } from "./body.ts";
import { failureOf, ReadFailure, STALLED } from "./failure.ts";
import { Guard } from "./guard.ts";
import { type Environment, LIMITS, type Limits, type NetworkOptions } from "./options.ts";
import { type Endpoint, proxyFor, tunnel } from "./proxy.ts";

export const USER_AGENT = `elo-audit/${VERSION} (takes dated snapshots to check rating claims)`;

export type HeaderMap = Record<string, string>;

/** A whole response, decompressed. */
export interface Answer {
  url: URL;
  status: number;
  headers: HeaderMap;
  body: Buffer;
}

/** Connections and single requests. Every connection, the browser's too, is made by `open` and so is guarded. */
export class Network {
  readonly limits: Limits;
  readonly env: Environment;
  readonly onProgress: (text: string) => void;
  readonly #guard: Guard;
  #agent: Promise<Agent> | undefined;

  constructor(options: NetworkOptions) {
    this.limits = { ...LIMITS, ...options.limits };
    this.env = options.env ?? process.env;
    this.onProgress = options.onProgress ?? (() => {});
    this.#guard = new Guard(options);
  }

  async open(endpoint: Endpoint): Promise<Socket> {
    const { host, port } = endpoint;
    const proxy = proxyFor(endpoint, this.env);
    if (proxy) return tunnel(proxy, await this.#guard.targetOf(host, port), port, this.limits.stall);
    const checked = (await this.#guard.addressesOf(host)).map((address) => ({ address, family: isIP(address) }));
    const lookup: LookupFunction = (_host, _options, done) => process.nextTick(done, null, checked);
    const socket = connect({ host, port, lookup, autoSelectFamily: true, noDelay: true, timeout: this.limits.stall });
    socket.once("timeout", () => socket.destroy(new ReadFailure(STALLED)));
    await once(socket, "connect");
    return socket.setTimeout(0);
  }

  /** One request, with no redirect followed and no retry. With something to send, it is a POST. */
  async request(url: URL, extraHeaders: HeaderMap, sent: string | null = null): Promise<Answer> {
    const { size, request } = this.limits;
    this.onProgress(`Reading ${url.host}`);
    this.#agent ??= this.#newAgent();
    const agent = await this.#agent;
    const signal = AbortSignal.timeout(request);
    try {
      const response = await agent.request({
        origin: url.origin,
        path: url.pathname + url.search,
        method: sent === null ? "GET" : "POST",
        body: sent,
        headers: { "user-agent": USER_AGENT, accept: "*/*", "accept-encoding": ACCEPT_ENCODING, ...extraHeaders },
        signal,
      });
      const headers = Object.fromEntries(
        Object.entries(response.headers).map(([name, value]) => [name, [value].flat().join(", ")]),
      );
      if (response.statusCode === 200 && Number(headers["content-length"]) > size) {
        await response.body.dump({ limit: 1 });
        throw tooLarge(size);
      }
      const chunks: Buffer[] = [];
      let got = 0;
      for await (const chunk of response.body) {
        got += chunk.length;
        if (got > size) throw tooLarge(size);
        chunks.push(chunk);
        this.onProgress(`Reading ${url.host}: ${megabytes(got)}`);
      }
      const body = await decode(Buffer.concat(chunks), headers["content-encoding"], size);
      return { url, status: response.statusCode, headers, body };
    } catch (error) {
      if (signal.aborted) throw new ReadFailure(`The request timed out after ${request / 1000} s. Try again later.`);
      throw failureOf(error);
    }
  }

  async close(): Promise<void> {
    await (await this.#agent)?.destroy();
  }

  async #newAgent(): Promise<Agent> {
    const { Agent, buildConnector } = await import("undici");
    const { stall } = this.limits;
    const startTls = buildConnector({ timeout: stall });
    return new Agent({
      headersTimeout: stall,
      bodyTimeout: stall,
      maxHeaderSize: 2 ** 17,
      connect: (target, done) => {
        const secure = target.protocol === "https:";
        this.open({ host: target.hostname, port: Number(target.port) || (secure ? 443 : 80), secure })
          .then((socket) => (secure ? startTls({ ...target, httpSocket: socket }, done) : done(null, socket)))
          .catch((error) => done(error, null));
      },
    });
  }
}

/** Posts JSON through the guard, once, and follows no redirect. No error repeats the address, which may be a secret. */
export async function postJson(address: string, data: unknown, options: NetworkOptions = {}): Promise<void> {
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address))
    throw new ReadFailure("The address to post to is not an http or https address.");
  const url = new URL(address);
  const network = new Network(options);
  const { status } = await network
    .request(url, { "content-type": "application/json" }, JSON.stringify(data))
    .finally(() => network.close());
  if (status >= 300) throw new ReadFailure(`${url.host} did not accept the message (HTTP ${status}).`);
}
