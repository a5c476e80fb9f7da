import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { load } from "cheerio";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { renderMarkdown } from "../../lib/report/html/markdown.ts";
import { CLI, newFolder } from "../support/folder.ts";
import { LAUNCH_BOARD, lumenFolder } from "../support/lumen.ts";

const ROOT = resolve(import.meta.dirname, "../..");
const PAGES = [
  "README.md",
  ...readdirSync(join(ROOT, "docs")).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
];

const read = (page) => readFileSync(resolve(ROOT, page), "utf8");
const fencesOf = (page) => new MarkdownIt().parse(read(page), {}).filter(({ type }) => type === "fence");

test("the tutorial runs from an empty folder and prints what it says", () => {
  const [folder, tools] = [
    newFolder(),
    newFolder({ "elo-audit": `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n` }),
  ];
  chmodSync(join(tools.path, "elo-audit"), 0o755);
  const env = { ...process.env, PATH: `${tools.path}:${process.env.PATH}` };
  let output = "";
  for (const { info, content } of fencesOf("docs/tutorial.md")) {
    const [language, ...words] = info.split(" ");
    if (language === "sh") output = execFileSync("sh", ["-ec", content], { cwd: folder.path, env, encoding: "utf8" });
    else if (words[0] === ">>") folder.write(words[1], folder.read(words[1]) + content);
    else if (words[0] !== "output") folder.write(words[0], content);
    else for (const line of content.trim().split("\n")) expect(output).toContain(line);
  }
  expect(folder.read("site/lumen-3/2026-03-16/report.md")).toMatch(/top two \[6 ± 13\]/);
});

test("the README's first command prints what it shows", () => {
  const [commands, shown] = fencesOf("README.md").map(({ content }) => content);
  const [, text, board] = /check "(.*)" \\\s+--board "(.*)"/.exec(commands);
  const output = execFileSync(process.execPath, [CLI, "check", text, "--board", board], {
    cwd: ROOT,
    encoding: "utf8",
  });
  const words = (lines) => lines.trim().split(/\s+/).join(" ");
  expect(words(output)).toBe(`"${text}" ${words(shown)}`);
});

test("the examples of the audit format make one audit that builds", async () => {
  const lumen = lumenFolder();
  const examples = fencesOf("docs/audits.md").filter(({ info }) => info === "markdown");
  lumen.edit("", examples.map(({ content }) => content).join("\n"));
  const [{ values, untraced, markdown }] = (await lumen.json("build")).audits;
  expect(values.lead).toBe(64);
  expect(untraced).toEqual([]);
  expect(lumen.read(markdown)).toContain("0.628");
  await lumen.succeeds("verify");
});

test("the library's example prints what its comments say", () => {
  const [{ content }] = fencesOf("docs/library.md");
  const folder = newFolder({ "board.csv": LAUNCH_BOARD, "example.mjs": content });
  mkdirSync(join(folder.path, "node_modules"));
  symlinkSync(ROOT, join(folder.path, "node_modules/elo-audit"));
  const output = execFileSync(process.execPath, ["example.mjs"], { cwd: folder.path, encoding: "utf8" });
  expect(output.trim().split("\n")).toEqual(content.match(/(?<=; \/\/ ).*/g));
});

test("every command and option in the docs and templates exists", async () => {
  const folder = newFolder();
  const text = [...PAGES, "templates/reread-and-publish.yml"].map(read).join("\n").replaceAll("\\\n", " ");
  const helps = {};
  const uses = [...text.matchAll(/(?:^|`|npx )elo-audit ([a-z]+)([^`|\n]*--[^`|\n]*)/gm)];
  expect(uses.length).toBeGreaterThan(20);
  for (const [line, command, rest] of uses) {
    helps[command] ??= await folder.succeeds(command, "--help");
    expect(helps[command]).toContain(`Usage: elo-audit ${command}`);
    for (const option of rest.match(/(?<= )--[a-z-]+/g) ?? [])
      expect(helps[command].split("Examples:")[0], line).toContain(option);
  }
});

test.each(PAGES)("the links in %s lead somewhere", (page) => {
  const $ = load(new MarkdownIt().render(read(page)));
  for (const target of $("a, img").map((_, { attribs }) => attribs.href ?? attribs.src)) {
    if (/^https?:/.test(target)) continue;
    const [path, heading] = target.split("#");
    const file = path ? resolve(ROOT, dirname(page), path) : resolve(ROOT, page);
    expect(existsSync(file), target).toBe(true);
    if (heading) expect(renderMarkdown(read(file)), target).toContain(`id="${heading}"`);
  }
});
