import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { expect, test } from "vitest";
import { newFolder } from "./support/folder.ts";

const ROOT = resolve(import.meta.dirname, "..");

function copyOf(...folders) {
  const folder = newFolder();
  for (const name of folders) cpSync(join(ROOT, name), join(folder.path, name), { recursive: true });
  return folder;
}

/** The fingerprint of the program that wrote a report changes with every edit to the code. */
const withoutBuild = (text) => text.replace(/^ *"build": .*\n/m, "");

function reportsIn(workspace) {
  const files = readdirSync(join(workspace, "reports"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(files.map((file) => [relative(workspace, file), withoutBuild(readFileSync(file, "utf8"))]));
}

async function build(name) {
  const folder = copyOf("audits", "snapshots");
  const [audit] = (await folder.json("build", name)).audits;
  expect(audit.untraced).toEqual([]);
  const words = folder.read(audit.markdown).replace(/\[([^[\]]*)\]\((?:[^()]|\([^()]*\))*\)/g, "$1");
  return { ...audit, words: words.replace(/\s+/g, " ") };
}

test("the bundled audits rebuild to the same bytes", async () => {
  const folder = copyOf("audits", "snapshots");
  await folder.succeeds("build");
  const [built, committed] = [reportsIn(folder.path), reportsIn(ROOT)];
  const fix = "if the change is meant, run: rm -r reports && node dist/cli.js build";
  expect(Object.keys(built).sort(), fix).toEqual(Object.keys(committed).sort());
  for (const [file, text] of Object.entries(committed)) expect(built[file] === text, `${file}: ${fix}`).toBe(true);
});

test("the bundled reports verify, with their snapshots and from their evidence alone", async () => {
  await copyOf("audits", "snapshots", "reports").succeeds("verify");
  await copyOf("reports").succeeds("verify");
});

test("FLUX 3 Image Klein: the maker's gaps stay unchecked, beside the board's", async () => {
  const { claims, words } = await build("flux-3-image-klein");
  expect(claims.map(({ id, verdict, quote }) => `${id} ${verdict} ${quote}`)).toEqual([
    "gain unknown found",
    "editGain unknown found",
    "first unknown found",
    "smaller holds found",
  ]);
  for (const figure of [
    "about 63 times in a hundred",
    "37.8% fewer",
    "40% *bigger*",
    "113 ± 16",
    "57 ± 19",
    "9B | 932 ± 10 | 929 ± 10 | 929 ± 10 |",
    "from 10,344 samples to 10,730",
    "| A wins | +13.71 | 1063.71 | 986.29 |",
    "998.53 and B on 1001.47",
    "| 200 | 76.0% | 76% | 69.4% |",
    "1 time in 64",
  ]) {
    expect(words).toContain(figure);
  }
});

test("Llama 4 Maverick: the figure was true of a variant", async () => {
  const { claims, values, words } = await build("llama-4-maverick");
  expect(claims).toMatchObject([{ verdict: "caveat", now: "unknown", quote: "found" }]);
  expect(claims[0].reason).toContain("what was released is Llama-4-Maverick-17B-128E-Instruct");
  expect(claims[0].reason).toContain("6 April 2025");
  expect(values.behind).toBe(1403 - 1273);
  for (const figure of ["about 68 times in a hundred", "ranked 2 in the usual one and 7 in that one", "124 ± 6"]) {
    expect(words).toContain(figure);
  }
});

test("the primer's table and worked game", async () => {
  const { values, words } = await build("elo-primer");
  expect(values.expected).toBeCloseTo(0.571463, 6);
  expect(words).toContain("| 400 | 90.9% | 10.00 |");
  expect(words).toContain("A moves to 1063.71 and B to 986.29");
});
