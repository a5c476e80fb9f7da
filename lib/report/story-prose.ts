import { greatest, median } from "d3-array";
import { best, groupBy, present, unique } from "../base/collections.ts";
import { spokenDay } from "../base/days.ts";
import { counted, grouped, listOf, ordinal, signed, spaced } from "../base/format.ts";
import { ratingOf, withoutRepeats } from "../compare/events.ts";
import { type Launch, type Reign, type RowOnDate, SETTLING_DAYS, type Story, TOP } from "../compare/story.ts";
import { headlines } from "./headlines.ts";
import { rightAligned } from "./markdown-text.ts";
import type { Prose } from "./prose.ts";

export const daysIn = ({ days }: Reign): number => days[0];

export const isExact = ({ days: [least, most] }: Reign): boolean => least === most;

const times = (count: number): string => ["once", "twice"][count - 1] ?? `${grouped(count)} times`;

function describeSize({ from, to, rows: [first, last], events }: Story): string {
  const span = from === to ? `When read on ${spokenDay(to)},` : `From ${spokenDay(from)} to ${spokenDay(to)}`;
  const size =
    first === last
      ? `had ${counted(last, "row")}`
      : `${last > first ? "grew" : "shrank"} from ${counted(first, "row")} to ${grouped(last)}`;
  const [arrived, left] = ["arrived", "left"].map((deed) => events.filter(({ kind }) => kind === deed).length);
  // Rows that crossed a cut, or share a name, are in neither count.
  const addsUp = arrived! > 0 && left! > 0 && first + arrived! - left! === last;
  return `${span} the leaderboard ${size}${addsUp ? `: ${grouped(arrived!)} arrived and ${grouped(left!)} left` : ""}.`;
}

function describeLeaders({ reigns, events }: Story): string {
  const last = reigns.at(-1);
  if (!last) return "It never showed which row was first.";
  if (reigns.length === 1) return `${last.name} was first${daysIn(last) > 1 ? " every time that it was read" : ""}.`;
  const arrivals = events.filter(({ kind }) => kind === "arrived");
  const renames = events.filter(
    ({ kind, date, name, from }) =>
      kind === "leader" && arrivals.some((other) => other.date === date && other.name === name && other.from === from),
  );
  const exact = reigns.every(isExact);
  const taken = reigns.slice(1).filter(({ from }) => !renames.some(({ date }) => date === from));
  const close = taken.filter(({ stretches }) => stretches[0]!.clear === false).length;
  const noise = close === taken.length && close > 1 ? "each time " : taken.length > 1 ? `${times(close)} ` : "";
  const most = Math.max(...reigns.map(daysIn));
  const longest = unique(reigns.filter((reign) => daysIn(reign) === most).map(({ name }) => name));
  return spaced(
    taken.length > 0 &&
      `First place changed hands ${exact && renames.length === 0 ? "" : "at least "}${times(taken.length)}${close > 0 ? `, ${noise}by a lead within noise` : ""}.`,
    ...renames.map(({ name, from }) => `${name} followed ${from} in first place, and may be the same row renamed.`),
    most > 1 &&
      renames.length === 0 &&
      longest.length <= 2 &&
      `${listOf(longest)} had the longest run${exact ? "" : " that was seen"}, of ${counted(most, "day")}.`,
    daysIn(last) > 1 ? `${last.name} has led since ${spokenDay(last.from)}.` : `${last.name} led on the last day.`,
  );
}

function describeLead({ stretches }: Reign): string {
  const states = unique(stretches.map(({ clear }) => clear)).filter((clear) => clear !== null);
  if (states.length > 1 && stretches.length > 2) return "clear at times";
  return states.map((clear) => (clear ? "clear" : "within noise")).join(", then ");
}

function whoLed({ reigns }: Story, most: number): Prose {
  if (reigns.length < 2) return [];
  const shown = [...best(reigns.slice(0, -1), most - 1, daysIn), reigns.at(-1)!];
  const length = ({ days }: Reign): string => unique(days.map((count) => grouped(count))).join(" to ");
  const rows = shown.map((reign) => [reign.name, reign.from, reign.until, length(reign), describeLead(reign)]);
  const notes = spaced(
    rows.length < reigns.length &&
      `${counted(reigns.length - rows.length, "shorter run is", "shorter runs are")} left out.`,
    reigns.some((one) => describeLead(one)) &&
      "A lead is clear if it is more than noise, that is, more than the margin of error of the two ratings combined.",
    !reigns.every(isExact) &&
      "The leaderboard was not read every day, so a run may have begun earlier or ended later, and others may have led in between.",
  );
  const words = ["Leader", "First seen", "Last seen"].map((title) => ({ title }));
  return [{ heading: "Who led" }, { columns: [...words, rightAligned("Days"), { title: "Lead" }], rows }, notes];
}

