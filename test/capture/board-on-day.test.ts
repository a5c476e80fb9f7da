import { parquetWriteBuffer } from "hyparquet-writer";
import { expect, test } from "vitest";
import { importFile } from "../../lib/capture/import-file.ts";
import { dataSetOf } from "../../lib/snapshots/reading.ts";
import { readBoardForDay } from "../../lib/workspace/board-on-day.ts";
import { Workspace } from "../../lib/workspace/workspace.ts";
import { newFolder } from "../support/folder.ts";
import { serve } from "../support/site.ts";
import { answer, pathsOf, redirect } from "./reader.ts";

const daysAgo = (count) => new Date(Date.now() - count * 86_400_000).toISOString().slice(0, 10);
const csv = (ash) => `rank,model,rating\n1,Ash,${ash}\n2,Birch,1200\n3,Cedar,1100\n`;

/** In the layout of Arena's data set: by category and then by date, in small row groups. */
function parquet(ashByDay) {
  const rows = ["overall", "coding"].flatMap((category) =>
    Object.entries(ashByDay).flatMap(([day, ash]) =>
      Object.entries({ Ash: ash, Birch: 1200, Cedar: 1100 }).map(([model_name, rating], index) => ({
        model_name,
        rating: rating + (category === "coding" ? 7.5 : 0.5),
        rank: BigInt(index + 1),
        category,
        leaderboard_publish_date: day,
      })),
    ),
  );
  const columnData = Object.keys(rows[0]).map((name) => ({ name, data: rows.map((row) => row[name]) }));
  return Buffer.from(parquetWriteBuffer({ columnData, rowGroupSize: 4 }));
}

/** A site, its data set and an archive, which one profile describes. */
async function newSite({ published = true } = {}) {
  const history = parquet({ "2024-12-01": 1290, "2025-03-01": 1301, "2025-03-10": 1310, "2025-03-20": 1320 });
  const pages = {
    "/text": csv(1400),
    "/data/latest.parquet": answer(200, {}, parquet({ [daysAgo(3)]: 1390 })),
    "/data/full.parquet": redirect("/cdn/abc?X-Amz-Signature=s3cr3t"),
    "/cdn/abc": answer(200, {}, history),
    "/cdx/search/cdx": "[]",
  };
  const site = await serve(pages);
  const { origin } = site;
  const url = `${origin}/text`;
  const routes = published ? `, latest: "${origin}/data/latest.parquet", history: "${origin}/data/full.parquet"` : "";
  const folder = newFolder({
    "sources/site.yaml": `name: Example\nmatch: ${origin}\ncredit: Example's data, CC BY 4.0\nwholeFrom: 2025-01-01
${published ? `insteadOf: ["${origin}/text"]` : ""}
boards:\n  - { board: text, url: "${url}", match: [old.example/text]${routes} }\n`,
  });
  folder.env = { ELO_AUDIT_ARCHIVE: origin };
  const workspace = new Workspace(folder.path);
  const options = { allowPrivate: true, env: folder.env, limits: { pause: 1 } };
  return {
    ...site,
    url,
    pages,
    folder,
    workspace,
    read: (day) => readBoardForDay(workspace, url, day, options),
    overall: async ({ reading }) => (await workspace.contents.boards(reading)).find(({ name }) => name !== "coding"),
    archive(timestamp, body) {
      pages["/cdx/search/cdx"] = JSON.stringify([["timestamp"], [timestamp]]);
      const date = new Date(timestamp.replace(/(....)(..)(..).*/, "$1-$2-$3")).toUTCString();
      pages[`/web/${timestamp}id_/${url}`] = answer(200, { "memento-datetime": date }, body);
    },
  };
}

test("a stored reading under another address of the board is used, and nothing is requested", async () => {
  const { read, workspace, folder, requests } = await newSite();
  folder.write("saved.csv", csv(1305));
  importFile(workspace.store, `${folder.path}/saved.csv`, { url: "https://old.example/text", at: "2025-03-06" });
  const found = await read("2025-03-05");
  expect(found).toMatchObject({ url: "https://old.example/text", chosen: "the stored reading of 2025-03-06" });
  expect(requests).toEqual([]);
});

