import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { connect } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { proxyFor } from "../../lib/capture/connection.ts";
import { newFolder } from "../support/folder.ts";
import { serve } from "../support/site.ts";
import { named, newReader } from "./reader.ts";

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  return server.address().port;
}

/** A proxy for `me:p@ss` that takes every tunnel to that port on loopback. */
async function serveProxy(server = createServer()) {
  const tunnels = [];
  server.on("connect", ({ url, headers }, client) => {
    tunnels.push(url);
    if (headers["proxy-authorization"] !== "Basic bWU6cEBzcw==") return client.end("HTTP/1.1 407 No\r\n\r\n");
    const site = connect(url.split(":").at(-1), "127.0.0.1", () => client.write("HTTP/1.1 200 OK\r\n\r\n"));
    client
      .on("error", () => site.destroy())
      .pipe(site.on("error", () => client.destroy()))
      .pipe(client);
  });
  return { port: await listen(server), tunnels };
}

/** A certificate for localhost, which the command trusts once NODE_EXTRA_CA_CERTS names it. */
function certify(folder) {
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem";
  const subject = "-subj /CN=localhost -addext subjectAltName=DNS:localhost";
  execFileSync("openssl", `${request} ${subject}`.split(" "), { cwd: folder.path, stdio: "ignore" });
  return { key: folder.read("key.pem"), cert: folder.read("cert.pem") };
}

test.each([
  [{ HTTPS_PROXY: "http://s:1", HTTP_PROXY: "http://p:1" }, "http://s:1/"],
  [{ http_proxy: "p:1" }, "http://p:1/"],
  [{ https_proxy: "s:1", NO_PROXY: "other.example, .site.example" }, undefined],
  [{ https_proxy: "s:1", no_proxy: "WWW.site.example:443" }, undefined],
  [{ https_proxy: "s:1", no_proxy: "*" }, undefined],
  [{ https_proxy: "s:1", no_proxy: "ite.example,site.example:8443," }, "http://s:1/"],
  [{}, undefined],
])("%o chooses %s", (env, proxy) => {
  expect(proxyFor({ host: "www.site.example", port: 443, secure: true }, env)?.href).toBe(proxy);
});

test("the proxy may be private, but the guard holds for the target", async () => {
  const [site, proxy] = [await serve({ "/": "rows" }), await serveProxy()];
  const env = { HTTP_PROXY: `http://me:p%40ss@127.0.0.1:${proxy.port}` };
  const reader = newReader({ env, allowPrivate: ["site.example"] });
  for (const host of ["127.0.0.1", "inner.example", "unresolved.invalid"])
    expect((await reader.read(named(site, host))).failure).toContain("allowPrivate");
  expect(proxy.tunnels).toEqual([]);
  expect(reader.text(await reader.read(named(site, "site.example")))).toBe("rows");
  expect(proxy.tunnels[0]).toMatch(/^site\.example:\d+$/);
  expect(site.requests[1].headers["proxy-authorization"]).toBeUndefined();
});

test.each([
  ["http", /refused the connection \(HTTP 407/],
  ["https", /proxy could not be used/],
  ["socks5", /not an http or https/],
])("a failure of a %s proxy names neither it nor its login", async (scheme, cause) => {
  const [site, proxy] = [await serve({}), await serveProxy()];
  const reader = newReader({ env: { http_proxy: `${scheme}://me:hush@127.0.0.1:${proxy.port}` } });
  expect((await reader.read(site.origin)).failure).toMatch(cause);
  expect(reader.everything()).not.toMatch(new RegExp(`hush|:${proxy.port}`));
});

test("https needs a trusted certificate for the name, directly and through a proxy", async () => {
  const folder = newFolder();
  const certificate = certify(folder);
  const port = await listen(createSecureServer(certificate, (_request, response) => response.end("rows")));
  const proxy = await serveProxy(createSecureServer(certificate));
  const snapshot = (host) => ["snapshot", `https://${host}:${port}/`, "--allow-private"];
  expect(await folder.refuses(...snapshot("localhost"))).toMatch(/certificate/);
  folder.env = { NODE_EXTRA_CA_CERTS: "cert.pem" };
  await folder.succeeds(...snapshot("localhost"));
  folder.env = { ...folder.env, https_proxy: `https://me:p%40ss@localhost:${proxy.port}`, no_proxy: "none" };
  await folder.succeeds(...snapshot("localhost"));
  expect(proxy.tunnels).toContain(`localhost:${port}`);
  expect(await folder.refuses(...snapshot("127.0.0.1"))).toMatch(/certificate/);
});
