import { mkdirSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { addDays } from "../lib/base/days.ts";
import { Store } from "../lib/snapshots/store.ts";
import { scratchFolder } from "./harness.ts";

export const BOARD_URL = "https://boards.example/text";
export const POST_URL = "https://vendor.example/launch";
export const DAY = "2026-03-16";
const ROWS = 316;
/** Each has 100 words and two values, so an audit has 2,000 words and 40 values. */
const PARAGRAPHS = 20;

const WORDS =
  "a rating means *little* outside the pool of rivals and voters that produced it, so read the interval too".split(" ");
export const filler = (seed: number): string =>
  Array.from({ length: 88 }, (_, index) => WORDS[(seed + index * 7) % WORDS.length]).join(" ");
const ratingOf = (row: number): number => Number((1500 - row * 1.73).toFixed(2));
const rivalOf = (audit: number, paragraph: number): number => 1 + ((audit * 13 + paragraph * 11) % (ROWS - 1));

function write(folder: string, path: string, text: string): void {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), text);
}

function prose(audit: number, value: (expression: string) => string): string {
  const paragraphs = Array.from({ length: PARAGRAPHS }, (_, index) => {
    const heading = index % 5 === 0 ? `## Part ${index / 5 + 1}\n\n` : "";
    return `${heading}The gap is ${value(`round(gap${index})`)} points, for an expected score of ${value(`round(score(gap${index}), 3)`)}, and ${filler(audit + index)}.`;
  });
  return paragraphs.join("\n\n");
}

function gaps(audit: number, line: (name: string, rival: number) => string): string {
  return Array.from({ length: PARAGRAPHS }, (_, index) => line(`gap${index}`, rivalOf(audit, index))).join("\n");
}

const claimedGap = (audit: number): number => Math.round(ratingOf(0) - ratingOf(rivalOf(audit, 0)));
const sentence = (audit: number): string => `Model 0 is ${claimedGap(audit)} Elo ahead of Model ${rivalOf(audit, 0)}`;

function auditText(audit: number, withClaim: boolean): string {
  const fields = `id: lead\nsource: post\nquote: ${sentence(audit)}\ndate: ${DAY}\nkind: gap\nvalue: ${claimedGap(audit)}`;
  const claim = `\`\`\`claim\n${fields}\nsubject: Model 0\nrival: Model ${rivalOf(audit, 0)}\npool: board\n\`\`\`\n\n`;
  const calc = gaps(
    audit,
    (name, rival) => `${name} = row(board, "Model 0").rating - row(board, "Model ${rival}").rating`,
  );
  const head = `---\ntitle: Audit ${audit}\nsources:\n  board: ${BOARD_URL}\n${withClaim ? `  post: ${POST_URL}\n` : ""}---\n\n`;
  return `${head}${withClaim ? claim : ""}\`\`\`calc\n${calc}\n\`\`\`\n\n${prose(audit, (expression) => `\`= ${expression}\``)}\n`;
}

/** The board as HTML, `week` weeks after the claims. Each week every rating and every count of votes is another. */
export function boardPage(week = 0): string {
  const drift = (row: number): number => (week === 0 ? 0 : ((row * 7 + week * 13) % 17) - 8);
  const rows = Array.from({ length: ROWS }, (_, row) => ({ row, rating: ratingOf(row) + drift(row) }))
    .sort((a, b) => b.rating - a.rating)
    .map(
      ({ row, rating }, index) =>
        `<tr><td>${index + 1}<td>Model ${row}<td>${Number(rating.toFixed(2))}<td>±${4 + (row % 9)}<td>${3000 + row * 71 + week * 90}`,
    );
  return `<table><tr><th>Rank<th>Model<th>Elo<th>95% CI<th>Votes${rows.join("\n")}</table>`;
}

export function addReading(store: Store, url: string, observed: string, html: string): void {
  const part = { role: "page", asked: url, reached: url, status: 200, headers: {}, body: Buffer.from(html) } as const;
  store.add({ url, origin: "fetched", observed, note: null, failure: null, parts: [part] });
}

export function postPage(audits: number): string {
  return `<title>Launch</title>${Array.from({ length: audits }, (_, audit) => `<p>${sentence(audit)}.</p>`).join("")}`;
}

/** Audits that each look up, work out and trace 40 values from one HTML board, which has `readings` daily readings. */
export function auditWorkspace({ audits = 1, withClaim = false, readings = 1 }): string {
  const folder = scratchFolder();
  const [store, board] = [new Store(folder), boardPage()];
  for (let earlier = 0; earlier < readings; earlier++)
    addReading(store, BOARD_URL, addDays(DAY, -earlier), `${board}<!-- ${earlier % 50} -->`);
  addReading(store, POST_URL, DAY, postPage(audits));
  for (let audit = 0; audit < audits; audit++) write(folder, `audits/audit-${audit}.md`, auditText(audit, withClaim));
  return folder;
}

/** The same pages for Observable Framework, with the ratings typed in. It leaves the arithmetic to the reader's browser. */
export function frameworkProject(observable: string, pages: number): string {
  const folder = scratchFolder();
  write(folder, "observablehq.config.js", 'export default { root: "src", globalStylesheets: [] };');
  for (let page = 0; page < pages; page++) {
    const helpers =
      "const score = (gap) => 1 / (1 + 10 ** (-gap / 400));\nconst round = (x, places = 0) => x.toFixed(places);";
    const code = gaps(page, (name, rival) => `const ${name} = ${ratingOf(0)} - ${ratingOf(rival)};`);
    const text = `# Audit ${page}\n\n\`\`\`js\n${helpers}\n${code}\n\`\`\`\n\n${prose(page, (expression) => `\${${expression}}`)}\n`;
    write(folder, `src/${page === 0 ? "index" : `audit-${page}`}.md`, text);
  }
  // Framework looks up the version of each library that it knows of online, unless its cache has a folder for it.
  const client = join(dirname(dirname(realpathSync(observable))), "client");
  for (const file of readdirSync(client, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".js"),
  )) {
    for (const [, name] of readFileSync(join(client, file), "utf8").matchAll(/"npm:((?:@[\w-]+\/)?[\w.-]+)/g)) {
      mkdirSync(join(folder, "src/.observablehq/cache/_npm", `${name}@1.0.0`), { recursive: true });
    }
  }
  return folder;
}
