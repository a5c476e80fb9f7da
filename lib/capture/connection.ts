import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { connect, isIP, isIPv6, type LookupFunction, type Socket } from "node:net";
import { unescape as percentDecode } from "node:querystring";
import ipaddr from "ipaddr.js";
import { failureOf, ReadFailure, Refusal, STALLED } from "./failure.ts";
import type { Environment, NetworkOptions } from "./options.ts";

const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");
const NAT64 = ipaddr.parseCIDR("64:ff9b::/96");
const LOCAL_NAME = /^[^.]+\.?$|\.(localhost|localdomain|local|internal|intranet|lan|corp|home|arpa)\.?$/;

/** Where a connection is to go. */
export interface Endpoint {
  host: string;
  port: number;
  secure: boolean;
}

/** A URL's host name as sockets take it: an IPv6 address has no brackets. */
function bareHost({ hostname }: URL): string {
  return hostname.replace(/^\[|\]$/g, "");
}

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

function trusts(host: string, { allowPrivate = false }: NetworkOptions): boolean {
  return typeof allowPrivate === "boolean" ? allowPrivate : allowPrivate.includes(host);
}

/**
 * The guard, which keeps a stranger's audit, or a redirect, from making this machine read its own network. Connect to
 * these addresses and never look the name up again: it may answer otherwise.
 */
export async function checkedAddresses(host: string, options: NetworkOptions): Promise<string[]> {
  const addresses = isIP(host) ? [host] : await (options.resolve ?? systemResolve)(host);
  if (trusts(host, options) || addresses.every(isPublic)) return addresses;
  throw new Refusal(`${host} is a private, loopback or link-local address`);
}

/**
 * What to ask the user's proxy for. Proxies filter by name, and on the https port the certificate ties the name to
 * its server. On any other port only the checked address is safe, since the proxy would look the name up again.
 */
export async function checkedTarget(host: string, port: number, options: NetworkOptions): Promise<string> {
  if (trusts(host, options)) return host;
  try {
    const [address] = await checkedAddresses(host, options);
    return port === 443 ? host : address!;
  } catch (error) {
    if (error instanceof Refusal) throw error;
    // Behind a proxy, outside names often do not resolve at all.
    if (port === 443 && !LOCAL_NAME.test(host)) return host;
    throw new Refusal(`${host} does not resolve here, so the proxy might take it to a private address`);
  }
}

function authority(host: string, port: number): string {
  return `${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

function isExempt({ host, port }: Endpoint, list: string): boolean {
  return list
    .toLowerCase()
    .split(/[\s,]+/)
    .map((entry) => entry.replace(/^\*?\./, ""))
    .some((entry) => entry === "*" || [host, authority(host, port)].some((name) => `.${name}`.endsWith(`.${entry}`)));
}

/** The proxy that `https_proxy`, `http_proxy` and `no_proxy` choose, in either letter case. */
export function proxyFor(endpoint: Endpoint, env: Environment): URL | null {
  const setting = (name: string): string => env[name] || env[name.toUpperCase()] || "";
  const written = (endpoint.secure && setting("https_proxy")) || setting("http_proxy");
  if (!written || isExempt(endpoint, setting("no_proxy"))) return null;
  const address = written.includes("://") ? written : `http://${written}`;
  if (/^https?:/i.test(address) && URL.canParse(address)) return new URL(address);
  throw new ReadFailure("The proxy is not an http or https address. Check HTTPS_PROXY and HTTP_PROXY.");
}

/** A connection to `host` through the proxy, which is the user's own choice and so may be private. */
async function tunnel(proxy: URL, host: string, port: number, timeout: number): Promise<Socket> {
  const { request } = await (proxy.protocol === "https:" ? import("node:https") : import("node:http"));
  const path = authority(host, port);
  const login = Buffer.from(percentDecode(`${proxy.username}:${proxy.password}`)).toString("base64");
  const headers = { host: path, ...(proxy.username && { "proxy-authorization": `Basic ${login}` }) };
  // Left alone, Node would check an https proxy's certificate against the Host header.
  const servername = isIP(bareHost(proxy)) ? "" : proxy.hostname;
  const asking = request(proxy.origin, { method: "CONNECT", path, headers, servername, agent: false, timeout }).end();
  asking.once("timeout", () => asking.destroy(new ReadFailure(STALLED)));
  const [{ statusCode }, socket, early] = await once(asking, "connect").catch((error) => {
    throw new ReadFailure(`The proxy could not be used. ${failureOf(error).message}`);
  });
  if (statusCode === 200) {
    socket.unshift(early);
    return socket.setTimeout(0);
  }
  socket.destroy();
  throw new ReadFailure(`The proxy refused the connection (HTTP ${statusCode}). Check its login and what it allows.`);
}

/** Every connection, the browser's too, is made here and so is guarded. */
export async function openConnection(endpoint: Endpoint, options: NetworkOptions, timeout: number): Promise<Socket> {
  const { host, port } = endpoint;
  const proxy = proxyFor(endpoint, options.env ?? process.env);
  if (proxy) return tunnel(proxy, await checkedTarget(host, port, options), port, timeout);
  const checked = (await checkedAddresses(host, options)).map((address) => ({ address, family: isIP(address) }));
  const giveChecked: LookupFunction = (_host, _options, done) => process.nextTick(done, null, checked);
  const socket = connect({ host, port, lookup: giveChecked, autoSelectFamily: true, noDelay: true, timeout });
  socket.once("timeout", () => socket.destroy(new ReadFailure(STALLED)));
  await once(socket, "connect");
  return socket.setTimeout(0);
}
