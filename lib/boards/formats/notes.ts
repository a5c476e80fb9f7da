import { datesIn } from "../../text/dates-in-text.ts";
import { readNumber } from "../cell-numbers.ts";
import { spreadIn } from "../mapping/column-words.ts";
import type { Facts } from "../records.ts";

/** How many lines above a table may describe it. */
export const MOST_NOTES = 8;
const LONGEST_NOTE = 400;
const SHORT_NOTE = 120;
const COUNT = "\\d{1,3}(?:[,. ]\\d{3})+|\\d+";
const FIGURE = "-?\\d[\\d,]*(?:\\.\\d+)?";

/** The board's own date, and not the day on which someone copied it. */
function dateIn(note: string): Facts {
  const dates = datesIn(note).filter(
    ({ before }) =>
      !/(?:read|fetched|retrieved|exported|generated|printed|saved|copied|captured|transcribed|scraped|released?|launched|since|from|founded|knowledge cutoff)\W*(?:on|at|time|date)?\W*$/i.test(
        before,
      ),
  );
  const cued = dates.find(({ before }) =>
    /(?:updated?|as of|as at|ranked|dated?|cutoff|computed)\W*(?:on|at)?\W*$/i.test(before),
  );
  const alone = dates.length === 1 && note.length <= SHORT_NOTE && !/[a-z]\.$/.test(note) ? dates[0] : undefined;
  const date = (cued ?? alone)?.moment;
  return date ? { date } : {};
}

function versionIn(note: string): Facts {
  const version = (/\bversion:? v?(\d[\w.]*\w|\d)/i.exec(note) ?? /(?:^|[\s(])v(\d+(?:\.\d+)+)\b/i.exec(note))?.[1];
  return version && note.length <= SHORT_NOTE ? { version } : {};
}

function anchorIn(note: string): Facts {
  const ordo = / -A (?:"([^"]+)"|(\S+))/.exec(note);
  if (ordo) return { anchor: { name: ordo[1] ?? ordo[2]!, rating: null } };
  const [, name, rating] =
    new RegExp(
      `\\banchor(?:ed)?(?::| to| on| is)? (.{1,80}?)(?: ?[=:,] ?| (?:fixed )?at | \\()(${FIGURE})\\)?(?:$|[,;.] |\\.$)`,
      "i",
    ).exec(note) ??
    new RegExp(`(?:^|[,;:.] )([^,;:]{1,80}?) (?:is )?(?:fixed|anchored) at (${FIGURE})`, "i").exec(note) ??
    /\banchor: (.{1,80})$/i.exec(note) ??
    [];
  return name ? { anchor: { name: name.trim(), rating: readNumber(rating ?? "") } } : {};
}

/** "5,583,748 votes" on a line of its own, or "Total votes: 2,816,680". In a sentence it may count anything. */
function totalIn(note: string, nouns: string): number | undefined {
  const labelled = new RegExp(`(?:^|[.;,|·] ?|total (?:of )?|#)#?(?:${nouns}): ?(${COUNT})(?![\\d%])`, "i");
  const alone = new RegExp(
    `(?:^|[;|·] ?|, |\\d{4} |votes )(${COUNT}) (?:total )?(?:${nouns})(?:$| ?[;,|·]| \\d| \\w+:)`,
    "i",
  );
  const written = (labelled.exec(note) ?? (note.length <= SHORT_NOTE ? alone.exec(note) : null))?.[1];
  return written === undefined ? undefined : Number(written.replace(/\D/g, ""));
}

function totalsIn(note: string): Facts {
  const totalVotes = totalIn(note, "votes");
  const shown = new RegExp(`\\b(?:showing|top|first) [\\d –-]*(?:to \\d+ )?of (${COUNT})`, "i").exec(note)?.[1];
  const totalRows = shown
    ? Number(shown.replace(/\D/g, ""))
    : totalIn(note, "models|players|teams|engines|entries|rows");
  return { ...(totalVotes && { totalVotes }), ...(totalRows && { totalRows }) };
}

function settingsIn(note: string): Facts {
  const state = /\bstyle[ _-]?control: ?(on|off|true|false|yes|no)\b/i.exec(note)?.[1];
  return state ? { settings: { styleControl: /^(?:on|true|yes)$/i.test(state) } } : {};
}

function extentIn(note: string): Facts {
  if (/\b(?:excerpt|selected (?:rows|models|players))\b/i.test(note)) return { partial: true, picked: true };
  return /^\W*top\b|\btop[ -](?:\d+|three|five|ten|twenty)\b/i.test(note) ? { partial: true } : {};
}

function spreadNamed(note: string): Facts {
  const spread = /±|\+\/?-|standard error/i.test(note) ? spreadIn(note) : undefined;
  return spread === undefined ? {} : { spread };
}

const READERS = [spreadNamed, dateIn, versionIn, anchorIn, totalsIn, settingsIn, extentIn];

/** What titles, captions and the lines above a table state about it. A later note wins. */
export function factsInNotes(notes: readonly string[]): Facts {
  // Most lines near a table are menu items, which need no closer look.
  const short = notes
    .filter((note) => note.length <= LONGEST_NOTE && /\d|±|error|top|excerpt|selected|:| -A /i.test(note))
    .map((note) => note.replace(/^[#/\s]+/, "").trim());
  return Object.assign({}, ...short.flatMap((note) => READERS.map((read) => read(note))));
}

/** The version in a page's title is the board's, if the page is a board. */
export function versionInTitle(title: string | null | undefined): string | undefined {
  return title && /leaderboard|arena|rankings?|ratings?/i.test(title) ? factsInNotes([title]).version : undefined;
}
