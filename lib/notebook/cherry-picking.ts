import { UnusableError } from "../base/errors.ts";
import { isScoped } from "../checks/claim.ts";
import { describeFirsts, type RankOnBoard, ranksAcross } from "../compare/categories.ts";
import type { BoardReading } from "../compare/timeline.ts";
import type { CheckedClaim } from "./blocks/claim.ts";
import type { Source } from "./source.ts";

/** Only the ranks are recorded, and not the page's other boards. */
async function ranksOn({ evidence, entry }: Source, { reading }: BoardReading, name: string): Promise<RankOnBoard[]> {
  const question = ["categories", name, entry.columns ?? null] as const;
  try {
    return await evidence.answer(reading, question, async (contents) =>
      ranksAcross(await contents.boards(reading, entry.columns), name),
    );
  } catch (error) {
    // Format 1 did not ask this.
    if (error instanceof UnusableError) return [];
    throw error;
  }
}

/** Where a post claims first place in some of a page's categories, notes on the first such claim how it does in the rest. */
export async function noteCherryPicking(
  claims: readonly CheckedClaim[],
  sources: ReadonlyMap<string, Source>,
): Promise<void> {
  const groups = new Map<string, CheckedClaim[]>();
  for (const checked of claims) {
    const { claim, source, judgement } = checked;
    const { shown, rows } = judgement.onTheDay;
    if (claim.kind !== "rank" || claim.value !== 1 || isScoped(claim) || !rows[0] || shown?.source !== claim.pool)
      continue;
    const key = JSON.stringify([source, shown.reading.id, shown.reading.url, rows[0].name]);
    groups.set(key, [...(groups.get(key) ?? []), checked]);
  }
  for (const group of groups.values()) {
    const picked = group.find(({ claim }) => claim.category ?? sources.get(claim.pool)?.entry.board);
    if (!picked) continue;
    const { shown, rows, checks } = picked.judgement.onTheDay;
    const source = sources.get(picked.claim.pool)!;
    const ranks = source.entry.votes ? [] : await ranksOn(source, shown!, rows[0]!.name);
    if (ranks.length < 2 || ranks.every(({ rank }) => rank === 1)) continue;
    const named = group.map(({ judgement }) => judgement.onTheDay.shown!.board.name);
    checks.push({
      name: "other-categories",
      outcome: "note",
      sentence: describeFirsts(rows[0]!.name, ranks, named),
      steps: [],
    });
  }
}
