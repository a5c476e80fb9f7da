import { datesIn } from "../../text/dates-in-text.ts";
import { readNumber } from "../cell-numbers.ts";
import { spreadIn } from "../mapping/column-words.ts";
import { type Facts, overlaid } from "../records.ts";

/** How many lines above a table may describe it. */
export const MOST_NOTES = 8;
const LONGEST_NOTE = 400;
const SHORT_NOTE = 120;
const COUNT = "\\d{1,3}(?:[,. ]\\d{3})+|\\d+";
const FIGURE = "-?\\d[\\d,]*(?:\\.\\d+)?";
const ANCHORS = [
  `\\banchor(?:ed)?(?::| to| on| is)? (.{1,80}?)(?: ?[=:,] ?| (?:fixed )?at | \\()(${FIGURE})\\)?(?:$|[,;.] |\\.$)`,
  `(?:^|[,;:.] )([^,;:]{1,80}?) (?:is )?(?:fixed|anchored) at (${FIGURE})`,
  "\\banchor: (.{1,80})$",
].map((wording) => new RegExp(wording, "i"));
const SHOWN_OF = new RegExp(`\\b(?:showing|top|first) [\\d –-]*(?:to \\d+ )?of (${COUNT})`, "i");
const COPIED_ON =
  /(?:read|fetched|retrieved|exported|generated|printed|saved|copied|captured|transcribed|scraped|released?|launched|since|from|founded|knowledge cutoff)\W*(?:on|at|time|date)?\W*$/i;
const UPDATED_ON = /(?:updated?|as of|as at|ranked|dated?|cutoff|computed)\W*(?:on|at)?\W*$/i;

/** The board's own date, and not the day on which someone copied it. */
function dateIn(note: string): Facts["date"] {
  const dates = datesIn(note).filter(({ before }) => !COPIED_ON.test(before));
  const alone = dates.length === 1 && note.length <= SHORT_NOTE && !/[a-z]\.$/.test(note) ? dates[0] : undefined;
  return (dates.find(({ before }) => UPDATED_ON.test(before)) ?? alone)?.moment ?? undefined;
}

function versionIn(note: string): string | undefined {
  if (note.length > SHORT_NOTE) return undefined;
  return (/\bversion:? v?(\d[\w.]*\w|\d)/i.exec(note) ?? /(?:^|[\s(])v(\d+(?:\.\d+)+)\b/i.exec(note))?.[1];
}

function anchorIn(note: string): Facts["anchor"] {
  const ordo = / -A (?:"([^"]+)"|(\S+))/.exec(note);
  if (ordo) return { name: ordo[1] ?? ordo[2]!, rating: null };
  const [, name, rating = ""] = ANCHORS.map((wording) => wording.exec(note)).find(Boolean) ?? [];
  return name ? { name: name.trim(), rating: readNumber(rating) } : undefined;
}

const countOf = (written = ""): number | undefined => Number(written.replace(/\D/g, "")) || undefined;

/** "5,583,748 votes" on a line of its own, or "Total votes: 2,816,680". In a sentence it may count anything. */
function totalIn(note: string, nouns: string): string | undefined {
  const labelled = `(?:^|[.;,|·] ?|total (?:of )?|#)#?(?:${nouns}): ?(${COUNT})(?![\\d%])`;
  const alone = `(?:^|[;|·] ?|, |\\d{4} |votes )(${COUNT}) (?:total )?(?:${nouns})(?:$| ?[;,|·]| \\d| \\w+:)`;
  const find = (wording: string): string | undefined => new RegExp(wording, "i").exec(note)?.[1];
  return find(labelled) ?? (note.length <= SHORT_NOTE ? find(alone) : undefined);
}

function factsIn(note: string): Facts {
  const styleControl = /\bstyle[ _-]?control: ?(on|off|true|false|yes|no)\b/i.exec(note)?.[1];
  const picked = /\b(?:excerpt|selected (?:rows|models|players))\b/i.test(note);
  return {
    spread: /±|\+\/?-|standard error/i.test(note) ? spreadIn(note) : undefined,
    date: dateIn(note),
    version: versionIn(note),
    anchor: anchorIn(note),
    totalVotes: countOf(totalIn(note, "votes")),
    totalRows: countOf(SHOWN_OF.exec(note)?.[1] ?? totalIn(note, "models|players|teams|engines|entries|rows")),
    settings: styleControl ? { styleControl: /^(?:on|true|yes)$/i.test(styleControl) } : undefined,
    partial: picked || /^\W*top\b|\btop[ -](?:\d+|three|five|ten|twenty)\b/i.test(note),
    picked,
  };
}

/** What titles, captions and the lines above a table state about it. A later note wins. */
export function factsInNotes(notes: readonly string[]): Facts {
  // Most lines near a table are menu items, which need no closer look.
  const short = notes
    .filter((note) => note.length <= LONGEST_NOTE && /\d|±|error|top|excerpt|selected|:| -A /i.test(note))
    .map((note) => note.replace(/^[#/\s]+/, "").trim());
  return overlaid(...short.map(factsIn));
}

/** The version in a page's title is the board's, if the page is a board. */
export function versionInTitle(title: string | null | undefined): string | undefined {
  return title && /leaderboard|arena|rankings?|ratings?/i.test(title) ? factsInNotes([title]).version : undefined;
}
