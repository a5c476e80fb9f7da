import type { Moment } from "../base/days.ts";
import type { RankRule } from "../ratings/rank-range.ts";
import { ELO_SCALE } from "../ratings/score.ts";

/** One rated player, model or team. Absent figures are null. */
export interface Row {
  name: string;
  /** The board's own stable key for the row. */
  id: string | null;
  rating: number;
  /** The ends of the 95% interval. */
  low: number | null;
  high: number | null;
  votes: number | null;
  /** As printed, counted from 1. */
  rank: number | null;
  /** As published: [best, worst]. */
  rankRange: [number, number] | null;
  preliminary: boolean;
  /** The rating is the site's automatic estimate, not yet from people's votes. Such a row is preliminary too. */
  estimated?: true;
  /** Who made it and its licence, as printed. Absent where the board does not say. */
  maker?: string;
  licence?: string;
  /** Whether its weights are open, by its licence or a link to them. Absent where the board does not say. */
  open?: boolean;
}

/** Whether its ratings were fitted here from votes, and not published. */
export const isFit = ({ name }: Board): boolean => name === "fit";

export interface Board {
  name: string;
  /** The board's own date, if it states one. */
  date: Moment | null;
  /** Rows are missing, so the board cannot show that a name is absent. */
  partial: boolean;
  /** Partial in a way that may skip rows above or between those shown, not only cut short at the bottom. */
  excerpt: boolean;
  version: string | null;
  /** The row whose rating is fixed to set the scale. */
  anchor: { name: string; rating: number } | null;
  /** Options that change the ratings, such as `styleControl`. */
  settings: Record<string, string | number | boolean>;
  /** The total that the board states, never a sum of its rows. */
  totalVotes: number | null;
  /** The decimal places to which ratings are given: 0 for whole numbers. */
  decimals: number;
  /** The points that multiply the odds by ten: 400 unless a profile says otherwise. */
  scale: number;
  /** The rule that the site's profile gives for its rank ranges. */
  rankRule: RankRule | null;
  /** Who votes, from the site's profile. */
  voters: string | null;
  /** Spellings and former names that the user has recorded, each with the name of its row. */
  aliases?: Record<string, string>;
  /** Only the ranks are of this setting, as with a `rank_stylectrl` column. The ratings are the main board's. */
  ranksOnly?: true;
  /** Which of the page's columns was taken for each field of a row. */
  columns: Record<string, string>;
  /** Highest rating first. */
  rows: Row[];
  /** On a board fitted from votes: the 95% half-width of the gap between two rows, from their covariance. */
  gapMargin?: (subject: string, rival: string) => number;
}

/** No list in Elo points keeps all its ratings under this, unless it is centred on zero and says that it is Elo. */
const SMALLEST_ELO = 100;

/** Whether its gaps can be turned into win rates. Those between strengths, TrueSkill means or percentages cannot. */
export function hasKnownScale(board: Board): boolean {
  const { scale, columns, rows } = board;
  const isLarge = [rows[0], rows.at(-1)].some((row) => !row || Math.abs(row.rating) > SMALLEST_ELO);
  return isLarge || scale !== ELO_SCALE || isFit(board) || /elo/i.test(columns.rating ?? "");
}
