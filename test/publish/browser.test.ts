import { request } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { expect, onTestFinished, test } from "vitest";
import { preview } from "../../lib/publish/preview.ts";
import { publishSite } from "../../lib/publish/publish.ts";
import { browserTest, chromiumPages } from "../support/browser.ts";
import { block, GAIN, LEAD, lumenFolder } from "../support/lumen.ts";

const BODY = `${LEAD}${GAIN}
## Meaning

It leads by \`= ahead\`, a score of \`= round(score(ahead), 3)\`.

${block("calc quiet", 'ahead = row(images, "Lumen 3").rating - row(images, "Lumen 2").rating')}
${block("calculator", "a: 1050", "b: 1000")}
${block("table", "board: images")}
${block("diff", "source: images")}`;

const open = chromiumPages();

async function site() {
  const { path } = lumenFolder(BODY);
  await publishSite("site", { workspace: path });
  return (page) => pathToFileURL(join(path, "site", page)).href;
}

async function previewed(body) {
  const lumen = lumenFolder(body);
  const server = await preview({ workspace: lumen.path });
  onTestFinished(() => server.close());
  return { lumen, url: server.url };
}

browserTest.each(["light", "dark"])("no page has a serious accessibility fault in %s", async (colorScheme) => {
  const address = await site();
  for (const path of ["lumen/index.html", "lumen/editions.html", "index.html"]) {
    const page = await open(address(path), { colorScheme });
    await page.evaluate(axe.source);
    const { violations, passes } = await page.evaluate("axe.run()");
    expect(passes.map(({ id }) => id)).toContain("color-contrast");
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect(serious.map(({ id, nodes }) => `${path}: ${id}: ${nodes[0].html}`)).toEqual([]);
  }
});

browserTest("a preview reloads on save, and shows errors with their lines", async () => {
  const { lumen, url } = await previewed("First words.\n");
  const page = await open(url);
  await page.getByRole("link", { name: "lumen" }).click();
  const save = async (text, shown) => {
    await page.waitForFunction("saves.readyState === EventSource.OPEN");
    lumen.edit(text);
    await page.getByText(shown).waitFor();
  };
  await save("Broken `= nope`.\n", 'audits/lumen.md:10: nothing is named "nope".');
  expect(await page.locator("pre").textContent()).toContain("10 | Broken `= nope`.");
  await save("It is `= 6 * 7`.\n", "It is 42.");
});

test("a preview serves reports and nothing else, and only under its own name", async () => {
  const { url } = await previewed(LEAD);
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
