import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { findBrowser } from "../../lib/capture/browser.ts";
import { Store } from "../../lib/snapshots/store.ts";
import { BROWSER, browserTest } from "../support/browser.ts";
import { newFolder } from "../support/folder.ts";
import { serve } from "../support/site.ts";
import { answer, named, newReader, pathsOf, redirect } from "./reader.ts";

const newRenderer = () => newReader({ env: { ELO_AUDIT_BROWSER: BROWSER }, allowPrivate: ["site.example"] });
const render = (reader, site, options) => reader.read(`${named(site, "site.example")}/`, { render: true, ...options });

/** Ports on loopback that note whatever reaches them. */
async function listenPrivately() {
  const heard = [];
  const tcp = createServer((socket) => heard.push("tcp") && socket.destroy()).listen(0, "127.0.0.1");
  const udp = createSocket("udp4", () => heard.push("udp")).bind(0, "127.0.0.1");
  await Promise.all([once(tcp, "listening"), once(udp, "listening")]);
  onTestFinished(() => [tcp.close(), udp.close()]);
  return { heard, tcp: tcp.address().port, udp: udp.address().port };
}

browserTest("a page is stored as its scripts leave it, with a screenshot", async () => {
  const site = await serve({
    "/": `<table></table><script>fetch("/rows").then((rows) => rows.text()).then((rows) =>
      setTimeout(() => document.querySelector("table").innerHTML = rows, 300))</script>`,
    "/rows": "<tr><td>Lumen 3<td>1503 ± 8",
  });
  const reader = newRenderer();
  const url = named(site, "site.example");
  const [outcome] = await reader.readAll([{ url }, { url, render: true }]);
  expect(outcome.reading).toMatchObject({ origin: "rendered", failure: null, note: null });
  expect(outcome.reading.parts.map(({ role }) => role)).toEqual(["page", "screenshot"]);
  expect(reader.text(outcome)).toContain("<td>Lumen 3</td><td>1503 ± 8</td>");
  expect(reader.text(outcome, 1).slice(1, 4)).toBe("PNG");
  expect(site.requests[1].headers["user-agent"]).toContain("elo-audit/");
  expect(new Set(reader.lookedUp)).toEqual(new Set(["site.example"]));
});

browserTest("nothing that a page does reaches a private address", async () => {
  const { heard, tcp, udp } = await listenPrivately();
  const inner = `127.0.0.1:${tcp}`;
  const site = await serve({
    "/hop": redirect(`http://${inner}/`),
    "/worker.js": answer(200, { "content-type": "text/javascript" }, `fetch("http://${inner}/")`),
    "/": `<link rel=preconnect href="http://${inner}"><img src="/hop"><img src="http://inner.example:${tcp}/">
      <iframe src="http://${inner}/"></iframe><script>
      fetch("https://${inner}/");
      navigator.sendBeacon("http://${inner}/");
      new WebSocket("ws://${inner}/");
      new Worker("/worker.js");
      open("http://${inner}/");
      const peer = new RTCPeerConnection({ iceServers: [
        { urls: "stun:127.0.0.1:${udp}" }, { urls: "turn:${inner}?transport=tcp", username: "a", credential: "b" }] });
      peer.createDataChannel("");
      peer.setLocalDescription().then(() => document.body.append("all " + "tried"));
      </script>`,
  });
  const reader = newRenderer();
  const outcome = await render(reader, site);
  expect(reader.text(outcome)).toContain("all tried");
  expect(heard).toEqual([]);
  expect(outcome.reading.note).toBe("The page was kept from reaching 2 private hosts.");
});

browserTest("a redirect of the page itself meets the guard", async () => {
  const { heard, tcp } = await listenPrivately();
  const site = await serve({ "/": redirect(`http://127.0.0.1:${tcp}/`) });
  expect(await render(newRenderer(), site)).toMatchObject({ reading: null, failure: expect.stringMatching(/private/) });
  expect(heard).toEqual([]);
});

browserTest("a script's redirect meets robots.txt", async () => {
  const site = await serve({ "/robots.txt": "User-agent: *\nDisallow: /b", "/": "<script>location = '/b'</script>" });
  expect((await render(newRenderer(), site)).failure).toContain("robots.txt");
  expect(pathsOf(site)).not.toContain("/b");
});

browserTest("a blocked page is a failed reading, with its screenshot", async () => {
  const site = await serve({ "/": answer(403, { "content-type": "text/html" }, "Just a moment...") });
  const { reading } = await render(newRenderer(), site);
  expect(reading.failure).toMatch(/blocked.*import/);
  expect(reading.parts).toHaveLength(2);
});

browserTest("a script that never ends times out", async () => {
  const site = await serve({ "/": "<script>while (true);</script>" });
  expect((await render(newRenderer(), site, { limits: { request: 1500 } })).failure).toMatch(/timed out/);
});

test("with no browser, the message says what to do, and nothing is sent", async () => {
  const [site, folder] = [await serve({}), newFolder()];
  folder.env = { ELO_AUDIT_BROWSER: "no-such-browser" };
  const message = await folder.refuses("snapshot", site.origin, "--render", "--allow-private");
  expect(message).toMatch(/Chromium or Chrome.*ELO_AUDIT_BROWSER.*import/);
  expect(site.requests).toEqual([]);
});

test("a browser is found on PATH, and ELO_AUDIT_BROWSER comes first", () => {
  const { path } = newFolder({ "google-chrome": "", brave: "" });
  expect(findBrowser({ PATH: path, ELO_AUDIT_BROWSER: "brave" })).toBe(`${path}/brave`);
  expect(findBrowser({ PATH: path })).toBe(`${path}/google-chrome`);
});

browserTest(
  "`new --render` drafts from a post and a board that scripts fill in, and `run` renders them again",
  async () => {
    const filled = (html) => `<body><script>document.body.innerHTML = atob("${btoa(html)}")</script>`;
    const rows = "<tr><td>Ash<td>1300<td>+5/-5<tr><td>Birch<td>1260<td>+5/-5<tr><td>Cedar<td>1200<td>+5/-5";
    const { origin } = await serve({
      "/launch": filled(
        `<h1>Ash</h1><time datetime="${new Date().toISOString()}">Today</time><p>Ash is rated 1300 Elo on <a href="/board">the leaderboard</a>.`,
      ),
      "/board": filled(`<table><tr><th>Model<th>Elo<th>95% CI${rows}</table>`),
    });
    const folder = newFolder();
    folder.env = { ELO_AUDIT_BROWSER: BROWSER };
    const inputs = [`${origin}/launch`, "--board", `${origin}/board`, "--name", "ash"];
    await folder.succeeds("new", ...inputs, "--render", "--allow-private");
    const { audits } = await folder.json("run", "--allow-private");
    expect(audits[0].claims).toMatchObject([{ kind: "rating", value: 1300, verdict: "holds" }]);
    const store = new Store(folder.path);
    expect(store.recordPaths().map((path) => store.readingAt(path).origin)).toEqual(Array(4).fill("rendered"));
  },
);
