import { median, rollups } from "d3-array";
import { spokenDay } from "../base/days.ts";
import { counted, grouped, listOf, ordinal, signed } from "../base/format.ts";
import { ratingOf, withoutRepeats } from "../compare/events.ts";
import { type Launch, type Reign, type RowOnDate, SETTLING_DAYS, type Story, TOP } from "../compare/story.ts";
import { headlines } from "./headlines.ts";
import { rightAligned } from "./markdown-text.ts";
import type { Prose } from "./prose.ts";

export const daysIn = ({ days }: Reign): number => days[0];

export const isExact = ({ days: [least, most] }: Reign): boolean => least === most;

/** Each leader with its reigns, in the order in which they first led. */
export const leadersOf = (reigns: readonly Reign[]): [string, Reign[]][] =>
  rollups(
    reigns,
    (own) => own,
    ({ name }) => name,
  );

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
  const renames = events.filter(
    ({ kind, date, name, from }) =>
      kind === "leader" &&
      events.some(
        (other) => other.kind === "arrived" && other.date === date && other.name === name && other.from === from,
      ),
  );
  const taken = reigns.slice(1).filter(({ from }) => !renames.some(({ date }) => date === from));
  const close = taken.filter(({ stretches }) => stretches[0]!.clear === false).length;
  const noise = close === taken.length && close > 1 ? "each time " : taken.length > 1 ? `${times(close)} ` : "";
  const most = Math.max(...reigns.map(daysIn));
  const longest = [...new Set(reigns.filter((reign) => daysIn(reign) === most).map(({ name }) => name))];
  return [
    taken.length > 0 &&
      `First place changed hands ${reigns.every(isExact) && renames.length === 0 ? "" : "at least "}${times(taken.length)}${close > 0 ? `, ${noise}by a lead within noise` : ""}.`,
    ...renames.map(({ name, from }) => `${name} followed ${from} in first place, and may be the same row renamed.`),
    most > 1 &&
      renames.length === 0 &&
      longest.length <= 2 &&
      `${listOf(longest)} had the longest run${reigns.every(isExact) ? "" : " that was seen"}, of ${counted(most, "day")}.`,
    daysIn(last) > 1 ? `${last.name} has led since ${spokenDay(last.from)}.` : `${last.name} led on the last day.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function describeLead({ stretches }: Reign): string {
  const states = [...new Set(stretches.map(({ clear }) => clear))].filter((clear) => clear !== null);
  if (states.length < 2) return states.length === 0 ? "" : states[0] ? "clear" : "within noise";
  if (stretches.length > 2) return "clear at times";
  return states[0] ? "clear, then within noise" : "within noise, then clear";
}

function whoLed({ reigns }: Story, most: number): Prose[] {
  if (reigns.length < 2) return [];
  const kept = new Set([reigns.at(-1)!, ...reigns.slice(0, -1).sort((a, b) => daysIn(b) - daysIn(a))].slice(0, most));
  const rows = reigns
    .filter((one) => kept.has(one))
    .map((one) => [
      one.name,
      one.from,
      one.until,
      [...new Set(one.days)].map((days) => grouped(days)).join(" to "),
      describeLead(one),
    ]);
  const notes = [
    rows.length < reigns.length &&
      `${counted(reigns.length - rows.length, "shorter run is", "shorter runs are")} left out.`,
    reigns.some((one) => describeLead(one)) &&
      "A lead is clear if it is more than noise, that is, more than the margin of error of the two ratings combined.",
    !reigns.every(isExact) &&
      "The leaderboard was not read every day, so a run may have begun earlier or ended later, and others may have led in between.",
  ].filter(Boolean);
  const columns = [
    { title: "Leader" },
    { title: "First seen" },
    { title: "Last seen" },
    rightAligned("Days"),
    { title: "Lead" },
  ];
  return [{ heading: "Who led" }, { columns, rows }, ...(notes.length > 0 ? [notes.join(" ")] : [])];
}

function describeSettling(launches: readonly Launch[], shown: (move: number) => string): string {
  const largest = launches.reduce((best, one) => (Math.abs(one.move) > Math.abs(best.move) ? one : best));
  const { name, first, last, move, beyondNoise } = largest;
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

function howLaunchesSettled({ launches }: Story, most: number): Prose[] {
  if (launches.length === 0) return [];
  const shown = (move: number): string => signed(move, Math.abs(launches[0]!.first.rating) >= 100 ? 0 : 2);
  const highest = new Set(
    launches
      .toReversed()
      .sort((a, b) => a.first.place! - b.first.place!)
      .slice(0, most),
  );
  const shifted = [...highest].some(({ first, last, move }) => shown(last.rating - first.rating - move) !== "0");
  const change = (was: string | null, is: string | null): string => (was && is ? `${was} → ${is}` : "");
  const rows = launches
    .filter((launch) => highest.has(launch))
    .map(({ name, first, last, move, beyondNoise }) => [
      first.date,
      name,
      ordinal(first.place!),
      change(ratingOf(first), ratingOf(last)),
      change(first.votes === null ? null : grouped(first.votes), last.votes === null ? null : grouped(last.votes)),
      ...(shifted ? [shown(last.rating - first.rating - move)] : []),
      `${beyondNoise ? "† " : ""}${shown(move)}`,
    ]);
  const columns = [
    { title: "Arrived" },
    { title: "Row" },
    ...["Place", "Rating", "Votes", ...(shifted ? ["Board"] : []), "Own move"].map(rightAligned),
  ];
  const notes = [
    rows.length < launches.length && `These are the ${rows.length} that arrived highest.`,
    `Each is followed for up to ${SETTLING_DAYS} days. Its own move is its change less that of the whole board.`,
    [...highest].some(({ beyondNoise }) => beyondNoise) && "† More than noise.",
  ];
  const table = launches.length > 1 ? [{ columns, rows }, notes.filter(Boolean).join(" ")] : [];
  return [{ heading: "How launch ratings settled" }, describeSettling(launches, shown), ...table];
}

function whatHappened({ events }: Story, most: number): Prose[] {
  const all = most === Number.POSITIVE_INFINITY;
  const days = rollups(
    events,
    (own) => own,
    ({ date }) => date,
  );
  // On a busy board something comes or goes every day, so only the days that touch its top are told.
  const notable = days.filter(([, own]) => days.length <= most || own.some(({ place = 1 }) => place <= TOP));
  const told = notable.slice(-most).map(([date, own]) => {
    const text = all
      ? withoutRepeats(own)
          .map(({ sentence }) => sentence)
          .join(" ")
      : headlines(own, { apart: false, ...(own.length > 3 && { lowest: TOP }) });
    return text && `${spokenDay(date)}: ${text}`;
  });
  const omitted = [
    notable.length > most && counted(notable.length - most, "earlier day"),
    days.length > notable.length &&
      `${counted(days.length - notable.length, "day")} with events only below the top ten`,
  ].filter((part) => part !== false);
  const note = omitted.length > 0 ? [`Left out: ${listOf(omitted)}.`] : [];
  return days.length === 0 ? [] : [{ heading: "What happened" }, ...told.filter(Boolean), ...note];
}

/** The opening, which the chart follows, and the rest. `most` is the longest that a table or the list of days may be. */
export function describeStory(story: Story, most: number): { opening: Prose[]; rest: Prose[] } {
  const quiet =
    story.events.length === 0 && story.from !== story.to
      ? " Nothing moved by more than noise from one day's board to the next."
      : "";
  return {
    opening: [`${describeSize(story)} ${describeLeaders(story)}${quiet}`],
    rest: [...whoLed(story, most), ...howLaunchesSettled(story, Math.ceil(most / 3)), ...whatHappened(story, most)],
  };
}
