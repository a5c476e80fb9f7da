import { expect } from "vitest";
import { extractBoards } from "../../lib/boards/boards.ts";
import { pickBoard } from "../../lib/boards/pick-board.ts";
import { loadProfiles } from "../../lib/profiles/load.ts";
import { extractText } from "../../lib/text/text.ts";
import { pageOfFile } from "../../lib/workspace/refs.ts";
import { realTest, sharedFile } from "../support/shared.ts";

const saved = (file) => pageOfFile(sharedFile(`boards/${file}`));
const mainBoard = async (page) => pickBoard(await extractBoards(page), null, page.label);

realTest.each([
  [
    "arena-html/text-2026-02-28.html",
    { name: "text", date: "2026-02-26T13:00:00Z", totalVotes: 5366836, decimals: 2, partial: false },
  ],
  [
    "arena-markdown/text-to-image-2026-06-25.md",
    { date: "2026-06-25", totalVotes: 5583748, partial: true, excerpt: false },
  ],
  [
    "aa-text-to-speech/2026-07-09.json",
    { name: "text-to-speech", date: null, anchor: { name: "Zonos-v0.1", rating: 1000 } },
  ],
  ["arena-catalog-image/2025-12-11.json", { name: "full", partial: false }],
  ["ordo/tcec-2019-03-08.txt", { anchor: { name: "Gull", rating: 3300 }, decimals: 1 }],
  ["lmsys-blog/2023-12-07.md", { excerpt: true, totalVotes: null }],
  ["transcribed/aa-t2i-v2.1-2026-10-26-excerpt.tsv", { excerpt: true, anchor: { name: "FLUX.2 [dev]", rating: 1000 } }],
])("%s states its facts", async (file, facts) => {
  expect(await mainBoard(saved(file))).toMatchObject(facts);
});

realTest("Arena's visible table agrees with its payload in all 316 rows", async () => {
  const page = saved("arena-html/text-2026-02-28.html");
  const bodies = [Buffer.from(String(page.bodies[0]).replaceAll("__next_f", "gone"))];
  const [exact, shown] = [await mainBoard(page), await mainBoard({ ...page, bodies })];
  const fields = ({ name, votes, rank, rankRange, preliminary }) => ({ name, votes, rank, rankRange, preliminary });
  expect(shown.rows).toHaveLength(316);
  expect(shown.rows.map(fields)).toEqual(exact.rows.map(fields));
  expect(exact.rows.filter(({ preliminary }) => preliminary)).toHaveLength(3);
  expect(shown).toMatchObject({ date: "2026-02-26", totalVotes: 5366836, decimals: 0 });
});

realTest("every glued range of a crawler's Markdown is recovered", async () => {
  const { rows } = await mainBoard(saved("arena-markdown/text-to-image-2026-06-25.md"));
  expect(rows.filter(({ rankRange }) => !rankRange)).toEqual([]);
});

realTest("a post has its title, date and words", async () => {
  const { title, published, blocks } = await extractText(saved("lmsys-blog/2023-12-07.md"));
  expect([title, published]).toEqual([expect.stringContaining("Elo system update"), "2023-12-07"]);
  expect(blocks.some(({ kind, text }) => kind === "row" && text.includes("0613 1112"))).toBe(true);
});

realTest.each([
  ["arena-html/text-2026-02-28.html", "https://arena.ai/leaderboard/text", 316, { rankRule: "intervals" }],
  ["lmarena-gradio/2025-03-28.html.gz", "https://lmarena.ai/", 183, { name: "language", date: "2025-03-25" }],
  ["arena-markdown/text-to-image-2026-06-25.md", "https://arena.ai/leaderboard/text-to-image", 41, { partial: true }],
  [
    "aa-text-to-image/2026-08-22.json",
    "https://artificialanalysis.ai/api/v2/data/media/text-to-image",
    150,
    { rankRule: "ratings" },
  ],
  [
    "aa-image-editing/2026-04-21.json",
    "https://artificialanalysis.ai/api/text-to-image/arena/preferences",
    53,
    { rankRule: "ratings" },
  ],
  ["lichess/top10.json", "https://lichess.org/api/player", 10, { name: "bullet", partial: true }],
  ["clubelo/2025-07-28.csv", "http://api.clubelo.com/2025-07-28", 627, { partial: false }],
  ["eloratings/world.tsv", "https://www.eloratings.net/World.tsv", 244, { partial: false }],
])("%s reads under its site's profile", async (file, url, rows, facts) => {
  const [board] = await extractBoards({ ...saved(file), url }, { profiles: loadProfiles() });
  expect(board).toMatchObject({ ...facts, voters: expect.any(String) });
  expect(board.rows).toHaveLength(rows);
});
