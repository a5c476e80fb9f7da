import { EloAuditError } from "../base/errors.ts";
import { roundTo } from "../base/format.ts";
import { didYouMean } from "../base/nearest.ts";
import type { Board, Row } from "../boards/board.ts";
import { bootstrap } from "../ratings/bradley-terry/bootstrap.ts";
import { hasBothOrders } from "../ratings/bradley-terry/design.ts";
import { calibrationOf, type Estimate, firstPositionScore } from "../ratings/bradley-terry/diagnostics.ts";
import {
  CENTRE,
  ELO_PER_LOG_ODDS,
  type Intervals,
  intervalsOf,
  ratingsOf,
  type Scale,
} from "../ratings/bradley-terry/intervals.ts";
import { onlineElo, SHUFFLES } from "../ratings/bradley-terry/online.ts";
import { rankRanges } from "../ratings/rank-range.ts";
import { ELO_SCALE } from "../ratings/score.ts";
import type { Intake } from "./intake.ts";
import type { FitOptions } from "./options.ts";
import type { Diagnostics, Effect, Fit, OnProgress } from "./result.ts";
import { membershipOf, type Solution, solve } from "./solve.ts";
import { methodOf, type Player, warningsOf } from "./wording.ts";

const DEFAULT_SEED = 1;
const DEFAULT_K = 4;

/** Far below any interval, and far above the last bits in which two machines might differ. */
const DECIMALS = 4;

/** Highest rating first. Equal ratings share a rank. */
function rowsOf(players: Player[], ratings: Float64Array, intervals: Intervals, { anchor }: Scale): Row[] {
  const around = (rival?: number): { rating: number; low: number; high: number }[] =>
    intervals.reaches(rival).map(([below, above], player) => {
      const end = (reach: number): number => roundTo(ratings[player]! + reach, DECIMALS);
      return { rating: end(0), low: end(below), high: end(above) };
    });
  const centred = around();
  const shown = anchor === undefined ? centred : around(anchor);
  // The choice of anchor must not change who can be told apart, so the ranges come from the centred intervals.
  const ranges = rankRanges(centred);
  const closed = (end: number): number | null => (Number.isFinite(end) ? end : null);
  const rows = players.map(({ name, votes }, player): Row => {
    const { rating, low, high } = shown[player]!;
    const rankRange = ranges[player]!;
    return {
      name,
      id: null,
      rating,
      low: closed(low),
      high: closed(high),
      votes,
      rank: null,
      rankRange,
      preliminary: false,
    };
  });
  rows.sort((one, other) => other.rating - one.rating);
  rows.forEach((row, place) => {
    row.rank = row.rating === rows[place - 1]?.rating ? rows[place - 1]!.rank : place + 1;
  });
  return rows;
}

function effectOf(logOdds: number, eloMargin: number): Effect {
  const around = (value: number, margin: number): Estimate => ({ value, low: value - margin, high: value + margin });
  return { logOdds: around(logOdds, eloMargin / ELO_PER_LOG_ODDS), elo: around(logOdds * ELO_PER_LOG_ODDS, eloMargin) };
}

function diagnosticsOf(
  intake: Intake,
  { design, parameters }: Solution,
  intervals: Intervals,
  options: FitOptions,
): Diagnostics {
  const effects = Array.from(parameters.subarray(design.players), (logOdds, covariate) =>
    effectOf(logOdds, intervals.effectMargin(covariate)),
  );
  const calibration = calibrationOf(design, parameters);
  const votes = calibration.reduce((sum, band) => sum + band.votes, 0);
  const { layout } = intake.mapping;
  // A winner is always first, and counts that give each pair one way round are in whatever order they were sorted.
  const ordered = layout === "scores" || (layout !== "winner and loser" && hasBothOrders(design));
  return {
    votes,
    tieRate: design.ties.reduce((sum, ties) => sum + ties, 0) / votes,
    firstPositionScore: ordered ? firstPositionScore(intake.tally, intake.clusters.names.length) : null,
    advantage: options.advantage ? effects.at(-1)! : null,
    controls: (options.control ?? []).map((name, index) => ({ name, ...effects[index]! })),
    calibration,
    clusters: design.clusters?.count ?? null,
  };
}

