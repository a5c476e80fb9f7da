import type { Day } from "../base/days.ts";
import { EloAuditError } from "../base/errors.ts";
import { listOf } from "../base/format.ts";
import { movedTo, type Reading } from "../snapshots/reading.ts";
import { closestSentence, findPassages, type Passage } from "../text/passages.ts";
import type { Quotation } from "./origins.ts";
import { hashesOf, type Source } from "./source.ts";

const LONGEST_QUOTE = 2000;

async function passageAt(source: Source, index: number, words: string): Promise<Passage | null> {
  const passages = (await source.textAt(index, ["passages", words], (text) => findPassages(text, words))) ?? [];
  if (passages.length < 2) return passages[0] ?? null;
  const found = listOf(passages.slice(0, 3).map(({ exact }) => `"${exact}"`));
  throw new EloAuditError(`"${words}" fits several figures in ${source.source}: ${found}. Quote more words.`);
}

/** A redirect to another page is no edit, and nor are the same bytes served in another charset. */
function couldBeEdit(before: Reading, after: Reading): boolean {
  return (!movedTo(after) || movedTo(after) === movedTo(before)) && hashesOf(before).join() !== hashesOf(after).join();
}

/** What has taken the place of a sentence between two readings. */
function rewording({ evidence }: Source, sentence: string, before: Reading, after: Reading): Promise<string | null> {
  const question = ["closest", sentence, hashesOf(before)] as const;
  return evidence.answer(after, question, async (contents) => {
    return closestSentence(await contents.text(after), sentence, await contents.text(before));
  });
}

/** Finds words in a source as it stood on `day`, or else in an earlier reading. In none of them, they are an error. */
export async function quotationOf(source: Source, words: string, day: Day | null = null): Promise<Quotation> {
  if (words.length > LONGEST_QUOTE)
    throw new EloAuditError(`the quote is over the limit of ${LONGEST_QUOTE} characters.`);
  const asked = { type: "quotation", source: source.source, words, latest: null } as const;
  const last = await source.lastPage(source.countThrough(day));
  if (!last) return { ...asked, status: "unread", found: null };
  const passage = await passageAt(source, last.index, words);
  if (passage) return { ...asked, status: "found", found: { reading: last.reading, passage } };
  // From the oldest: the first wording is the likeliest, however many readings have followed the edit.
  for (let index = 0; index < last.index; index++) {
    const earlier = await passageAt(source, index, words);
    if (!earlier) continue;
    const found = { reading: source.readingAt(index), passage: earlier };
    let later = last;
    while (later.index > index && !couldBeEdit(found.reading, later.reading))
      later = (await source.lastPage(later.index))!;
    if (await passageAt(source, later.index, words)) return { ...asked, status: "found", found };
    const sentence = await rewording(source, earlier.sentence, found.reading, later.reading);
    return { ...asked, status: "edited", found, latest: { reading: later.reading, sentence } };
  }
  const closest = await source.textAt(last.index, ["closest", words], (text) => closestSentence(text, words));
  const hint = closest ? `The nearest wording is "${closest}"` : "Copy the words exactly, letter case included.";
  throw new EloAuditError(`"${words}" is in no reading of ${source.source}. ${hint}`);
}