function describeSettling(launches: readonly Launch[], shown: (move: number) => string): string {
  const { name, first, last, move, beyondNoise } = greatest(launches, (one) => Math.abs(one.move))!;
  const at = ({ rating, votes }: RowOnDate): string =>
    `${ratingOf({ rating })}${votes === null ? "" : ` on ${counted(votes, "vote")}`}`;
  const apart =
    shown(move) === shown(last.rating - first.rating)
      ? ""
      : `, which is ${shown(move)} once the whole board's shift is taken out`;
  const example = `arrived at ${at(first)}, and by ${spokenDay(last.date)} stood at ${at(last)}${apart}.`;
  if (launches.length === 1) return `${name} ${example} That is ${beyondNoise ? "more than" : "no more than"} noise.`;
  const count = (test: (launch: Launch) => boolean): string => String(launches.filter(test).length || "none");
  const [fell, rose] = ["−", "+"].map((sign) => count((one) => shown(one.move).startsWith(sign)));
  return [
    `Of ${launches.length} rows that arrived in the top ten and were rated again, ${fell} then fell and ${rose} rose against the rest of the board.`,
    `The median move was ${shown(median(launches, (one) => one.move)!)}, and ${count((one) => one.beyondNoise)} moved by more than noise.`,
    `${name} moved most: it ${example}`,
  ].join(" ");
}

function howLaunchesSettled({ launches }: Story, most: number): Prose {
  if (launches.length === 0) return [];
  const shown = (move: number): string => signed(move, Math.abs(launches[0]!.first.rating) >= 100 ? 0 : 2);
  // Of those that arrived in one place, the latest are kept.
  const highest = best(launches.toReversed(), most, ({ first }) => -first.place!).reverse();
  const shift = ({ first, last, move }: Launch): string => shown(last.rating - first.rating - move);
  const shifted = highest.some((launch) => shift(launch) !== "0");
  const rows = highest.map((launch) => {
    const { name, first, last, move, beyondNoise } = launch;
    return [
      first.date,
      name,
      ordinal(first.place!),
      `${ratingOf(first)} → ${ratingOf(last)}`,
      first.votes === null || last.votes === null ? "" : `${grouped(first.votes)} → ${grouped(last.votes)}`,
      ...(shifted ? [shift(launch)] : []),
      `${beyondNoise ? "† " : ""}${shown(move)}`,
    ];
  });
  const figures = present(["Place", "Rating", "Votes", shifted && "Board", "Own move"]);
  const columns = [{ title: "Arrived" }, { title: "Row" }, ...figures.map(rightAligned)];
  const notes = spaced(
    rows.length < launches.length && `These are the ${rows.length} that arrived highest.`,
    `Each is followed for up to ${SETTLING_DAYS} days. Its own move is its change less that of the whole board.`,
    highest.some(({ beyondNoise }) => beyondNoise) && "† More than noise.",
  );
  const table = launches.length > 1 ? [{ columns, rows }, notes] : [];
  return [{ heading: "How launch ratings settled" }, describeSettling(launches, shown), ...table];
}

function whatHappened({ events }: Story, most: number): Prose {
  if (events.length === 0) return [];
  const days = [...groupBy(events, ({ date }) => date)];
  // On a busy board something comes or goes every day, so only the days that touch its top are told.
  const notable = days.filter(([, own]) => days.length <= most || own.some(({ place = 1 }) => place <= TOP));
  const told = notable.slice(-most).map(([date, own]) => {
    const text =
      most === Number.POSITIVE_INFINITY
        ? withoutRepeats(own)
            .map(({ sentence }) => sentence)
            .join(" ")
        : headlines(own, { apart: false, ...(own.length > 3 && { lowest: TOP }) });
    return text && `${spokenDay(date)}: ${text}`;
  });
  const omitted = present([
    notable.length > most && counted(notable.length - most, "earlier day"),
    days.length > notable.length &&
      `${counted(days.length - notable.length, "day")} with events only below the top ten`,
  ]);
  return [{ heading: "What happened" }, ...told, omitted.length > 0 && `Left out: ${listOf(omitted)}.`];
}

/** The opening, which the chart follows, and the rest. `most` is the longest that a table or the list of days may be. */
export function describeStory(story: Story, most: number): { opening: Prose; rest: Prose } {
  const isQuiet = story.events.length === 0 && story.from !== story.to;
  const quiet = isQuiet && "Nothing moved by more than noise from one day's board to the next.";
  return {
    opening: [spaced(describeSize(story), describeLeaders(story), quiet)],
    rest: [...whoLed(story, most), ...howLaunchesSettled(story, Math.ceil(most / 3)), ...whatHappened(story, most)],
  };
}
