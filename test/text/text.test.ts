import { expect, test } from "vitest";
import { challengeIn } from "../../lib/text/challenge.ts";
import { figuresIn } from "../../lib/text/numerals.ts";
import { extractText } from "../../lib/text/text.ts";
import { pageOf } from "../boards/pages.ts";

const textIn = (content, extra) => extractText(pageOf(content, extra));
const blocksIn = async (content) => (await textIn(content)).blocks.map(({ text }) => text);

test.each([
  ["<p>gains <b>9</b>1&nbsp;<i>Elo</i>, un<em>rival</em>led</p>", ["gains 91 Elo, unrivalled"]],
  ["<p>1<!-- -->,503<span>.</span><span>5</span></p>", ["1,503.5"]],
  ["<p><b>one</b> <b>two</b></p>", ["one two"]],
  ["<div><span>±12</span><span>95%</span></div>", ["±12 95%"]],
  ["<p>1503<sup>2</sup> and 10<sup>3</sup></p>", ["1503² and 10³"]],
  ['<p>2840<sup class="reference"><a>[1]</a></sup>.</p>', ["2840."]],
  ["<div>one<p>two</p>three<br>four</div>", ["one", "two", "three four"]],
  ["<p>a<script>1</script><style>2</style><svg><title>3</title></svg><i hidden>4</i><i class=sr-only>5</i></p>", ["a"]],
  ['<div hidden id="S:0"><p class="hidden md:block">streamed</p></div>', ["streamed"]],
  ["<table><caption>Scores</caption><tr><td>a<td>1112<td>159</table>", ["Scores", "a 1112 159"]],
  ["<pre>a   1\n<b>b</b>   2</pre>", ["a   1\nb   2"]],
  ["# Head\n\nIt [gains][1] **91** `Elo`[^a] ![chart](c.png)\n\n[1]: https://a.example", ["Head", "It gains 91 Elo"]],
  ["| a | b |\n|---|---|\n| x \\| y | *2* |\nafter", ["a b", "x | y 2", "after"]],
  ["```\n| a | b |\n| c | d |\n```", ["| a | b |\n| c | d |"]],
  ["2*3*4 is a<b and\r\nwraps.\r\n\r\nNext_one_here.", ["2*3*4 is a<b and wraps.", "Next_one_here."]],
  [
    "Score of A vs B: 10 - 5 - 3\nElo difference: 9.1 +/- 4",
    ["Score of A vs B: 10 - 5 - 3\nElo difference: 9.1 +/- 4"],
  ],
])("%j reads as a reader sees it", async (page, blocks) => {
  expect(await blocksIn(page)).toEqual(blocks);
});

test.each([
  ['<title>Launch</title><meta property="article:published_time" content="2026-10-15T08:00:00Z"><p>x', "2026-10-15"],
  ['<title>Launch</title><script type="application/ld+json">{"datePublished":"2026-10-15"}</script><p>x', "2026-10-15"],
  ['<h1>Launch</h1><time datetime="2026-10-15">today</time>', "2026-10-15"],
  ["<h1>Launch</h1><p>October 15, 2026 · 4 min read</p>", "2026-10-15"],
  ['---\ntitle: "Launch"\ndate: 2026-10-15T00:00:00-00:00\n---\nx', "2026-10-15"],
  ["<h1>Launch</h1><p>Its forerunner came out on October 15, 2025.</p>", null],
  ['<h1>Launch</h1><time datetime="2026-10-15">a</time><time datetime="2026-01-02">b</time>', null],
])("%j has its title and date", async (page, published) => {
  expect(await textIn(page)).toMatchObject({ title: "Launch", published });
});

test("a declared character set is obeyed", async () => {
  const page = Buffer.from("<p>Jos\xe9</p>", "latin1");
  expect((await textIn(page, { contentType: "text/html; charset=iso-8859-1" })).blocks[0].text).toBe("José");
});

function pdfOf(...pages) {
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, at) => `${4 + 2 * at} 0 R`).join(" ")}]>>`,
    "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ...pages.flatMap((text, at) => [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font<</F 3 0 R>>>>/Contents ${5 + 2 * at} 0 R>>`,
      `<</Length ${text.length + 26}>>stream\nBT /F 10 Tf 50 700 Td ${text} ET\nendstream`,
    ]),
  ];
  return `%PDF-1.4\n${objects.map((object, at) => `${at + 1} 0 obj${object}\nendobj\n`).join("")}trailer<</Root 1 0 R>>\n%%EOF`;
}

test("a PDF's paragraphs know their page", async () => {
  const pdf = pdfOf(
    "(The best fit re-) Tj 0 -12 Td (placed 400) Tj 0 -12 Td (with 561.) Tj 0 -30 Td (Next.) Tj",
    "(K is 40) Tj /F 6 Tf 4 Ts (2) Tj",
  );
  expect((await textIn(pdf)).blocks.map(({ page, text }) => [page, text])).toEqual([
    [1, "The best fit replaced 400 with 561."],
    [1, "Next."],
    [2, "K is 40²"],
  ]);
});

