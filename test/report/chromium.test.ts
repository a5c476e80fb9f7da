import { readFileSync } from "node:fs";
import { load } from "cheerio";
import { extractText } from "unpdf";
import { describe, expect } from "vitest";
import { browserTest, chromiumPages } from "../support/browser.ts";
import { reportAddress } from "./page.ts";

const PHONE = { viewport: { width: 375, height: 667 } };
const openPage = chromiumPages();
const open = async (options) => openPage(await reportAddress(), options);
const figure = (page, name) => page.getByRole("link", { name, exact: true }).first();
const focused = (page) => page.evaluate(() => document.activeElement.textContent);

async function expectOnScreen(page, locator) {
  const { width: across, height: down } = page.viewportSize();
  const isWithin = ({ x, y, width, height }) => x >= 0 && y >= 0 && x + width <= across && y + height <= down;
  await expect.poll(async () => isWithin(await locator.boundingBox())).toBe(true);
}

describe("a figure's pop-up", () => {
  browserTest("shows its working, and that leads on to its source", async () => {
    const page = await open();
    const popup = page.getByRole("dialog");
    await figure(page, "64").click();
    expect(await popup.textContent()).toMatch(/1142−1078=64/);
    await popup.getByRole("link", { name: "1078" }).click();
    expect(await popup.textContent()).toMatch(
      /Lumen 2: rating 1078, .*1072 and 1084.*16 March 2026, from a saved copy/,
    );
    await page.keyboard.press("Escape");
    expect(await popup.count()).toBe(0);
    await page.getByRole("link", { name: "gains 91 Elo" }).press("Enter");
    expect(await popup.textContent()).toContain("In our own tests, Lumen 3 gains 91 Elo over Lumen 2.");
    expect(page.requested.filter((url) => !url.startsWith("file:"))).toEqual([]);
    expect(await page.$$eval("img", (images) => images.map((image) => image.naturalWidth > 0))).toEqual([true, true]);
  });

  browserTest("ties a rounded figure to the exact one", async () => {
    const page = await open();
    await figure(page, "59%").click();
    expect(await page.getByRole("dialog").textContent()).toMatch(/0\.591076.*The text gives this as 59%\./s);
  });

  browserTest("opens at its top, wherever the last one was scrolled to", async () => {
    const page = await open(PHONE);
    const popup = page.getByRole("dialog");
    const [first, second] = await page.locator("p:has-text('After nine games') .figure").all();
    await first.click();
    await popup.evaluate((box) => box.scrollTo(0, 500));
    expect(await popup.evaluate((box) => box.scrollTop)).toBe(500);
    await page.keyboard.press("Escape");
    await second.click();
    expect(await popup.evaluate((box) => box.scrollTop)).toBe(0);
  });

  browserTest("stays open after a double-click, and closes at a click outside it", async () => {
    const page = await open();
    await figure(page, "64").dblclick();
    expect(await page.getByRole("dialog").count()).toBe(1);
    await page.mouse.click(2, 2);
    expect(await page.getByRole("dialog").count()).toBe(0);
  });

  browserTest("holds the page still behind it", async () => {
    const page = await open();
    await figure(page, "64").click();
    await page.mouse.move(5, 5);
    await page.mouse.wheel(0, 600);
    await page.keyboard.press("PageDown");
    await page.waitForTimeout(300);
    expect(await page.evaluate("scrollY")).toBe(0);
    await page.keyboard.press("Escape");
    await page.mouse.wheel(0, 600);
    await page.waitForFunction("scrollY > 0");
  });

  browserTest("stays on a phone's screen as it is turned", async () => {
    const page = await open(PHONE);
    await figure(page, "14,870").click();
    await expectOnScreen(page, page.getByRole("dialog"));
    await page.setViewportSize({ width: 667, height: 375 });
    await expectOnScreen(page, page.getByRole("dialog"));
    await page.setViewportSize(PHONE.viewport);
    await expectOnScreen(page, page.getByRole("dialog"));
  });
});

describe("Show in the report", () => {
  browserTest.each([
    ["a working", "64", "Working"],
    ["a source", "14,870", "Halcyon XL: rating"],
  ])("unfolds %s, as often as it is asked", async (_, name, words) => {
    const page = await open();
    expect(await page.locator("details[open]").count()).toBe(0);
    for (let time = 0; time < 3; time++) {
      await figure(page, name).click();
      await page.getByRole("button", { name: "Show in the report" }).click();
      await expectOnScreen(page, page.locator(":focus"));
      expect(await focused(page)).toContain(words);
      await page.locator("details[open]").evaluate((details) => details.removeAttribute("open"));
    }
  });

  browserTest("has its like in a claim's link to its checks", async () => {
    const page = await open();
    await page.getByRole("link", { name: "How this was checked" }).first().click();
    expect(await page.locator("details[open]").textContent()).toContain("1142−1078");
  });

  browserTest("is undone by Back, for the keyboard too", async () => {
    const page = await open();
    await figure(page, "14,870").press("Enter");
    await page.getByRole("button", { name: "Show in the report" }).press("Enter");
    await page.goBack();
    await expect.poll(() => focused(page)).toBe("14,870");
    await expectOnScreen(page, figure(page, "14,870"));
  });
});

