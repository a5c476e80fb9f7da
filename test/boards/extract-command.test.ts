import { expect, test } from "vitest";
import { newFolder } from "../support/folder.ts";

test("prints a board, and which column it took for what", async () => {
  const folder = newFolder({ "club.csv": "As of 2026-10-15\n#,Member,Strength,±\n1,Ada,1503.5,8\n" });
  expect(await folder.succeeds("extract", "club.csv", "--column", "rating=Strength")).toBe(
    `Board overall: 1 row, dated 2026-10-15
Columns: name from "Member", rating from "Strength", interval from "±", rank from "#"

Rank  Name  Rating      95% interval
   1  Ada   1503.5  1495.5 to 1511.5
`,
  );
  expect((await folder.run("extract", "club.csv", "--column", "elo=Strength")).code).toBe(2);
});

test("a user's own profile adds a site", async () => {
  const folder = newFolder({
    "sources/club.yaml":
      "name: Club\nmatch: club.example/api\nrows: data.seniors\ncolumns: { name: who, rating: power }\nscale: 561",
    "saved.json": JSON.stringify({
      data: { juniors: [{ who: "Bo", power: 900 }], seniors: [{ who: "Ada", power: 1503 }] },
    }),
  });
  const { boards } = await folder.json("extract", "saved.json", "--url", "https://club.example/api/list");
  expect(boards).toMatchObject([{ scale: 561, rows: [{ name: "Ada", rating: 1503 }] }]);
  expect(await folder.refuses("extract", "saved.json")).toContain('Columns seen: "who", "power"');
});

test("a long board prints as one JSON document, whole and in order", async () => {
  const names = Array.from({ length: 2001 }, (_, index) => `model-${index}`);
  const folder = newFolder({ "long.csv": `name,elo\n${names.map((name, at) => `${name},${3000 - at}`).join("\n")}` });
  const { boards } = await folder.json("extract", "long.csv");
  expect(boards[0].rows.map(({ name }) => name)).toEqual(names);
});
