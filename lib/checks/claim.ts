import type { Day } from "../base/days.ts";

/** What a verdict rests on. Win rates and sizes are fractions; a gap is positive when the subject leads. */
export interface Claim {
  kind: (typeof CLAIM_KINDS)[number];
  /** 0 for an order, which states no figure. */
  value: number;
  /** The place value of the last digit that the quote prints: 1 for "91", 0.01 for "60%", 100 for "4.7K". */
  precision: number;
  interval: [number, number] | null;
  date: Day | null;
  subject: string | null;
  rival: string | null;
  /** A source's name, `internal`, `unstated` or `elsewhere`. */
  pool: string;
  /** The row that shipped, if not the subject. */
  released: string | null;
  hedge: Hedge | null;
  scope: string | null;
  among: string[] | null;
  basis: "observed" | "expected";
  /** A figure to compare with, in place of a board. */
  actual: number | null;
  /** The votes behind the claim's own figure and their share of ties, where the post gives them. */
  votes: number | null;
  tieRate: number | null;
  /** The board of the pool's page that the claim is about, if not the source's own. */
  category?: string | undefined;
  /** What it is about, in the post's words, to tell it from its neighbours. */
  topic?: string | undefined;
  /** The subject's games against the rival, where the post gives them. */
  record?: { wins: number; draws: number; losses: number } | undefined;
  /** How the post spells the subject and the rival. */
  named?: string | undefined;
  rivalNamed?: string | undefined;
  /** Who is in a rank's scope, worked out from each reading's rows. */
  only?: Weights | undefined;
  maker?: string | undefined;
  exceptMaker?: string | undefined;
  /** A place among labs: each maker counts once, by its best row. */
  per?: "maker" | undefined;
  /** The kind of variant that the subject is, where the post does not mention it: "thinking". */
  variant?: string | undefined;
  /** The source that is the site's default board, where the pool is a setting that the post does not mention. */
  usual?: string | undefined;
  /** Why the post may mean something else, as a clause. Such a claim cannot fail. */
  doubt?: string | undefined;
}

export const CLAIM_KINDS = ["rating", "gap", "rank", "order", "win-rate", "votes", "size"] as const;
/** The kinds that state a figure. */
export type ClaimKind = Exclude<Claim["kind"], "order">;

export const HEDGES = ["over", "under", "about", "up-to"] as const;
export type Hedge = (typeof HEDGES)[number];

export const WEIGHTS = ["open", "proprietary"] as const;
export type Weights = (typeof WEIGHTS)[number];

/** Whether a rank is counted among only some of the board's rows. */
export function isScoped({ among, only, maker, exceptMaker, per }: Claim): boolean {
  return Boolean(among?.length || only || maker || exceptMaker || per);
}

export const isTie = ({ kind, value, hedge, rival }: Claim): boolean =>
  kind === "gap" && value === 0 && !hedge && rival !== null;

export function isAboutAGap({ kind }: Claim): boolean {
  return kind === "gap" || kind === "order" || kind === "win-rate";
}
