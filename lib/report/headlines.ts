import { counted, grouped, listOf, ordinal, spaced } from "../base/format.ts";
import type { BoardEvent } from "../compare/events.ts";

/** Of each kind of event about rows, how many are named. */
const MOST_NAMED = 3;

/** What one row did, and several. Of readings that may be `apart`, only how things stand is known. */
const deeds = (apart: boolean): Record<string, [one: string, several: string]> => ({
  arrived: apart ? ["is new", "are new"] : ["arrived", "arrived"],
  left: apart ? ["is gone", "are gone"] : ["left", "left"],
  renamed: ["got a new name", "got a new name"],
  moved: ["moved by more than noise", "moved by more than noise"],
});

/** "Ash arrived in 2nd place, Elm in 4th and Fir in 7th." */
function together(events: readonly BoardEvent[], deed: string): string {
  const parts = events.map(({ kind, name, place, from }, index) => {
    const where = `${kind === "left" ? "from" : "in"} ${ordinal(place!)}`;
    return `${name} ${index === 0 ? `${deed} ${where} place` : where}${from ? ` (perhaps ${from} renamed)` : ""}`;
  });
  return `${listOf(parts)}.`;
}

/** Events as one paragraph. Rows below the `lowest` place, and all but the highest few of a kind, are only counted. */
export function headlines(
  events: readonly BoardEvent[],
  { lowest = Number.POSITIVE_INFINITY, apart = true } = {},
): string {
  const leader = events.find(({ kind }) => kind === "leader");
  const deedsByKind = deeds(apart);
  const sentences = events.flatMap(({ kind, sentence }) => (kind in deedsByKind ? [] : sentence));
  const counts: string[] = [];
  const formerNames: (string | undefined)[] = [];
  for (const [kind, [deed, several]] of Object.entries(deedsByKind)) {
    const all = events.filter(
      (event) => event.kind === kind && event.name?.toLowerCase() !== event.from?.toLowerCase(),
    );
    // Already told: whether the leader is new, whether the old one left, and who may only have been renamed.
    const covered = kind === "arrived" ? [leader?.name] : kind === "left" ? [leader?.from, ...formerNames] : [];
    const untold = all.filter(({ name }) => !covered.includes(name));
    const high = untold.filter(({ place = 1 }) => place <= lowest).sort((a, b) => (a.place ?? 0) - (b.place ?? 0));
    const named = high.slice(0, MOST_NAMED);
    formerNames.push(...named.map(({ from }) => from));
    const canJoin = (kind === "arrived" || kind === "left") && named.length > 1 && named.every(({ place }) => place);
    sentences.push(...(canJoin ? [together(named, deed)] : named.map(({ sentence }) => sentence)));
    const rest = untold.length - named.length;
    const more = rest < all.length && "more";
    const who = counts.length > 0 ? spaced(grouped(rest), more) : counted(rest, spaced(more, "row"));
    if (rest > 0) counts.push(`${who} ${rest > 1 ? several : deed}`);
  }
  if (counts.length > 0) sentences.push(`${sentences.length > 0 ? "Besides that, " : ""}${listOf(counts)}.`);
  return sentences.join(" ");
}