browserTest("on paper, with a pop-up left open, no page is blank and each figure is tied to its note", async () => {
  const page = await open();
  await figure(page, "64").click();
  const { text: sheets } = await extractText(new Uint8Array(await page.pdf()));
  expect(sheets.filter((sheet) => sheet.trim().length < 20)).toEqual([]);
  const paper = sheets.join(" ").replace(/\s+/g, " ");
  const [, working] = /It leads by 64 ?W(\d+)/.exec(paper);
  expect(paper).toMatch(new RegExp(`Working ${working} 1142 ?− ?1078`));
  const [, source] = /14,870 ?S(\d+)/.exec(paper);
  expect(paper).toContain(`S${source}. Halcyon XL`);
  expect(paper).not.toContain("Show in the report");
});

describe("the calculator", () => {
  async function typed(fields) {
    const calculator = (await open()).locator(".calculator");
    for (const [name, value] of Object.entries(fields)) await calculator.locator(`[name=${name}]`).fill(value);
    return calculator.textContent();
  }

  browserTest("redoes the update as the reader types", async () => {
    const text = await typed({ ratingA: "1500", ratingB: "1700", tieRate: "0.2" });
    expect(text).toMatch(/A wins 14\.0% of games.*1524\.311902/s);
  });

  browserTest("takes a wide gap, with as many ties as that leaves room for", async () => {
    expect(await typed({ ratingA: "2000" })).toMatch(/wins 99\.4% of games, ties 0\.6% and loses 0\.0%.*2000\.1/s);
  });

  browserTest("refuses a figure too large to mean anything", async () => {
    const text = await typed({ ratingA: "1e308", k: "1e308" });
    expect(text).toContain("within 100,000");
    expect(text).not.toMatch(/Infinity|NaN/);
  });

  browserTest("prints a small K as it was typed", async () => {
    expect(await typed({ k: "0.001" })).toMatch(/is 0\.001\..*A moves to 1050\.000429/s);
  });

  browserTest("gives shares that make 100%", async () => {
    expect(await typed({ ratingA: "1000", tieRate: "0.125" })).toMatch(
      /wins 43\.7% of games, ties 12\.5% and loses 43\.8%/,
    );
  });
});

browserTest("without JavaScript a number links to its working, and the calculator is a worked example", async () => {
  const page = await open({ javaScriptEnabled: false });
  await figure(page, "0.591").click();
  expect(await page.locator("blockquote:has(:target)").textContent()).toContain("0.591076");
  expect(await page.locator(".calculator").textContent()).toContain("1063.71318");
});

describe("on a phone", () => {
  browserTest("the first screen has the finding and a claim's verdicts, then and now", async () => {
    const page = await open(PHONE);
    await expectOnScreen(page, page.locator(".claims tbody tr").first());
    expect(await page.locator(".claims tbody tr").first().textContent()).toMatch(/64.*✓.*59.*✗/s);
  });

  browserTest("no table is cut, and nothing runs off the side", async () => {
    const page = await open(PHONE);
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(375);
    expect(await page.locator("table:has-text('−17.7')").count()).toBe(1);
    const cut = await page.$$eval(
      ".scroll",
      (boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).length,
    );
    expect(cut).toBe(0);
  });

  browserTest("a chart's labels are 12 pixels or more", async () => {
    const page = await open(PHONE);
    for (const image of await page.locator("img").all()) {
      const [address, scale] = await image.evaluate((each) => [each.src, each.width / each.naturalWidth]);
      const sizes = load(readFileSync(new URL(address)), { xml: true })("text").map(
        (_, text) => text.attribs["font-size"],
      );
      expect(Math.min(...sizes.get().map(parseFloat)) * scale).toBeGreaterThanOrEqual(12);
    }
  });
});

browserTest("the ends of an interval show, however narrow it is beside its dot", async () => {
  const page = await open();
  await page.goto(
    await page
      .locator("img")
      .last()
      .evaluate((image) => image.src),
  );
  const boxes = (selector) => page.$$eval(selector, (all) => all.map((each) => each.getBoundingClientRect().toJSON()));
  const strokes = (await boxes(".mark-rule line")).filter(({ width }) => width === 0);
  const dots = await boxes(".mark-symbol path");
  expect(dots.length).toBeGreaterThan(1);
  for (const dot of dots) {
    const beyond = strokes.filter(({ top, bottom }) => top < dot.top - 2 && bottom > dot.bottom + 2);
    expect(beyond.length).toBeGreaterThanOrEqual(3);
  }
});