test("a past day gets the rows that then stood, from one download of the history, which is named and credited", async () => {
  const site = await newSite();
  const found = await site.read("2025-03-15");
  expect(found).toMatchObject({ url: site.url, timely: true, reading: { observed: "2025-03-15" } });
  expect(found.chosen).toBe("the board of 2025-03-10, from the site's published history");
  const board = await site.overall(found);
  expect(board).toMatchObject({ date: "2025-03-10", partial: false });
  expect(board.rows.map(({ rating, rank }) => [rank, rating]).join(" ")).toBe("1,1310.5 2,1200.5 3,1100.5");
  expect(dataSetOf(found.reading)).toBe(`${site.origin}/data/full.parquet`);
  expect(found.reading.note).toMatch(new RegExp(`full.parquet \\(fetched ${daysAgo(0)} .*Example's data, CC BY 4.0`));
  expect(JSON.stringify(found.reading)).not.toContain("s3cr3t");
  expect((await site.overall(await site.read("2025-03-01"))).rows[0].rating).toBe(1301.5);
  expect(pathsOf(site).map((path) => path.split("?")[0])).toEqual(["/data/full.parquet", "/cdn/abc"]);
});

test("`snapshot` takes a past day from the history", async () => {
  const { folder, url } = await newSite();
  const printed = await folder.succeeds("snapshot", `${url}@2025-03-10`, "--allow-private");
  expect(printed).toContain("2025-03-10 (from the site's data set)");
});

test("rows taken for one day do not stand in for another day's", async () => {
  const { read } = await newSite();
  await read("2025-03-10");
  expect((await read("2025-03-09")).chosen).toMatch(/^the board of 2025-03-01/);
});

test("a board published just after the day is stored beside the one before it", async () => {
  const { read, workspace, url } = await newSite();
  await read("2025-03-09");
  expect(workspace.store.ids(url).map((id) => id.slice(0, 10))).toEqual(["2025-03-09", "2025-03-10"]);
});

test("where the history lacks rows, the archive comes first, and the history gives no ranks", async () => {
  const [archived, bare] = [await newSite(), await newSite()];
  archived.archive("20241202000000", csv(1291));
  expect((await archived.read("2024-12-01")).chosen).toBe("the Wayback Machine's copy of 2024-12-02");
  const board = await bare.overall(await bare.read("2024-12-01"));
  expect(board).toMatchObject({ excerpt: true, rows: [{ rating: 1290.5, rank: null }, {}, {}] });
});

test("today's board comes from the data set, in `snapshot` too, and the page is never requested", async () => {
  const site = await newSite();
  const found = await site.read(daysAgo(0));
  expect(found.chosen).toBe(`the board of ${daysAgo(3)}, from the site's data set, read now`);
  expect(await site.folder.succeeds("snapshot", site.url, "--allow-private")).toMatch(/latest.parquet.*CC BY 4.0/);
  expect(pathsOf(site)).toEqual(["/data/latest.parquet", "/data/latest.parquet"]);
});

test("with no data set, a recent day reads the page and an old one the archive", async () => {
  const site = await newSite({ published: false });
  site.archive("20250302000000", csv(1302));
  expect((await site.read("2025-03-01")).chosen).toBe("the Wayback Machine's copy of 2025-03-02");
  expect(pathsOf(site)).not.toContain("/text");
  expect((await site.read(daysAgo(1))).chosen).toBe("the live page, read now");
  expect(await site.read("2025-03-12")).toMatchObject({ timely: false, chosen: expect.stringMatching(/10 days off/) });
});

test("a board that is nowhere names each place and how to give it", async () => {
  const site = await newSite();
  site.pages["/cdn/abc"] = "<h1>Sign in</h1>";
  await expect(site.read("2025-03-15")).rejects.toThrow(
    /No board.*2025-03-15.\n.*Stored.*\n.*history: .*as a board's history.*\n.*Wayback.*no capture.*\n.*saved copy/,
  );
});

test("a category's page is read from the data set, and a page that the data set lacks is not requested", async () => {
  const { url, workspace, folder, requests } = await newSite();
  const options = { allowPrivate: true, env: folder.env, limits: { pause: 1 } };
  const ratingOn = async (day) => {
    const { reading } = await readBoardForDay(workspace, `${url}/coding`, day, options);
    return (await workspace.contents.boards(reading)).map(({ rows }) => rows[0].rating);
  };
  expect([await ratingOn("2025-03-10"), await ratingOn(daysAgo(0))]).toEqual([[1317.5], [1397.5]]);
  await expect(readBoardForDay(workspace, `${url}/poetry`, daysAgo(0), options)).rejects.toThrow(/poetry/);
  await expect(readBoardForDay(workspace, `${url}/a/b`, daysAgo(0), options)).rejects.toThrow(/forbids automated/);
  expect(pathsOf({ requests }).filter((path) => path.startsWith("/text"))).toEqual([]);
});
