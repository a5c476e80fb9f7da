import { lookup } from "node:dns/promises";
import { isIP } from "node:net";
import ipaddr from "ipaddr.js";
import { Refusal } from "./failure.ts";
import type { NetworkOptions } from "./options.ts";

const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");
const NAT64 = ipaddr.parseCIDR("64:ff9b::/96");
const LOCAL_NAME = /^[^.]+\.?$|\.(localhost|localdomain|local|internal|intranet|lan|corp|home|arpa)\.?$/;

export function isPublic(address: string): boolean {
  const ip = ipaddr.process(address);
  if (ip.kind() === "ipv4") return ip.range() === "unicast";
  // A network with only IPv6 reaches every IPv4 site through this prefix.
  if (ip.match(NAT64)) return isPublic(ip.toByteArray().slice(12).join("."));
  return ip.match(GLOBAL_IPV6) && ip.range() === "unicast";
}

/** Whether an address is, by its look alone, not on the public internet. */
export function looksPrivate(url: URL): boolean {
  const host = bareHost(url);
  return isIP(host) ? !isPublic(host) : LOCAL_NAME.test(host) || /\.(example|invalid|test)$/.test(host);
}

async function systemResolve(host: string): Promise<string[]> {
  return (await lookup(host, { all: true })).map(({ address }) => address);
}

/** Keeps a stranger's audit, or a redirect, from making this machine read its own network. */
export class Guard {
  readonly #options: NetworkOptions;

  constructor(options: NetworkOptions) {
    this.#options = options;
  }

  /** The addresses to connect to. Connect to these and never look the name up again: it may answer otherwise. */
  async addressesOf(host: string): Promise<string[]> {
    const addresses = isIP(host) ? [host] : await (this.#options.resolve ?? systemResolve)(host);
    if (this.#trusts(host) || addresses.every(isPublic)) return addresses;
    throw new Refusal(`${host} is a private, loopback or link-local address`);
  }

  /**
   * What to ask the user's proxy for. Proxies filter by name, and on the https port the certificate ties the name to
   * its server. On any other port only the checked address is safe, since the proxy would look the name up again.
   */
  async targetOf(host: string, port: number): Promise<string> {
    if (this.#trusts(host)) return host;
    try {
      const [address] = await this.addressesOf(host);
      return port === 443 ? host : address!;
    } catch (error) {
      if (error instanceof Refusal) throw error;
      // Behind a proxy, outside names often do not resolve at all.
      if (port === 443 && !LOCAL_NAME.test(host)) return host;
      throw new Refusal(`${host} does not resolve here, so the proxy might take it to a private address`);
    }
  }

  #trusts(host: string): boolean {
    const { allowPrivate = false } = this.#options;
    return typeof allowPrivate === "boolean" ? allowPrivate : allowPrivate.includes(host);
  }
}

/** A URL's host name as sockets take it: an IPv6 address has no brackets. */
export function bareHost({ hostname }: URL): string {
  return hostname.replace(/^\[|\]$/g, "");
}
