import { describe, expect, test } from "vitest";
import { block, GAIN, LAUNCH_BOARD, lumenFolder, post, URLS } from "../support/lumen.ts";

const calc = (...lines) => block("calc", ...lines);

/** The image board, read again with these rows. */
function withBoard(rows, body, facts) {
  const lumen = lumenFolder(body);
  lumen.store("images", "2026-03-17", rows, facts);
  return lumen;
}

describe("two boards of one page", () => {
  function twoBoards(body) {
    const lumen = lumenFolder();
    const board = (name, ash) => `## ${name}\n\n| Model | Elo |\n|---|---|\n| Ash | ${ash} |\n| Elm | 1000 |\n\n`;
    lumen.store("images", "2026-03-17", board("Faces", 1100) + board("Places", 1200));
    const source = (name) => `  ${name.toLowerCase()}: {url: "${URLS.images}", board: ${name}}\n`;
    lumen.edit(body, `---\nsources:\n${source("Faces")}${source("Places")}---\n`);
    return lumen;
  }

  test("are two pools", async () => {
    const lumen = twoBoards(calc("x = row(faces, 1).rating - row(places, 2).rating"));
    expect(await lumen.errors()).toEqual([expect.stringContaining("mixes two pools")]);
  });

  test("are not one board on two dates", async () => {
    const lumen = twoBoards(calc("x = change(row(faces, 1), row(places, 1))"));
    expect(await lumen.errors()).toEqual([expect.stringContaining("two readings of one board")]);
  });

  test("go by names that tell them apart", async () => {
    const { text } = await twoBoards("`= row(faces, 1)` and `= row(places, 1)`").build();
    expect(text).toContain("[1100](#source-1) and [1200](#source-2)");
    expect(text).toMatch(/boards\.example \(faces\)[\s\S]*boards\.example \(places\)/);
  });
});

test("a calculator takes no ratings from two pools", async () => {
  const lumen = lumenFolder(block("calculator", "a: row(images, 1).rating", "b: row(votes, 1).rating"));
  expect(await lumen.errors()).toEqual([expect.stringContaining("mixes two pools")]);
});

test("a quote that has left the page is marked as edited, beside what took its place", async () => {
  const lumen = lumenFolder(GAIN);
  lumen.store("launch", "2026-03-20", post(73));
  const { claims, text } = await lumen.build();
  expect(claims[0].quote).toBe("edited");
  expect(text).toMatch(/Since edited.*By 20 March 2026 .*gains 73/);
});

test("a failed reading is named, with the one that stands in for it", async () => {
  const { text } = await withBoard("", "`= row(images, 1)`", { failure: "The site answered 503." }).build();
  expect(text).toContain("[1142 ± 11]");
  expect(text).toMatch(/17 March 2026 is not used: The site answered 503\. The last good one, of 16 March 2026/);
});

test("a lopsided interval is printed by its ends, and its margin is half its width", async () => {
  const rows = "name,rating,95% CI\nAsh,1100,+12/-8\nElm,1000,+5/-5\n";
  const { text, values } = await withBoard(
    rows,
    `\`= row(images, 1)\`\n\n${calc("m = row(images, 1).margin")}`,
  ).build();
  expect(text).toContain("[1100 (1092 to 1112)]");
  expect(values.m).toBe(10);
});

test("printing a figure does not round what is worked out from it", async () => {
  const { values } = await lumenFolder(
    calc("share = percent(0.3778)", "twice = share * 2", "whole = round(2.5) * 2"),
  ).build();
  expect(values).toEqual({ share: 0.3778, twice: 0.7556, whole: 6 });
});

test("a name that two rows share picks neither", async () => {
  const lumen = withBoard(LAUNCH_BOARD.replace("Inkwell", "Lumen 2"), '`= row(images, "Lumen 2")`');
  expect(await lumen.errors()).toEqual([expect.stringMatching(/several rows named "Lumen 2".*4, 5/)]);
});

test("a position in an excerpt is a rank, and not a line of the excerpt", async () => {
  const lumen = withBoard("rank,name,rating\n14,Ash,1100\n31,Elm,1000\n", "`= row(images, 31).name`", {
    origin: "transcribed",
  });
  expect((await lumen.build()).text).toContain("[Elm]");
  lumen.edit("`= row(images, 1).name`");
  expect(await lumen.errors()).toEqual([expect.stringContaining("is an excerpt")]);
});
