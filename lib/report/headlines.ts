import { counted, grouped, listOf } from "../base/format.ts";
import type { BoardEvent, EventKind } from "../compare/events.ts";

/** Of each kind of event about rows, how many get a sentence of their own. */
const MOST_TOLD = 2;

const DEEDS: Partial<Record<EventKind, (count: number) => string>> = {
  arrived: () => "arrived",
  left: () => "left",
  renamed: (count) => (count === 1 ? "was renamed" : "were renamed"),
  moved: () => "moved by more than noise",
};

/** A row that the leader's sentence has covered, or whose name changed only in its capitals, needs no sentence. */
function isNews({ kind, name, from }: BoardEvent, leader: string | undefined): boolean {
  return kind === "renamed" ? name!.toLowerCase() !== from!.toLowerCase() : kind !== "arrived" || name !== leader;
}

/** Events as one paragraph. Rows below the `lowest` place, and all but the first few of a kind, are only counted. */
export function headlines(events: readonly BoardEvent[], lowest = Number.POSITIVE_INFINITY): string {
  const leader = events.find(({ kind }) => kind === "leader")?.name;
  const sentences = events.flatMap(({ kind, sentence }) => (DEEDS[kind] ? [] : sentence));
  const counts: string[] = [];
  for (const [kind, deed] of Object.entries(DEEDS)) {
    const all = events.filter((event) => event.kind === kind);
    const news = all.filter((event) => isNews(event, leader));
    const high = news.filter(({ place = 1 }) => place <= lowest).sort((a, b) => (a.place ?? 0) - (b.place ?? 0));
    const told = high.slice(0, high.length === MOST_TOLD + 1 ? undefined : MOST_TOLD);
    sentences.push(...told.map(({ sentence }) => sentence));
    const rest = news.length - told.length;
    const more = told.length > 0 || (kind === "arrived" && all.length > news.length) ? "more" : "";
    if (rest === 0) continue;
    counts.push(
      `${counts.length > 0 ? `${grouped(rest)} ${more}`.trim() : counted(rest, `${more} row`.trim())} ${deed(rest)}`,
    );
  }
  if (counts.length > 0) sentences.push(`${sentences.length > 0 ? "Besides that, " : ""}${listOf(counts)}.`);
  return sentences.join(" ");
}