test.each([
  ["<title>Just a moment...</title><p>Wait</p>", /challenge/],
  ['<div id="root"></div><script>draw()</script>', /no text.*option "render"/],
  ["%PDF-1.4 and no more", /PDF cannot be read/],
  ["\x89PNG\0\0", /not text/],
])("%j is unusable", async (page, why) => {
  await expect(textIn(page)).rejects.toMatchObject({ name: "UnusableError", reason: expect.stringMatching(why) });
});

test("an article about challenges is not one", () => {
  const page = `<title>Just a moment...</title><p>${"Bot checks, explained. ".repeat(100)}</p>`;
  expect(challengeIn(pageOf(page))).toBeNull();
  expect(challengeIn(pageOf(page.slice(0, 60)))).toMatch(/Cloudflare/);
});

test.each([
  ["<ul><li>a<ul><li><p>b</p></ul><li>c</ul><p>d</p>", [1, 2, 1, undefined]],
  ["# h\n\n- a\n  - b\n- c", [undefined, 1, 2, 1]],
  ["      - a **x**\n        - b\n    - c\n      - d", [1, 2, 1, 2]],
  ["Intro:\n-   a\n    wraps\n    • b\n\n    • c\n1. d\n\nEnd", [undefined, 1, 2, 2, 1, undefined]],
])("%j has its items at their depths", async (page, depths) => {
  expect((await textIn(page)).blocks.map(({ depth }) => depth)).toEqual(depths);
});

test("a block keeps its links to other pages", async () => {
  const { blocks } = await textIn("See [the **new** board](https://boards.example/text) and [below](#x).");
  expect(blocks[0].links).toEqual([{ text: "the new board", href: "https://boards.example/text" }]);
});

const MENU = `<ul>${"<li><a href='/'>Products</a>".repeat(30)}</ul>`;

test.each([
  ["<title>Page not found</title><h1>404</h1><p>Nothing lives here.</p>", "not found"],
  ["<title>404: This page could not be found.</title><h1>404</h1>", "not found"],
  [`<title>Grove</title>${MENU}<h1>Oops! That page can’t be found.</h1>`, "not found"],
  [`<title>Not Found | Grove</title>${MENU}<h2>Grove</h2>`, "not found"],
  ["<title>Grove</title><p>Hmm...this page doesn’t exist. Try searching for something else.</p>", "not found"],
  ["<title>Grove</title><p>Sorry, we couldn't find the page you were looking for.</p>", "not found"],
  ["<p>This post was deleted by its author.</p>", "not found"],
  ["404: Not Found", "not found"],
  ['{"message": "Not Found"}', "not found"],
  ["<title>Sign in to Grove · Grove</title><form><label>Password</label></form>", "sign-in"],
  [`<title>Grove</title>${MENU}<h1>Log in or sign up</h1>`, "sign-in"],
  ["<title>Grove</title><p>You must be logged in to view this page.</p>", "sign-in"],
  ["<h1>Ash 2</h1><h2>This post is for paid subscribers</h2>", "sign-in"],
  ["<title>503 Service Unavailable</title><p>Try later.</p>", "error page"],
])("%j is no post", async (page, kind) => {
  await expect(textIn(page)).rejects.toMatchObject({ name: "UnusableError", reason: expect.stringContaining(kind) });
});

test.each([
  "<title>404 Elo later</title><p>We are done.</p>",
  "<title>Ash 2</title><a href='/in'>Sign in</a><p>It is out.</p>",
  "<h2>Sign in</h2><p>Ash 2 is now #1 on the Arena, with a rating of 1404.</p>",
  `<title>Page not found</title><p>${"An essay on errors. ".repeat(50)}</p>`,
  "Ash is not found on the board.",
])("%j is a post", async (page) => {
  expect(await blocksIn(page)).not.toEqual([]);
});

test("control characters are no part of a text", async () => {
  const page = `---\ntitle: A\u0007\uffffB\n---\n${"x ".repeat(500)}\n\nga\u0008ins\u202e 9\u0000\n\n\`\`\`\na\u009b\tb\n\`\`\``;
  const { title, blocks } = await textIn(page);
  expect([title, blocks[1].text.slice(0, 7), blocks[2].text]).toEqual(["AB", "gains 9", "a\tb"]);
});

test.each([
  ["a top-10 editor", [{ value: 10, signed: false, start: 6 }]],
  ["by a single point", [{ value: 1, form: "number", spelled: true }]],
  ["a single model", []],
])("the figures in %j", (text, figures) => {
  expect(figuresIn(text)).toMatchObject(figures);
});
