import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { launch } from "puppeteer-core";
import { expect, onTestFinished, test } from "vitest";
import { reportAddress } from "./page.ts";

const FIREFOX = ["firefox-esr", "firefox"]
  .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
  .find(existsSync);

// Playwright drives only its own build of Firefox. Puppeteer drives the stock one, over WebDriver BiDi.
test.skipIf(!FIREFOX && process.env.CI !== "true")("a reader's main paths work in Firefox, on a phone", async () => {
  const browser = await launch({
    browser: "firefox",
    executablePath: FIREFOX,
    defaultViewport: { width: 375, height: 667 },
    // The page is a file, and the browser has no business elsewhere.
    extraPrefsFirefox: { "network.dns.disabled": true },
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(await reportAddress());
  const textOf = (selector) => page.$eval(selector, (found) => found.textContent);
  const isOnScreen = (selector) =>
    page.$eval(selector, (found) => {
      const { left, top, right, bottom, height } = found.getBoundingClientRect();
      return height > 0 && left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
    });

  expect(await isOnScreen(".claims tbody tr")).toBe(true);
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(375);
  expect(await page.$$eval("img", (images) => images.map((image) => image.naturalWidth))).toEqual([400, 400]);

  await page.click("a.figure::-p-text(0.591)");
  expect(await textOf("dialog[open]")).toContain("0.591076");
  expect(await isOnScreen("dialog[open]")).toBe(true);
  const fraction = await page.$eval("dialog mfrac", ({ children: [top, bottom] }) => {
    return bottom.getBoundingClientRect().top - top.getBoundingClientRect().bottom;
  });
  expect(fraction).toBeGreaterThan(0);
  await page.click("dialog a.figure");
  expect(await textOf("dialog[open]")).toContain("1142−1078=64");

  await page.click("button::-p-text(Show in the report)");
  await expect.poll(() => isOnScreen(".working:focus")).toBe(true);
  await page.evaluate("history.back()");
  await expect.poll(() => page.evaluate("document.activeElement.textContent")).toBe("0.591");
  await page.keyboard.press("Enter");
  expect(await page.$("dialog[open]")).not.toBeNull();
  await page.keyboard.press("Escape");
  expect(await page.$("dialog[open]")).toBeNull();

  await page.select(".calculator select", "0");
  expect(await textOf(".calculator")).toContain("A moves to 1031.71");
});