/** Every figure in some JSON-able data, rounded. */
function rounded<Data>(data: Data, decimals: number): Data {
  return JSON.parse(JSON.stringify(data, (_, value) => (typeof value === "number" ? roundTo(value, decimals) : value)));
}

/** Only what moves the ratings. */
function settingsOf({ control = [], advantage, reweight, arena }: FitOptions): Board["settings"] {
  return {
    ...(control.length > 0 && { control: control.join(", ") }),
    ...(advantage && { advantage }),
    ...(reweight && { reweight }),
    ...(arena && { arena }),
  };
}

/** From the votes that were taken in to the finished fit. */
export function assemble(intake: Intake, options: FitOptions, onProgress: OnProgress): Fit {
  const { label, tally, players: register, mapping } = intake;
  const { anchor, seed = DEFAULT_SEED } = options;
  tally.merge();
  const { rated, unrated, pairings } = membershipOf(intake);
  const places = new Map(rated.map((name, place) => [name, place]));
  const numberOf = (name: string): number => {
    const player = register.find(name);
    if (player !== undefined) return player;
    throw new EloAuditError(`${label}: no player is called "${name}".${didYouMean(name, register.names)}`);
  };
  const placeOf = (written: string): number => {
    const name = register.names[numberOf(written)]!;
    if (places.has(name)) return places.get(name)!;
    const { reason } = unrated.find((player) => player.name === name)!;
    throw new EloAuditError(`${label}: "${name}" has no rating (${reason}). Choose a rated player.`);
  };
  const scale: Scale = { anchor: anchor && placeOf(anchor.name), rating: anchor?.rating ?? CENTRE };

  const solution = solve(intake, pairings, options, onProgress);
  const { design, parameters, covariance } = solution;
  const players = solution.players.map((votes, place) => ({ ...votes, name: rated[place]! }));
  const moves = options.bootstrap
    ? bootstrap(design, parameters, {
        rounds: options.bootstrap,
        seed,
        reference: covariance.reference,
        onProgress: (share) => onProgress("Bootstrapping", share),
      })
    : null;
  const intervals = intervalsOf(design, covariance, players, moves);
  const rows = rowsOf(players, ratingsOf(parameters.subarray(0, design.players), scale), intervals, scale);
  const diagnostics = rounded(diagnosticsOf(intake, solution, intervals, options), 6);
  const online = (k: number): Fit["online"] => {
    const ratings = onlineElo(design, { k, seed, scale, onProgress: (share) => onProgress("Shuffling", share) });
    return rounded(
      { k, shuffles: SHUFFLES, rows: rows.map(({ name }) => ({ name, ...ratings[placeOf(name)]! })) },
      DECIMALS,
    );
  };
  return {
    board: {
      name: "fit",
      date: null,
      partial: false,
      excerpt: false,
      version: null,
      anchor: anchor ?? null,
      settings: settingsOf(options),
      totalVotes: diagnostics.votes,
      decimals: DECIMALS,
      scale: ELO_SCALE,
      rankRule: "intervals",
      voters: null,
      columns: mapping.columns,
      rows,
      gapMargin: (subject, rival) => roundTo(intervals.margin(placeOf(subject), placeOf(rival)), DECIMALS),
    },
    unrated,
    method: methodOf(options, diagnostics, covariance, seed),
    warnings: warningsOf({ intake, design, diagnostics, rows, players, unrated: unrated.length }),
    mapping,
    diagnostics,
    online: options.online ? online(options.online === true ? DEFAULT_K : options.online) : null,
    headToHead: (subject, rival) => tally.headToHead(numberOf(subject), numberOf(rival)),
  };
}
