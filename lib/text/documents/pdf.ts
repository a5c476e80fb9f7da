import { extractTextItems, getDocumentProxy, getMeta, type StructuredTextItem } from "unpdf";
import { messageOf, UnusableError } from "../../base/errors.ts";
import type { TextBlock } from "../page.ts";
import { collapsed, type Document, raised } from "./document.ts";
import { tablesIn } from "./pdf-tables.ts";

const MOST_PAGES = 2000;

/** A PDF holds placed runs of text. A paragraph ends at a wide step down the page, or where the type changes size. */
function paragraphsOf(runs: readonly StructuredTextItem[], page: number): TextBlock[] {
  const paragraphs: string[] = [""];
  let last: StructuredTextItem | null = null;
  for (const run of runs) {
    let text = run.str;
    if (last && text.trim()) {
      const drop = (last.y - run.y) / last.fontSize;
      const resized = Math.abs(run.fontSize / last.fontSize - 1) > 0.15;
      if (resized && drop < -0.15 && drop > -0.7) {
        paragraphs[paragraphs.length - 1] += raised(text);
        continue;
      }
      if (drop > 1.7 || (drop > 0.7 && resized)) paragraphs.push("");
      else if (Math.abs(drop) > 0.7) text = `\n${text}`;
    }
    paragraphs[paragraphs.length - 1] += text;
    if (run.str.trim()) last = run;
  }
  return paragraphs
    .map((text) => text.replace(/(?<=\p{Ll})-\n(?=\p{Ll})/gu, "").replace(/(?<=\w-)\n/g, ""))
    .map((text) => collapsed(text.replace(/[\ufb00-\ufb06]/g, (ligature) => ligature.normalize("NFKC"))))
    .filter((text) => text !== "")
    .map((text) => ({ kind: "paragraph", text, page }));
}

/** A PDF's own dates say when the file was made, which may be years from its publication, so none is given. */
export async function readPdf(bytes: Uint8Array, label: string): Promise<Document> {
  try {
    // PDF.js takes the buffer for its own, so it gets a copy.
    const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
    try {
      if (pdf.numPages > MOST_PAGES) throw new Error(`it has more than the limit of ${MOST_PAGES} pages`);
      const [{ info }, { items }] = [await getMeta(pdf), await extractTextItems(pdf)];
      const paragraphs = items.flatMap((runs, index) => paragraphsOf(runs, index + 1));
      return { title: collapsed(info.Title ?? "") || null, dates: [], items: [...tablesIn(items), ...paragraphs] };
    } finally {
      await pdf.loadingTask.destroy();
    }
  } catch (error) {
    throw new UnusableError(label, `the PDF cannot be read (${messageOf(error)}). Import its text instead.`);
  }
}
