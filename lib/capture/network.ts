import { isUtf8 } from "node:buffer";
import type { Socket } from "node:net";
import { promisify } from "node:util";
import { brotliDecompress, gunzip, inflate } from "node:zlib";
import type { Agent } from "undici";
import { codeOf } from "../base/errors.ts";
import { megabytes } from "../base/files.ts";
import { VERSION } from "../base/package.ts";
import { type Endpoint, openConnection } from "./connection.ts";
import { failureOf, PassingFailure, ReadFailure, tooLarge } from "./failure.ts";
import { type Environment, LIMITS, type Limits, type NetworkOptions } from "./options.ts";

export const USER_AGENT = `elo-audit/${VERSION} (takes dated snapshots to check rating claims)`;

export type HeaderMap = Record<string, string>;

/** A whole response, decompressed. */
export interface Answer {
  url: URL;
  status: number;
  headers: HeaderMap;
  body: Buffer;
}

type Decoder = (packed: Buffer, options: { maxOutputLength: number }) => Promise<Buffer>;

const ZSTD_START = Buffer.from([0x28, 0xb5, 0x2f, 0xfd]);

/** Node has zstd of its own only from version 22.15. */
const unzstd: Decoder = async (packed, { maxOutputLength }) => {
  const { Decompress } = await import("fzstd");
  const chunks: Uint8Array[] = [];
  let size = 0;
  new Decompress((chunk) => {
    size += chunk.length;
    if (size > maxOutputLength) throw tooLarge(maxOutputLength);
    chunks.push(chunk);
  }).push(packed, true);
  return Buffer.concat(chunks);
};

const DECODERS = new Map<string, Decoder>([
  ["gzip", promisify(gunzip)],
  ["x-gzip", promisify(gunzip)],
  ["deflate", promisify(inflate)],
  ["br", promisify(brotliDecompress)],
]);

/**
 * Undoes a Content-Encoding. Unlike `fetch`, it refuses a compressed stream that ends early. An archive's header may
 * be missing or untrue, so the bytes have the last word.
 */
async function decode(body: Buffer, encoding: string | undefined, limit: number): Promise<Buffer> {
  const name = encoding?.trim().toLowerCase() ?? "";
  const decoder = body.subarray(0, 4).equals(ZSTD_START) ? unzstd : DECODERS.get(name);
  if (!decoder && (["", "identity", "none", "false", "utf-8"].includes(name) || isUtf8(body))) return body;
  if (!decoder) throw new ReadFailure("The body is compressed in a way that was not asked for.");
  return decoder(body, { maxOutputLength: limit }).catch((error) => {
    if (error instanceof ReadFailure || codeOf(error) === "ERR_BUFFER_TOO_LARGE") throw tooLarge(limit);
    if (isUtf8(body)) return body;
    throw new PassingFailure("The compressed body is damaged or cut off. Try again later.");
  });
}

/** Guarded connections, and single requests over them. */
export class Network {
  readonly limits: Limits;
  readonly env: Environment;
  readonly onProgress: (text: string) => void;
  readonly open: (endpoint: Endpoint) => Promise<Socket>;
  #agent: Promise<Agent> | undefined;

  constructor(options: NetworkOptions) {
    this.limits = { ...LIMITS, ...options.limits };
    this.env = options.env ?? process.env;
    this.onProgress = options.onProgress ?? (() => {});
    this.open = (endpoint) => openConnection(endpoint, options, this.limits.stall);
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
        headers: { "user-agent": USER_AGENT, accept: "*/*", "accept-encoding": "gzip, br", ...extraHeaders },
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
