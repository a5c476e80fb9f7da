import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { splitAudit } from "../../lib/notebook/audit.ts";
import { block, HEAD, LEAD, lumenFolder } from "../support/lumen.ts";

const head = (...lines) => HEAD.replace("sources:", `${lines.join("\n")}\nsources:`);

async function filesOf(lumen) {
  const built = await lumen.build();
  const folder = join(lumen.path, dirname(built.markdown));
  const all = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
  return { ...built, all: all.join("\n") };
}

const IN_FRONT_MATTER = [
  "# HUSH",
  "author: Ann # HUSH",
  'author: "Ann # 1" #HUSH',
  "summary: Shown <!-- HUSH --> words.",
  "summary: >- # HUSH\n  Shown <!-- HUSH\n  HUSH --> words.",
  "summary: Shown\n  # HUSH",
  "editor: HUSH",
  "tags:\n- HUSH\n- more:\n    HUSH",
  "remarks: |\n  HUSH\n\n  HUSH",
];

const IN_THE_BODY = [
  "[//]: # (HUSH)",
  "[comment]: <> (HUSH\nHUSH)",
  '[//]: # "HUSH"',
  "[//]: # HUSH, with no brackets",
  "Words.\n[//]: # (HUSH)\nMore words.",
  "> [//]: # (HUSH)",
  "[unused]: https://a.example/HUSH",
  "See [it].\n\n[it]: https://a.example/ 'a <!-- HUSH --> b'",
  "Note[^a].\n\n[^a]: Word<!--HUSH-->",
  "Note[^b].\n\n[^b]: Some words.\n\n    More <!-- HUSH --> words.",
  "[^unused]: HUSH\n\n    HUSH",
  "| A |\n|---|\n| x <!-- HUSH --> |",
  "It is `= 1 + 1 # HUSH`.",
  block("table # HUSH", "# HUSH", "board: images # HUSH", "rows: [Lumen 3, # HUSH", "  Lumen 2]"),
  block("table", "board: images", "caption: Shown <!-- HUSH --> words # HUSH"),
  block("table", "for: g", "in: [1]", "columns: # HUSH", "  A: g > 0 ? 1 : 2 # HUSH: yes", "  B: g # HUSH"),
  block("calc", "# HUSH", "# Shown", "1 + 2", "# HUSH", "", "row(images, 1) # HUSH", "assert(true) # HUSH"),
  block("calc", "# TODO HUSH", "2 + 2", "max(1, # Shown <!-- HUSH -->", "  2) # HUSH"),
  "1. Item\n\n   ```chart\n   # HUSH\n   board: images # HUSH\n   ```",
  "> ```calculator\n> k: 20 # HUSH\n> ```",
];

test("a note, wherever it is written, is in no file of an edition", async () => {
  const lumen = lumenFolder();
  const notes = fc.tuple(fc.constantFrom(...IN_FRONT_MATTER), fc.shuffledSubarray(IN_THE_BODY));
  const examples = IN_FRONT_MATTER.map((note) => [[note, IN_THE_BODY]]);
  await fc.assert(
    fc.asyncProperty(notes, async ([inHead, inBody]) => {
      lumen.edit(
        `${LEAD.replace("kind: gap", "# HUSH\nkind: gap # HUSH")}\n${inBody.join("\n\nText.\n\n")}\n`,
        head(inHead),
      );
      const { all, claims } = await filesOf(lumen);
      expect(all.match(/.{0,40}HUSH/g)).toBeNull();
      expect(claims[0].verdict).toBe("holds");
    }),
    { seed: 20270104, numRuns: 25, examples },
  );
});

test("the stored text keeps its lines, and gives the same audit again", () => {
  for (const inHead of IN_FRONT_MATTER) {
    const written = `${head(inHead)}${IN_THE_BODY.join("\n\nText.\n\n")}\n\nThe end.\n`;
    const { text } = splitAudit(written, "a.md");
    expect(text.split("\n").indexOf("The end.")).toBe(written.split("\n").indexOf("The end."));
    expect(splitAudit(text, "a.md").text).toBe(text);
  }
});

test("a # that is part of the wording stays, as do titles, used links and code", async () => {
  const lumen = lumenFolder();
  lumen.edit(
    `${block("calc", "# The sum", "x = 1 + 2")}\n${block("yaml", "a: 1 # an example")}\nSee [it][].\n\n[it]: https://a.example/\n`,
    head("summary: |\n  Ranked\n  # one, or #1"),
  );
  const { text } = await lumen.build();
  for (const shown of ["Ranked # one, or #1", "The sum", "# an example", "[it]: https://a.example/"])
    expect(text).toContain(shown);
});

test("TODO notes are counted, though they are not stored", () => {
  const { todo, text } = splitAudit(block("claim", "# TODO which row?", "id: a # TODO rename"), "a.md");
  expect([todo, text]).toEqual([[2, 3], "```claim\n\nid: a\n```\n"]);
  expect(splitAudit("A. <!-- TODO check -->\n\n[//]: # (TODO too)\n\nA TODO list.", "a.md").todo).toEqual([1, 3]);
});

test("escape characters and U+FFFF reach no file, typed or read from a page", async () => {
  const lumen = lumenFolder();
  lumen.store("images", "2026-03-17", "name,elo\nAsh\u001b\uffff,1100\nElm,1000\n");
  lumen.edit("Text\u0007 `= row(images, 1).name`.", HEAD.replace("Lumen 3", '"Red\\e[31m \\uFFFFtitle\uffff"'));
  const { title, text, page } = await lumen.build();
  expect(title).toBe("Red title");
  expect([..."\u001b\u0007\uffff"].filter((sign) => (text + page).includes(sign))).toEqual([]);
});
