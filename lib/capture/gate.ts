import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { pipeline } from "node:stream/promises";
import type { Endpoint } from "./connection.ts";
import { Refusal } from "./failure.ts";
import type { Network } from "./network.ts";

// SOCKS 5, RFC 1928.
const NO_LOGIN_NEEDED = Buffer.from([5, 0]);
const CONNECT_BY_NAME = Buffer.from([5, 1, 0, 3]);
const CONNECTED = Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]);

export interface Gate {
  address: string;
  /** The hosts that the guard turned away. */
  refused: Set<string>;
  close(): void;
}

/** Chromium sends each message whole and waits for the reply, and it sends even an IP address as a name. */
async function handshake(browser: Socket): Promise<Endpoint> {
  await once(browser, "data");
  browser.write(NO_LOGIN_NEEDED);
  const [request]: Buffer[] = await once(browser, "data");
  browser.pause();
  if (!request?.subarray(0, 4).equals(CONNECT_BY_NAME)) throw new Error("Not a request to connect");
  const port = request.readUInt16BE(request.length - 2);
  return { host: request.toString("latin1", 5, request.length - 2), port, secure: port !== 80 };
}

/**
 * A proxy on loopback that makes all of a browser's connections through the guard. Watching requests from inside the
 * browser would miss redirects, workers and WebSockets, and would leave the browser to look names up for itself.
 */
export async function openGate(network: Network): Promise<Gate> {
  const refused = new Set<string>();
  const sockets = new Set<Socket>();

  async function relay(browser: Socket): Promise<void> {
    const endpoint = await handshake(browser);
    const site = await network.open(endpoint).catch((error) => {
      if (error instanceof Refusal) refused.add(endpoint.host);
      throw error;
    });
    sockets.add(site);
    browser.write(CONNECTED);
    await Promise.all([pipeline(browser, site), pipeline(site, browser)]).finally(() => site.destroy());
  }

  const server = createServer((browser) => {
    sockets.add(browser);
    // The page sees a failed request, as it would with no gate.
    const drop = (): Socket => browser.destroy();
    relay(browser.on("error", drop)).catch(drop);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    address: `socks5://127.0.0.1:${(server.address() as AddressInfo).port}`,
    refused,
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
