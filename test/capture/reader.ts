import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { readAddresses } from "../../lib/capture/read.ts";
import { Store } from "../../lib/snapshots/store.ts";
import { newFolder } from "../support/folder.ts";

/** A workspace to read into, with short pauses. Names under .example lead to loopback, and no other name resolves. */
export function newReader(defaults = {}) {
  const folder = newFolder();
  const store = new Store(folder.path);
  const lookedUp = [];
  async function resolve(host) {
    lookedUp.push(host);
    if (host.endsWith(".example")) return ["127.0.0.1"];
    throw Object.assign(new Error(host), { code: "ENOTFOUND" });
  }
  const base = { store, allowPrivate: true, env: {}, resolve, ...defaults };
  const readAll = (wanted, options = {}) =>
    readAddresses(wanted, { ...base, ...options, limits: { pause: 1, ...options.limits } });
  return {
    folder,
    store,
    lookedUp,
    resolve,
    readAll,
    read: async (url, { render, ...options } = {}) => (await readAll([{ url, render }], options))[0],
    text: ({ reading }, part = 0) => store.body(reading.parts[part].sha256).toString(),
    /** Every byte in the workspace, uncompressed. */
    everything: () =>
      readdirSync(folder.path, { recursive: true })
        .filter((name) => /\.(gz|json)$/.test(name))
        .map((name) => (name.endsWith(".gz") ? gunzipSync(readFileSync(join(folder.path, name))) : folder.read(name)))
        .join("\n"),
  };
}

export const answer =
  (status, headers = {}, body = "") =>
  (_request, response) =>
    response.writeHead(status, headers).end(body);

export const redirect = (location) => answer(302, { location });

/** Answers with each handler in turn, then keeps to the last. */
export function inTurn(...handlers) {
  return (request, response) => (handlers.length > 1 ? handlers.shift() : handlers[0])(request, response);
}

export const pathsOf = ({ requests }) => requests.map(({ url }) => url).filter((url) => url !== "/robots.txt");

/** The same loopback site, under a host name. */
export const named = ({ origin }, host) => origin.replace("127.0.0.1", host);
