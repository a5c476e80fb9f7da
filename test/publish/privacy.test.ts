import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { bodyPath } from "../../lib/snapshots/store.ts";
import { block, GAIN, HEAD, LAUNCH_BOARD, LEAD, lumenFolder, post, URLS } from "../support/lumen.ts";
import { withSite } from "./site.ts";

const SECRET = "zqprivate";
const board = (rating) => LAUNCH_BOARD.replace("1142", String(rating));

/** Each puts the secret somewhere that no visitor should see it. */
const HIDING_PLACES = {
  "a comment": (audit) => `${audit}\nWords. <!-- ${SECRET} -->\n`,
  "a comment in a claim": (audit) => audit.replace("kind:", `# ${SECRET}\nkind:`),
  "a comment after a field": (audit) => audit.replace("value: 64", `value: 64 # ${SECRET}`),
  "a comment in the front matter": (audit) => audit.replace("sources:", `# ${SECRET}\nsources:`),
  "a field that no report shows": (audit) => audit.replace("sources:", `notes: ${SECRET}\nsources:`),
  "a comment in the summary": (audit) => audit.replace("sources:", `summary: Shown. <!-- ${SECRET} -->\nsources:`),
  "a link definition": (audit) => `${audit}\n[//]: # (${SECRET})\n`,
  "a comment in a footnote": (audit) => `${audit}\nWords.[^a]\n\n[^a]: Shown. <!-- ${SECRET} -->\n`,
  "a comment in a caption": (audit) =>
    `${audit}\n${block("table", "board: images", `caption: Shown. <!-- ${SECRET} -->`)}`,
  "a key in a link": (audit) => `${audit}\nSee [the data](https://data.example/all?sig=${SECRET}).\n`,
};

test("what is not in the audit's visible text at a publish is in no published file", async () => {
  const step = fc.record({
    places: fc.subarray(Object.keys(HIDING_PLACES), { minLength: 1 }),
    rating: fc.constantFrom(1142, 1170, 1190),
    draftFirst: fc.boolean(),
  });
  const history = fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 3 }), async (steps) => {
    const lumen = withSite(lumenFolder());
    for (const [index, { places, rating, draftFirst }] of steps.entries()) {
      const visible = `${HEAD}${LEAD}${GAIN}It is rated \`= row(images, 1)\`.\n`;
      if (draftFirst) {
        lumen.write(
          "audits/lumen.md",
          `${visible}\nWe heard ${SECRET} say \`= row(images, 2)\`.\n`.replace("title: Lumen 3", `title: ${SECRET}`),
        );
        await lumen.build();
      }
      lumen.store("images", `2026-04-0${index + 1}`, board(rating));
      lumen.store("launch", `2026-04-0${index + 1}`, `${post()}<p>Unquoted ${SECRET}.</p>`);
      lumen.write(
        "audits/lumen.md",
        places.reduce((audit, place) => HIDING_PLACES[place](audit), visible),
      );
      await lumen.publish();
      expect(lumen.holding(SECRET)).toEqual([]);
    }
    expect(await lumen.differences()).toBe("");
  });
  await fc.assert(history, { seed: 13, numRuns: 8 });
});

test("a draft is refused, whichever kind of note is left in it", async () => {
  for (const draft of [
    LEAD.replace("kind:", "# TODO Is this the row?\nkind:"),
    `${LEAD}\n<!-- TODO Check the date. -->\n`,
  ]) {
    const lumen = lumenFolder(draft);
    expect(await lumen.refuses("publish", "--out", "site")).toMatch(
      /lumen\.md:\d+: it is still a draft.*\nNothing was published/,
    );
    expect(existsSync(join(lumen.path, "site"))).toBe(false);
  }
});

test("keys in addresses and a local file's name stay out, and addresses that differ only in a key stay apart", async () => {
  const lumen = withSite(lumenFolder());
  const [first, second] = ["one", "two"].map((end) => `https://boards.example/b?key=${SECRET}${end}`);
  const local = `https://local.invalid/0a1b2c3d/${SECRET}.html`;
  const reached = `https://files.example/b?X-Amz-Signature=${SECRET}`;
  const part = { role: "page", asked: first, reached, status: 200, headers: {}, body: Buffer.from(board(1142)) };
  lumen.store(first, "2026-03-16", "", { parts: [part], note: `From ${first}` });
  lumen.store(second, "2026-03-16", board(1170));
  lumen.store(local, "2026-03-16", post());
  const head = HEAD.replace(URLS.launch, local).replace(URLS.images, `${first}\n  other: ${second}`);
  lumen.edit(`${LEAD}${block("calc", "a = row(images, 1).rating", "b = row(other, 1).rating")}`, head);
  const { audits } = await lumen.publish({ withSnapshots: true });
  expect(audits[0]).toMatchObject({ values: { a: 1142, b: 1170 }, claims: [{ verdict: "holds", quote: "found" }] });
  expect(lumen.holding(SECRET)).toEqual([]);
  expect(await lumen.differences()).toBe("");
  expect(await lumen.json("calc", "a", "--audit", "lumen")).toMatchObject({ value: 1142 });
});

test("the evidence of a text diff holds no more of the page than the report shows", async () => {
  const lumen = withSite(lumenFolder(block("diff", "source: launch", "text: true")));
  const paragraphs = Array.from({ length: 200 }, (_, index) => `<p>Paid words, part p${index}x.</p>`);
  lumen.store("launch", "2026-04-01", post() + paragraphs.join(""));
  await lumen.publish();
  const partsIn = (file) => new Set(lumen.read(`site/lumen/2026-04-01/${file}`).match(/p\d+x/g));
  expect(partsIn("report.md").size).toBeGreaterThan(0);
  expect(partsIn("evidence.json")).toEqual(partsIn("report.md"));
});

test("with snapshots, a mistaken import that supports no figure stays home", async () => {
  const lumen = withSite(lumenFolder(LEAD));
  const mistakes = [
    lumen.store("images", "2026-03-20", "<p>My tax return.</p>"),
    lumen.store("images", "2026-03-21", "name,rating\nAn unreleased model,1500\nAnother,1400\n"),
    lumen.store("launch", "2026-03-10", "<p>A private letter.</p>"),
  ];
  const used = lumen.store("images", "2026-04-01", board(1170));
  await lumen.publish({ withSnapshots: true });
  const isShipped = ({ parts }) => existsSync(join(lumen.path, "site", bodyPath(parts[0].sha256)));
  expect([used, ...mistakes].map(isShipped)).toEqual([true, false, false, false]);
  expect(lumen.holding("unreleased").filter((file) => file.endsWith(".csv"))).toEqual([]);
  rmSync(join(lumen.path, "snapshots"), { recursive: true });
  expect(await lumen.json("verify", "site")).toMatchObject({ editions: [{ extracted: true }] });
});
