import { parquetWriteBuffer } from "hyparquet-writer";
import { expect, test } from "vitest";
import { boardsNamedIn } from "../../lib/claims/named-boards.ts";
import { loadProfiles } from "../../lib/profiles/load.ts";
import { newFolder } from "../support/folder.ts";
import { textOf } from "../support/labelled.ts";
import { serve } from "../support/site.ts";

test.each([
  ["Rook 5 is #1 on LMSYS.", "2024-08-01", ["arena.ai/leaderboard/text/overall-no-style-control"]],
  ["Rook 5 is #1 on LMArena.", "2026-03-01", ["arena.ai/leaderboard/text"]],
  [
    "Rook 5 is #1 in coding on LMArena, without style control.",
    "2026-03-01",
    ["arena.ai/leaderboard/text/overall-no-style-control"],
  ],
  ["Rook 5 overtakes Saga 2 on WebDev Arena.", "2026-03-01", ["arena.ai/leaderboard/code"]],
  [
    "Rook 5 is #1 in Vision & Document Arena.",
    "2026-03-01",
    ["arena.ai/leaderboard/vision", "arena.ai/leaderboard/document"],
  ],
  ["Our image model Rook 5 is #3 on LMArena.", "2026-03-01", ["arena.ai/leaderboard/text-to-image"]],
  [
    "Rook 5 is #2 in Artificial Analysis's Speech Arena.",
    "2026-03-01",
    ["artificialanalysis.ai/text-to-speech/leaderboard"],
  ],
  [
    "On Artificial Analysis Rook 5 is #2 in image-to-video.",
    "2026-03-01",
    ["artificialanalysis.ai/video/leaderboard/image-to-video"],
  ],
  ["Rook 5 is #1 on Design Arena. We love LMArena.", "2026-03-01", []],
])("%s on %s names %j", (text, day, urls) => {
  const named = boardsNamedIn(textOf(text), loadProfiles(), day);
  expect(named.map(({ entry }) => entry.url.replace("https://", ""))).toEqual(urls);
});

const daysAgo = (count) => new Date(Date.now() - count * 86_400_000).toISOString().slice(0, 10);
const csv = (ratings) =>
  `model,rating,95% CI\n${Object.entries(ratings)
    .map((row) => `${row},±5`)
    .join("\n")}\n`;
const FIELD = { "rook-5": 1300, "saga-2": 1250, "tarn-4": 1200 };

function history(day, ratings) {
  const rows = Object.entries(ratings).map(([model_name, rating]) => ({
    ...{ model_name, rating, rating_lower: rating - 5, rating_upper: rating + 5 },
    ...{ category: "overall", leaderboard_publish_date: day },
  }));
  const columnData = Object.keys(rows[0]).map((name) => ({ name, data: rows.map((row) => row[name]) }));
  return (_, response) => response.end(Buffer.from(parquetWriteBuffer({ columnData })));
}

/** A fictional site whose text board has a published history under two settings, and whose code board has none. */
async function newSite(day, claim) {
  const pages = {
    "/post": `<title>Notes</title><meta property="article:published_time" content="${day}"><p>${claim}</p>`,
    "/code": csv({ ...FIELD, "tarn-4": 1350 }),
    "/styled.parquet": history("2025-03-01", FIELD),
    "/plain.parquet": history("2025-03-01", { ...FIELD, "saga-2": 1340 }),
    "/cdx/search/cdx": "[]",
  };
  const { origin, requests } = await serve(pages);
  const folder = newFolder({
    "sources/duelboard.yaml": `name: Duelboard
match: ${origin}
names: [Duel Arena]
settings: { styleControl: [style control] }
boards:
  - { board: text, names: [text], url: "${origin}/text", history: "${origin}/styled.parquet", settings: { styleControl: true }, defaultFrom: 2025-01-01 }
  - { board: text, url: "${origin}/plain", history: "${origin}/plain.parquet", settings: { styleControl: false }, defaultUntil: 2024-12-31 }
  - { board: code, names: [Coder Arena], url: "${origin}/code", secondary: true }
`,
  });
  folder.env = { ELO_AUDIT_ARCHIVE: origin };
  const asked = () => requests.map(({ url }) => url.split("?")[0]).filter((path) => path !== "/robots.txt");
  return { origin, pages, folder, asked, post: [`${origin}/post`, "--allow-private"] };
}

test("an old post is held against the site's history for its day, and says what was chosen", async () => {
  const { folder, post, asked } = await newSite("2025-03-01", "Rook 5 is #1 on Duel Arena.");
  const { claims, notices } = await folder.json("check", ...post);
  expect(claims).toMatchObject([{ verdict: "holds", subject: "rook-5" }]);
  expect(notices).toEqual([expect.stringContaining("the board of 2025-03-01, from the site's published history")]);
  expect(asked()).toEqual(["/post", "/styled.parquet"]);
});

test("a claim that fails by default is tried under the site's other setting", async () => {
  const { folder, post } = await newSite("2025-03-01", "Saga 2 is #1 on Duel Arena.");
  const [claim] = (await folder.json("new", ...post)).audits[0].claims;
  expect(claim).toMatchObject({ verdict: "caveat", reason: expect.stringContaining("without style control") });
});

test("a recent post is held against the live page", async () => {
  const { folder, post, asked } = await newSite(daysAgo(0), "Tarn 4 is #1 on Coder Arena.");
  expect((await folder.json("new", ...post)).audits[0].claims).toMatchObject([{ verdict: "holds" }]);
  expect(asked()).toEqual(["/post", "/code"]);
});

test("a board with no history comes from the archive, and one that is nowhere is named", async () => {
  const { origin, pages, folder, post } = await newSite("2025-03-01", "Tarn 4 is #1 on Coder Arena.");
  expect(await folder.refuses("check", ...post)).toMatch(/\/code for 2025-03-01.*Wayback Machine.*elo-audit import/s);
  pages["/cdx/search/cdx"] = JSON.stringify([["timestamp"], ["20250301120000"]]);
  pages[`/web/20250301120000id_/${origin}/code`] = (_, response) =>
    response.writeHead(200, { "memento-datetime": "Sat, 01 Mar 2025 12:00:00 GMT" }).end(csv(FIELD));
  expect((await folder.json("check", ...post)).claims).toMatchObject([{ verdict: "fails", subject: "tarn-4" }]);
});
