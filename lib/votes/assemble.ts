import { mean, sum } from "d3-array";
import { roundTo } from "../base/format.ts";
import { didYouMean } from "../base/nearest.ts";
import type { Board, Row } from "../boards/board.ts";
import { bootstrap } from "../ratings/bradley-terry/bootstrap.ts";
import { hasBothOrders } from "../ratings/bradley-terry/design.ts";
import { calibrationOf, type Estimate, firstPositionScore } from "../ratings/bradley-terry/diagnostics.ts";
import { ELO_PER_LOG_ODDS, type Intervals, intervalsOf } from "../ratings/bradley-terry/intervals.ts";
import { onlineElo, SHUFFLES } from "../ratings/bradley-terry/online.ts";
import { Random } from "../ratings/bradley-terry/random.ts";
import { rankRanges } from "../ratings/rank-range.ts";
import { ELO_SCALE } from "../ratings/score.ts";
import type { Diagnostics, Effect, Fit, OnProgress } from "./fit.ts";
import type { Intake } from "./intake.ts";
import { CENTRE, DEFAULT_K, DEFAULT_SEED, type FitOptions } from "./options.ts";
import { faultAt } from "./sheet.ts";
import { membershipOf, type Solution, solve } from "./solve.ts";
import { methodOf, warningsOf } from "./wording.ts";

/** Far below any interval, and far above the last bits in which two machines might differ. */
const DECIMALS = 4;

/** Highest rating first. Equal ratings share a rank. */
function rowsOf({ players }: Solution, ratings: Float64Array, intervals: Intervals, anchor?: number): Row[] {
  const around = (rival?: number): { rating: number; low: number; high: number }[] =>
    intervals.reaches(rival).map(([below, above], player) => {
      const end = (reach: number): number => roundTo(ratings[player]! + reach, DECIMALS);
      return { rating: end(0), low: end(below), high: end(above) };
    });
  const centred = around();
  const shown = anchor === undefined ? centred : around(anchor);
  // The choice of anchor must not change who can be told apart, so the ranges come from the centred intervals.
  const ranges = rankRanges(centred);
  const rows = players.map(({ name, votes }, player): Row => {
    const { rating, ...ends } = shown[player]!;
    const low = Number.isFinite(ends.low) ? ends.low : null;
    const high = Number.isFinite(ends.high) ? ends.high : null;
    return { name, id: null, rating, low, high, votes, rank: null, rankRange: ranges[player]!, preliminary: false };
  });
  rows.sort((one, other) => other.rating - one.rating);
  rows.forEach((row, place) => {
    row.rank = row.rating === rows[place - 1]?.rating ? rows[place - 1]!.rank : place + 1;
  });
  return rows;
}

function diagnosticsOf(intake: Intake, { design, parameters }: Solution, intervals: Intervals): Diagnostics {
  const { tally, clusters, mapping, options } = intake;
  const around = (value: number, margin: number): Estimate => ({ value, low: value - margin, high: value + margin });
  const effectOf = (parameter: number): Effect => {
    const [value, margin] = [parameters[parameter]!, intervals.margin(parameter)];
    return { logOdds: around(value, margin / ELO_PER_LOG_ODDS), elo: around(value * ELO_PER_LOG_ODDS, margin) };
  };
  const calibration = calibrationOf(design, parameters);
  const votes = sum(calibration, (band) => band.votes);
  // A winner is always first, and counts that give each pair one way round are in whatever order they were sorted.
  const ordered = mapping.layout === "scores" || (mapping.layout !== "winner and loser" && hasBothOrders(design));
  return {
    votes,
    tieRate: design.ties.reduce((all, ties) => all + ties, 0) / votes,
    firstPositionScore: ordered ? firstPositionScore(tally, clusters.names.length) : null,
    advantage: options.advantage ? effectOf(parameters.length - 1) : null,
    controls: (options.control ?? []).map((name, index) => ({ name, ...effectOf(design.players + index) })),
    calibration,
    clusters: design.clusters?.count ?? null,
  };
}

/** Every figure in some JSON-able data, rounded. */
function rounded<Data>(data: Data, decimals: number): Data {
  return JSON.parse(JSON.stringify(data, (_, value) => (typeof value === "number" ? roundTo(value, decimals) : value)));
}

/** Only what moves the ratings. */
function settingsOf({
  control = [],
  advantage = false,
  reweight = false,
  arena = false,
}: FitOptions): Board["settings"] {
  const settings = { control: control.join(", "), advantage, reweight, arena };
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value));
}

/** From the votes that were taken in to the finished fit. */
export function assemble(intake: Intake, onProgress: OnProgress = () => {}): Fit {
  const { label, options, tally, players: register, mapping } = intake;
  const { anchor, seed = DEFAULT_SEED } = options;
  const membership = membershipOf(intake);
  const { rated, unrated } = membership;
  const places = new Map(rated.map((name, place) => [name, place]));
  const numberOf = (name: string): number => {
    const player = register.find(name);
    if (player !== undefined) return player;
    throw faultAt(label, `no player is called "${name}".${didYouMean(name, register.names)}`);
  };
  const placeOf = (written: string): number => {
    const name = register.names[numberOf(written)]!;
    if (places.has(name)) return places.get(name)!;
    const { reason } = unrated.find((player) => player.name === name)!;
    throw faultAt(label, `"${name}" has no rating (${reason}). Choose a rated player.`);
  };
  const anchored = anchor && placeOf(anchor.name);
  const onScale = (points: Float64Array): Float64Array => {
    const origin = anchored === undefined ? mean(points)! : points[anchored]!;
    return points.map((own) => (anchor?.rating ?? CENTRE) + (own - origin));
  };
  const progressOf = (stage: string) => (share: number) => onProgress(stage, share);

  const solution = solve(intake, membership, onProgress);
  const { design, parameters, covariance, players } = solution;
  const moves = options.bootstrap
    ? bootstrap(
        design,
        parameters,
        covariance.reference,
        options.bootstrap,
        new Random(seed),
        progressOf("Bootstrapping"),
      )
    : null;
  const intervals = intervalsOf(design, covariance, players, moves);
  const ratings = onScale(parameters.subarray(0, design.players).map((strength) => strength * ELO_PER_LOG_ODDS));
  const rows = rowsOf(solution, ratings, intervals, anchored);
  const diagnostics = rounded(diagnosticsOf(intake, solution, intervals), 6);
  const online = (k: number): Fit["online"] => {
    const classic = rounded(onlineElo(design, k, onScale, new Random(seed), progressOf("Shuffling")), DECIMALS);
    return {
      k: roundTo(k, DECIMALS),
      shuffles: SHUFFLES,
      rows: rows.map(({ name }) => ({ name, ...classic[placeOf(name)]! })),
    };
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
    method: methodOf(options, solution, diagnostics),
    warnings: warningsOf(intake, solution, rows, diagnostics),
    mapping,
    diagnostics,
    online: options.online ? online(options.online === true ? DEFAULT_K : options.online) : null,
    headToHead: (subject, rival) => tally.headToHead(numberOf(subject), numberOf(rival)),
  };
}
