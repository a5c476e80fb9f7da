import { cpSync, renameSync, rmSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { preview } from "../../lib/publish/preview.ts";
import { browserTest, chromiumPages } from "../support/browser.ts";
import { HEAD, LAUNCH_BOARD, LEAD, lumenFolder } from "../support/lumen.ts";

const open = chromiumPages();
const RATING = 'Rated `= row(images, "Lumen 3").rating`.\n';

async function started(lumen, options = {}) {
  const server = await preview({ workspace: lumen.path, ...options });
  onTestFinished(() => server.close());
  return server;
}

/** A workspace, and a tab that shows its report. */
async function previewed(body) {
  const lumen = lumenFolder(body);
  const server = await started(lumen);
  const page = await open(`${server.url}lumen/`);
  return { lumen, server, page, at: (path) => join(lumen.path, path) };
}

const shows = (page, text) => page.locator("main, nav").filter({ hasText: text }).first().waitFor();

browserTest("a mistake is shown with its line, and the reader's place outlasts its mending", async () => {
  const long = "A paragraph.\n\n".repeat(200);
  const { lumen, page } = await previewed(long);
  await page.evaluate("scrollTo({ top: 3000, behavior: 'instant' })");
  lumen.edit(`Broken \`= nope\`.\n\n${long}`);
  await shows(page, 'audits/lumen.md:10: nothing is named "nope".');
  expect(await page.locator("pre").textContent()).toContain("10 | Broken `= nope`.");
  lumen.edit(`${long}It is \`= 6 * 7\`.\n`);
  await shows(page, "It is 42.");
  await page.waitForLoadState();
  expect(await page.evaluate("scrollY")).toBe(3000);
});

browserTest("a renamed audit is not found, which leads to its new name; a deleted one likewise", async () => {
  const { page, at } = await previewed("First words.\n");
  renameSync(at("audits/lumen.md"), at("audits/launch.md"));
  await shows(page, "Not found");
  await page.getByRole("link", { name: "launch" }).click();
  await shows(page, "First words.");
  rmSync(at("audits/launch.md"));
  await shows(page, "Not found");
  await page.getByRole("link", { name: "All audits" }).click();
  await page.getByRole("heading", { name: "Audits" }).waitFor();
  await shows(page, "There are no audits");
});

browserTest("a new reading and a first profile are shown", async () => {
  const { lumen, page } = await previewed(RATING);
  lumen.store("images", "2026-03-20", LAUNCH_BOARD.replace("1142", "1150"));
  await shows(page, "Rated 1150");
  lumen.write("sources/mine.yaml", "name: Mine\nmatch: boards.example/text-to-image\ncolumns:\n  rating: votes\n");
  await shows(page, "Rated 3120");
});

browserTest("saves are still followed after audits/ is replaced", async () => {
  const { lumen, page, at } = await previewed("First words.\n");
  lumen.write("other/lumen.md", `${HEAD}Second words.\n`);
  rmSync(at("audits"), { recursive: true });
  cpSync(at("other"), at("audits"), { recursive: true });
  await shows(page, "Second words.");
  lumen.edit("Third words.\n");
  await shows(page, "Third words.");
});

browserTest("the second of two quick saves is the one shown", async () => {
  const { lumen, page } = await previewed("First words.\n");
  for (const apart of [20, 60, 100, 140, 180, 220]) {
    lumen.edit(`Early, ${apart} apart.\n`);
    await pause(apart);
    lumen.edit(`Later, ${apart} apart.\n`);
    await shows(page, `Later, ${apart} apart.`);
  }
});

browserTest("a page says when the preview has stopped, and catches up when it starts again", async () => {
  const { lumen, server, page } = await previewed("First words.\n");
  await server.close();
  await shows(page, "The preview has stopped");
  lumen.edit("Written meanwhile.\n");
  await started(lumen, { port: Number(new URL(server.url).port) });
  await shows(page, "Written meanwhile.");
});

browserTest("ten tabs of one browser all follow a save", async () => {
  const { lumen, page } = await previewed("First words.\n");
  const tabs = [page];
  while (tabs.length < 10)
    tabs.push((await Promise.all([page.waitForEvent("popup"), page.evaluate("void open(location.href)")]))[0]);
  for (const tab of tabs) await shows(tab, "First words.");
  lumen.edit("Second words.\n");
  for (const tab of tabs) await shows(tab, "Second words.");
});

test("a save is built and told of with no page open", async () => {
  const [lumen, told] = [lumenFolder("First words.\n"), []];
  await started(lumen, { onBuild: ({ errors }) => told.push(...errors) });
  lumen.edit("Broken `= nope`.\n");
  await vi.waitFor(() => expect(told[0]?.message).toContain("audits/lumen.md:10"), { timeout: 20_000 });
});

test("a preview serves reports and nothing else, and only under its own name", async () => {
  const { url } = await started(lumenFolder(LEAD));
  const status = (path, headers = {}) =>
    new Promise((done) => request(url, { path, headers }, (response) => done(response.resume().statusCode)).end());
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  for (const path of ["/lumen/", "/lumen/report.md", "/lumen/chart-1.svg"]) expect(await status(path)).toBe(200);
  for (const path of [
    "/audits/lumen.md",
    "/lumen/../../../audits/lumen.md",
    "/lumen/..%2f..%2f..%2faudits%2flumen.md",
    "/snapshots/",
    "/%zz/",
  ]) {
    expect(await status(path), path).toBe(404);
  }
  expect(await status("/lumen/", { host: "rebound.example" })).toBe(403);
});
