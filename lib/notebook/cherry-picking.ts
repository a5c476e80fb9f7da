import { groupBy } from "../base/collections.ts";
import { nullIfUnusable } from "../base/errors.ts";
import { isScoped } from "../checks/claim.ts";
import { describeFirsts, type RankOnBoard, ranksAcross } from "../compare/categories.ts";
import type { Reading } from "../snapshots/reading.ts";
import type { CheckedClaim } from "./blocks/claim.ts";
import type { Source } from "./source.ts";

/** Only the ranks are recorded, and not the page's other boards. */
async function ranksOn({ evidence, entry }: Source, reading: Reading, name: string): Promise<RankOnBoard[]> {
  const ranks = evidence.answer(reading, ["categories", name, entry.columns ?? null], async (contents) =>
    ranksAcross(await contents.boards(reading, entry.columns), name),
  );
  // Format 1 did not ask this.
  return (await ranks.catch(nullIfUnusable)) ?? [];
}

/** Where a post claims first place in some of a page's categories, notes on the first such claim how it does in the rest. */
export async function noteCherryPicking(
  claims: readonly CheckedClaim[],
  sources: ReadonlyMap<string, Source>,
): Promise<void> {
  const firsts = claims.flatMap(({ claim, source, judgement }) => {
    const { shown, rows, checks } = judgement.onTheDay;
    const isFirst = claim.kind === "rank" && claim.value === 1 && !isScoped(claim);
    return isFirst && rows[0] && shown?.source === claim.pool
      ? { claim, post: source, name: rows[0].name, shown, checks }
      : [];
  });
  const groups = groupBy(firsts, ({ post, shown: { reading }, name }) =>
    JSON.stringify([post, reading.id, reading.url, name]),
  );
  for (const group of groups.values()) {
    const picked = group.find(({ claim }) => claim.category ?? sources.get(claim.pool)?.entry.board);
    if (!picked) continue;
    const { claim, shown, name, checks } = picked;
    const source = sources.get(claim.pool)!;
    const ranks = source.entry.votes ? [] : await ranksOn(source, shown.reading, name);
    if (ranks.length < 2 || ranks.every(({ rank }) => rank === 1)) continue;
    const named = group.map(({ shown }) => shown.board.name);
    checks.push({ name: "other-categories", outcome: "note", sentence: describeFirsts(name, ranks, named), steps: [] });
  }
}
