import { present } from "../base/collections.ts";
import { type Day, dayOf } from "../base/days.ts";
import { option, UnusableError } from "../base/errors.ts";
import { challengeInText } from "./challenge.ts";
import { datesIn } from "./dates-in-text.ts";
import { collapsed, type Document, markupOf, type Table, textOf, visible } from "./documents/document.ts";
import { openBody, READERS } from "./documents/open.ts";
import { whyNoPost } from "./no-post.ts";
import type { Page, PageText, TextBlock } from "./page.ts";

async function readDocument(body: Uint8Array, page: Page): Promise<Document> {
  const content = await openBody(body, page);
  if (typeof content !== "string") return content;
  const challenge = challengeInText(content);
  if (challenge) throw new UnusableError(page.label, challenge);
  return (await READERS[markupOf(content, page)]())(content, page.label);
}

function blocksOfTable({ caption, rows, hidden }: Table): TextBlock[] {
  if (hidden) return [];
  const blocks: TextBlock[] = caption ? [{ kind: "paragraph", text: caption, page: null }] : [];
  const lines = present(rows.map((cells) => present(cells.map(textOf)).join(" ")));
  return blocks.concat(lines.map((text) => ({ kind: "row", text, page: null })));
}

/** A date on a line of its own, or after "Published", close to the headline. */
function dateline(blocks: readonly TextBlock[]): Day | null {
  const headline = blocks.findIndex(({ kind }) => kind === "heading");
  const days = blocks
    .slice(Math.max(headline - 3, 0), Math.max(headline, 0) + 6)
    .flatMap(({ text, kind }) => (kind === "paragraph" && text.length < 200 ? datesIn(text) : []))
    .filter(({ before }) => /^$|(?:published|posted|date)(?: on| time)?:? $|^by\b.*[,·|] $|[·|•] $/i.test(before))
    .filter(({ after }) => /^\.?$|^ ?[·|•]|^,? by /i.test(after))
    .map(({ moment }) => dayOf(moment));
  return new Set(days).size === 1 ? days[0]! : null;
}

/** What a reader sees of an HTML, Markdown, plain-text or PDF page. */
export async function extractText(page: Page): Promise<PageText> {
  const documents = await Promise.all(page.bodies.map((body) => readDocument(body, page)));
  const blocks = documents
    .flatMap(({ items }) => items)
    .flatMap((item) => (item.kind === "table" ? blocksOfTable(item) : [item]))
    .map((block) => ({ ...block, text: visible(block.text) }));
  if (blocks.length === 0 || (blocks.length === 1 && /^loading\W*$|enable javascript/i.test(blocks[0]!.text))) {
    const fix = `If a script fills it in, snapshot it with ${option("render")}. If it is a picture or a scan, transcribe it.`;
    throw new UnusableError(page.label, `it has no text. ${fix}`);
  }
  const { title, dates } = documents[0]!;
  const [stated] = dates.flatMap((date) => datesIn(date.slice(0, 100)));
  const text = {
    title: collapsed(title ?? "") || (blocks.find(({ kind }) => kind === "heading")?.text ?? null),
    published: stated ? dayOf(stated.moment) : dateline(blocks),
    blocks,
  };
  const fault = page.transcribed ? null : whyNoPost(text);
  if (fault) throw new UnusableError(page.label, fault);
  return text;
}
