import { present } from "../../base/collections.ts";
import { spokenDay } from "../../base/days.ts";
import type { SourceSummary } from "../../notebook/source-summary.ts";
import { withoutSecrets } from "../../snapshots/address.ts";
import { sentencesIn } from "../../text/sentences.ts";
import type { Ledger } from "../ledger.ts";
import { escapeText, link } from "../markdown-text.ts";
import { asSentence, blockquote, quoted, quotedLast } from "../wording.ts";

/** Why a reading failed, without the advice that follows for the author. */
export function causeOf(fault: string): string {
  return withoutSecrets(sentencesIn(fault)[0] ?? fault);
}

/** Plain text, for the command as well as the report. Null when the source's newest reading is good. */
export function sourceNotice(
  { title, readings, setback }: SourceSummary,
  shorten = (fault: string): string => fault,
): string | null {
  if (readings.length === 0)
    return `The source “${title}” has not been read yet, so nothing that rests on it is checked.`;
  if (!setback) return null;
  const { reading, fault, good } = setback;
  const which = (day: string): string =>
    day === spokenDay(reading.observed) ? "An earlier one of the same day" : `The last good one, of ${day},`;
  const instead = good ? `${which(spokenDay(good.observed))} is used.` : "There is no earlier one to use.";
  return `The copy of “${title}” taken on ${spokenDay(reading.observed)} is not used: ${asSentence(shorten(fault))} ${instead}`;
}

/** What a reader must know before trusting the rest. Call it once the whole report has been cited. */
export function notices(ledger: Ledger): string {
  const { sources, citations } = ledger;
  const edited = citations.map((cited) => {
    if (cited.type !== "quotation" || !cited.latest) return null;
    const says = link("no longer says", `#${ledger.idOf(cited)}`);
    return `The source ${quoted(ledger.titleOf(cited.source))} ${says} ${quotedLast(cited.found!.passage.exact)}`;
  });
  const all = present([
    ...sources.map((source) => escapeText(sourceNotice(source, causeOf) ?? "")),
    ...edited,
    sources.some(({ readings }) => readings.some(({ reading }) => reading.origin === "transcribed")) &&
      "Some evidence was typed out, not saved from the site itself. [The sources](#sources) say which, and from where.",
  ]);
  return all.length > 0 ? blockquote(...all.map((notice) => `**Note.** ${notice}`)) : "";
}
