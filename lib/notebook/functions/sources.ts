import { dayOf } from "../../base/days.ts";
import { EloAuditError } from "../../base/errors.ts";
import { parseDay } from "../../base/moments.ts";
import { quotationOf } from "../quotations.ts";
import { need, numberValue, pagePool, truthValue, type Value } from "../values.ts";
import { type AuditFunction, define } from "./definition.ts";

const RATING_WORDS = /\b(elo|rat(ing|ed)s?|arena score)\b/i;

export const SOURCE_FUNCTIONS: AuditFunction[] = [
  define("lookup", "on(source, date)", {
    summary: "A source as it stood at its last usable reading on or before a UTC day.",
    example: 'row(on(images, "2026-03-02"), "Lumen 2").rating',
    call([source, date]) {
      const day = parseDay(need("text", date!, "on's date, in quotes,").value, "on");
      return { ...need("source", source!, "on's source"), day };
    },
  }),
  define("lookup", "quote(source, words)", {
    summary:
      "The figure that stands at `{}` in a page's words; a list for several. With no `{}`, the words themselves. " +
      "Only white space, markup and typographic quotes may differ.",
    example: 'quote(launch, "has {} billion parameters")',
    async call([page, wording]) {
      const { source, day } = need("source", page!, "quote's source");
      const words = need("text", wording!, "quote's words").value;
      const origin = await quotationOf(source, words, day);
      if (!origin.found) throw source.unread(day);
      const { reading, passage } = origin.found;
      const provenance = { origin, pools: [pagePool(source.source, reading)], rated: RATING_WORDS.test(words) };
      const items = passage.figures.map(({ value, printed }) => numberValue(value, provenance, printed));
      const quoted: Value = { type: "text", value: `“${passage.exact.replace(/\s+/g, " ")}”`, origin };
      return items.length > 1 ? { type: "list", items, origin } : (items[0] ?? quoted);
    },
  }),
  define("lookup", "readOn(source)", {
    summary: "The UTC day on which a source was last read, not counting failed readings.",
    example: "readOn(images)",
    async call([value]) {
      const { source, day } = need("source", value!, "readOn's source");
      const count = source.countThrough(day);
      // A challenge page has no text, and neither may a file of votes.
      const board = source.entry.votes ? await source.lastBoard(count) : null;
      const reading = (board ?? (await source.lastPage(count)))?.reading;
      if (!reading) throw source.unread(day);
      return { type: "text", value: dayOf(reading.observed), origin: source.cite(reading) };
    },
  }),
  define("arithmetic", "assert(condition, sentence?)", {
    summary: "Ties a sentence to the evidence: when a reading makes the condition false, the build stops at that line.",
    example: 'assert(row(images, "Lumen 2").votes > 5000, "Lumen 2 has over 5,000 votes")',
    call([condition, sentence]) {
      const words = sentence ? `: "${need("text", sentence, "assert's sentence").value}"` : "";
      if (need("truth", condition!, "assert's condition").value) return truthValue(true);
      throw new EloAuditError(
        `the evidence makes this false${words}. Reword the audit, or date it with on(source, day).`,
      );
    },
  }),
];
