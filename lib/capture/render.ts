import { setTimeout as sleep } from "node:timers/promises";
import type { Page, Response } from "playwright-core";
import { EloAuditError, messageOf } from "../base/errors.ts";
import { counted } from "../base/format.ts";
import { launchBrowser, openTab, requireBrowser, VIEWPORT } from "./browser.ts";
import type { Client } from "./client.ts";
import { IMPORT_INSTEAD, ReadFailure, statusFailure, tooLarge } from "./failure.ts";
import { openGate } from "./gate.ts";
import { type Capture, partOf, serverTime } from "./part.ts";

const QUIET_MS = 1000;
const LONGEST_SETTLING_MS = 10_000;
const TALLEST_SCREENSHOT = 16_000;

/** Holds each address that the tab goes to, redirects included, until robots.txt and the host's pace allow it. */
async function governNavigation(tab: Page, client: Client, onFailure: (error: unknown) => void): Promise<void> {
  const session = await tab.context().newCDPSession(tab);
  const { frameTree } = await session.send("Page.getFrameTree");
  session.on("Fetch.requestPaused", async ({ requestId, request, frameId }) => {
    try {
      if (frameId === frameTree.frame.id) await client.awaitTurn(new URL(request.url));
    } catch (error) {
      return onFailure(error);
    }
    // The page may have moved on and dropped the request.
    await session.send("Fetch.continueRequest", { requestId }).catch(() => {});
  });
  await session.send("Fetch.enable", { patterns: [{ resourceType: "Document" }] });
}

/** Waits for the requests to end and then for the text to stand still. A page that never rests is taken as it is. */
async function settle(tab: Page): Promise<void> {
  await tab.waitForLoadState("networkidle", { timeout: LONGEST_SETTLING_MS }).catch(() => {});
  let before: string | null = null;
  for (let waited = 0; waited < LONGEST_SETTLING_MS; waited += QUIET_MS) {
    // There is no text to read while a script navigates.
    const text = await tab.evaluate(() => document.documentElement.textContent).catch(() => null);
    if (text !== null && text === before) return;
    before = text;
    await sleep(QUIET_MS, null, { ref: false });
  }
}

async function captureTab(capture: Capture, url: URL, tab: Page, sizeLimit: number): Promise<void> {
  let last: Response | undefined;
  tab.on("response", (response) => {
    if (response.request().isNavigationRequest() && response.frame() === tab.mainFrame()) last = response;
  });
  await tab.goto(url.href, { waitUntil: "domcontentloaded", timeout: 0 });
  // Stopping at a refusal also means that a bot challenge is never left to solve itself.
  if (last?.ok()) await settle(tab);
  const status = last?.status() ?? 0;
  if (!last || !/^https?:/.test(tab.url())) throw new ReadFailure(`The page led the browser astray. ${IMPORT_INSTEAD}`);
  capture.serverTime = serverTime(last.headers());
  const failure = statusFailure(status);
  if (!failure && !(await tab.evaluate(() => document.contentType)).includes("html"))
    throw new ReadFailure("The address gives data, not a web page. Read it without rendering.");
  const body = Buffer.from(await tab.content());
  if (body.length > sizeLimit) throw tooLarge(sizeLimit);
  const headers = { "content-type": "text/html; charset=utf-8" };
  const page = partOf(url, { url: new URL(last.url()), status, headers, body });
  const clip = { x: 0, y: 0, width: VIEWPORT.width * 2, height: TALLEST_SCREENSHOT };
  const picture = await tab.screenshot({ fullPage: true, clip });
  capture.parts.push(page, { ...page, role: "screenshot", headers: { "content-type": "image/png" }, body: picture });
  if (failure) throw new ReadFailure(failure);
}

/** Reads an address in the user's browser: the page as its scripts leave it, and a screenshot. */
export async function renderInto(capture: Capture, client: Client): Promise<void> {
  const url = new URL(capture.url);
  const program = requireBrowser(client.env);
  await client.permit(url);
  client.onProgress(`Rendering ${url.host}`);
  const browser = await launchBrowser(program);
  const gate = await openGate(client);
  let deadline: NodeJS.Timeout | undefined;
  try {
    const tab = await openTab(browser, gate);
    await new Promise((resolve, reject) => {
      const { request, size } = client.limits;
      const late = new ReadFailure(`The page timed out in the browser after ${request / 1000} s. ${IMPORT_INSTEAD}`);
      deadline = setTimeout(reject, request, late);
      governNavigation(tab, client, reject)
        .then(() => captureTab(capture, url, tab, size))
        .then(resolve, reject);
    });
    if (gate.refused.size > 0)
      capture.note = `The page was kept from reaching ${counted(gate.refused.size, "private host")}.`;
  } catch (error) {
    if (error instanceof EloAuditError) throw error;
    // Playwright's own message holds local paths and whole addresses.
    const code = /net::(ERR_\w+)/.exec(messageOf(error))?.[1];
    throw new ReadFailure(`The browser could not show the page${code ? ` (${code})` : ""}. ${IMPORT_INSTEAD}`);
  } finally {
    clearTimeout(deadline);
    gate.close();
    await browser.close();
  }
}
