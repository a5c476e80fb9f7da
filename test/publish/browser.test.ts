import { join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { expect } from "vitest";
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
