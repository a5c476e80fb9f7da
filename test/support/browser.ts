import { chromium } from "playwright-core";
import { afterAll, onTestFinished, test } from "vitest";
import { findBrowser } from "../../lib/capture/browser.ts";

export const BROWSER = findBrowser();

/** A test in real Chromium. With no browser it shows as skipped, except in CI, where it runs and so fails. */
export const browserTest = test.skipIf(!BROWSER && process.env.CI !== "true");

/** Gives a way to open pages, each for one test, in one Chromium for the whole file. */
export function chromiumPages() {
  let launched = null;
  afterAll(async () => (await launched)?.close());
  return async (url, options = {}) => {
    launched ??= chromium.launch({ executablePath: BROWSER, args: ["--disable-background-networking"] });
    const page = await (await launched).newPage(options);
    onTestFinished(() => page.close());
    const requested = [];
    page.on("request", (each) => requested.push(each.url()));
    await page.goto(url);
    return Object.assign(page, { requested });
  };
}
