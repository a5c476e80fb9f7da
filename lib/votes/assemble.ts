import { EloAuditError } from "../base/errors.ts";
import { roundTo } from "../base/format.ts";
import { didYouMean } from "../base/nearest.ts";
import type { Board } from "../boards/board.ts";
import { bootstrap } from "../ratings/bradley-terry/bootstrap.ts";
import { evidenceOf } from "../ratings/bradley-terry/evidence.ts";
import { intervalsOf } from "../ratings/bradley-terry/intervals.ts";
import { onlineElo, SHUFFLES } from "../ratings/bradley-terry/online.ts";
import { headToHead } from "../ratings/bradley-terry/pairings.ts";
import { CENTRE, ratingsOf, type Scale } from "../ratings/bradley-terry/scale.ts";
import { ELO_SCALE } from "../ratings/score.ts";
import { diagnosticsOf } from "./diagnose.ts";
import type { Intake } from "./intake.ts";
import type { FitOptions } from "./options.ts";
import type { Fit, OnProgress } from "./result.ts";
import { DECIMALS, rowsOf } from "./rows.ts";
import { membershipOf, solve } from "./solve.ts";
import { methodOf, warningsOf } from "./wording.ts";

const DEFAULT_SEED = 1;
const DEFAULT_K = 4;

/** Every figure in some JSON-able data, rounded. */
function rounded<Data>(data: Data, decimals: number): Data {
  return JSON.parse(JSON.stringify(data, (_, value) => (typeof value === "number" ? roundTo(value, decimals) : value)));
}

/** Only what moves the ratings. */
function settingsOf({ control = [], advantage, reweight }: FitOptions): Board["settings"] {
  return {
    ...(control.length > 0 && { control: control.join(", ") }),
    ...(advantage && { advantage }),
    ...(reweight && { reweight }),
  };
}

/** From the votes that were taken in to the finished fit. */
export function assemble(intake: Intake, options: FitOptions, onProgress: OnProgress): Fit {
  const { label, tally, players: register, mapping } = intake;
  const { anchor, seed = DEFAULT_SEED } = options;
  const { rated, unrated } = membershipOf(intake);
  const numberOf = (name: string): number => {
    const player = register.find(name);
    if (player !== undefined) return player;
    throw new EloAuditError(`${label}: no player is called "${name}".${didYouMean(name, register.names)}`);
  };
  const placeOf = (name: string): number => {
    const place = rated.indexOf(numberOf(name));
    if (place >= 0) return place;
    const { reason } = unrated.find((player) => player.name === register.names[numberOf(name)])!;
    throw new EloAuditError(`${label}: "${name}" has no rating (${reason}). Choose a rated player.`);
  };
  const scale: Scale = { anchor: anchor && placeOf(anchor.name), rating: anchor?.rating ?? CENTRE };

  const solution = solve(intake, rated, options, onProgress);
  const { design, parameters, margins } = solution;
  const players = evidenceOf(design).map((evidence, place) => ({ ...evidence, name: register.names[rated[place]!]! }));
  const moves = options.bootstrap
    ? bootstrap(design, parameters, {
        rounds: options.bootstrap,
        seed,
        onProgress: (share) => onProgress("Bootstrapping", share),
      })
    : null;
  const intervals = intervalsOf(design, margins, players, moves);
  const rows = rowsOf(players, ratingsOf(parameters.subarray(0, design.players), scale), intervals, scale, onProgress);
  const diagnostics = rounded(diagnosticsOf(intake, solution, intervals, options), 6);
  const online = (k: number): Fit["online"] => {
    const ratings = onlineElo(tally, rated, { k, seed, scale, onProgress: (share) => onProgress("Shuffling", share) });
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
    method: methodOf(options, diagnostics, seed),
    warnings: warningsOf({ intake, diagnostics, rows, players, unrated: unrated.length }),
    mapping,
    diagnostics,
    online: options.online ? online(options.online === true ? DEFAULT_K : options.online) : null,
    headToHead: (subject, rival) => headToHead(tally, numberOf(subject), numberOf(rival)),
  };
}
