import { spawnSync } from "node:child_process";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Random } from "../../lib/ratings/bradley-terry/random.ts";
import { score } from "../../lib/ratings/score.ts";
import {
  against,
  ELO_AUDIT,
  peer,
  type Result,
  runCommand,
  scratchFolder,
  seconds,
  tenfold,
  timeCommand,
} from "../harness.ts";

/** The usual fast route in Python: count by pair, then a binomial GLM with a sandwich covariance. */
const STATSMODELS = `
import sys, numpy as np, pandas as pd, statsmodels.api as sm
votes = pd.read_csv(sys.argv[1])
score = votes.winner.map({"model_a": 1.0, "model_b": 0.0, "tie": 0.5}).to_numpy()
codes, models = pd.factorize(pd.concat([votes.model_a, votes.model_b]))
a, b = codes.reshape(2, -1)
sides = pd.DataFrame({"a": np.minimum(a, b), "b": np.maximum(a, b), "score": np.where(a < b, score, 1 - score)})
pairs = sides.groupby(["a", "b"]).score.agg(["sum", "count"]).reset_index()
design = np.zeros((len(pairs), len(models)))
design[pairs.index, pairs.a] = 1
design[pairs.index, pairs.b] = -1
outcomes = np.column_stack([pairs["sum"], pairs["count"] - pairs["sum"]])
fit = sm.GLM(outcomes, design[:, 1:], family=sm.families.Binomial()).fit(cov_type="HC0")
print(fit.params, fit.conf_int())
`;

const REPORT_PEAK = `data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))`;

interface Vote {
  model_a: string;
  model_b: string;
  winner: string;
  voter: number;
  words_a: number;
  words_b: number;
}

const FORMATS = {
  plain: { head: "model_a,model_b,winner\n", line: (vote: Vote) => `${vote.model_a},${vote.model_b},${vote.winner}\n` },
  full: {
    head: "model_a,model_b,winner,voter,words_a,words_b\n",
    line: (vote: Vote) => `${Object.values(vote).join(",")}\n`,
  },
  jsonl: { head: "", line: (vote: Vote) => `${JSON.stringify(vote)}\n` },
};

/** Random pairings of models spread over 600 points, with ties. */
function writeVotes(path: string, votes: number, models: number, { head, line } = FORMATS.plain): string {
  const random = new Random(votes + models);
  const name = (model: number): string => `fictional-model-${model}`;
  writeFileSync(path, head);
  for (let written = 0; written < votes; written += 10_000) {
    const lines = Array.from({ length: 10_000 }, () => {
      const a = random.below(models);
      const b = (a + 1 + random.below(models - 1)) % models;
      const chance = score(((a - b) * 600) / models);
      const halves = Number(random.uniform() < chance) + Number(random.uniform() < chance);
      const winner = ["model_b", "tie", "model_a"][halves]!;
      const [voter, words_a, words_b] = [random.below(50_000), random.below(500), random.below(500)];
      return line({ model_a: name(a), model_b: name(b), winner, voter, words_a, words_b });
    });
    appendFileSync(path, lines.join(""));
  }
  return path;
}

function fit(...args: string[]): string[] {
  return [...ELO_AUDIT, "fit", ...args, "--json"];
}

/** One run's time, and its peak resident memory in MB. */
function measured([node, ...args]: string[]): { time: number; peak: number } {
  const start = performance.now();
  // On Linux a process starts with the peak of the one that forked it, so a shell does that, and not this one.
  const run = spawnSync("sh", ["-c", '"$@" || exit', "sh", node!, "--import", REPORT_PEAK, ...args], {
    stdio: ["ignore", "ignore", "pipe"],
    encoding: "utf8",
  });
  if (run.status !== 0) throw new Error(run.stderr);
  const peak = Math.round(Number(run.stderr.trim().split("\n").at(-1)) / 1024);
  return { time: (performance.now() - start) / 1000, peak };
}

function within150(work: string, command: string[]): Result {
  const { time, peak } = measured(command);
  return { work, ours: `${seconds(time)}, ${peak} MB`, target: "under 150 MB", met: peak < 150 };
}

function once(work: string, command: string[]): Result {
  const { time, peak } = measured(command);
  return { work, ours: `${seconds(time)}, ${peak} MB` };
}

export default async function* (): AsyncGenerator<Result> {
  const folder = scratchFolder();
  const million = writeVotes(join(folder, "1m.csv"), 1e6, 200);
  const python = peer("python");
  // Python's first start is slow enough to be the only run that is timed.
  if (python) await runCommand([python, "-c", "import pandas, statsmodels.api"]);
  // On a busy machine OpenBLAS's threads hold each other up, so the peer gets the better of its two times.
  const timePeer = (setUp: string): Promise<number> => timeCommand([python!, "-c", setUp + STATSMODELS, million]);
  const oneThread = 'import os; os.environ["OPENBLAS_NUM_THREADS"] = "1"';
  const theirs = python ? Math.min(await timePeer(""), await timePeer(oneThread)) : null;
  const usual = await timeCommand(fit(million));
  yield against("Fit 1M votes, 200 models, CSV, with intervals", usual, "statsmodels", theirs, 7);
  const { peak } = measured(fit(million));
  yield { work: "Its peak memory", ours: `${peak} MB`, target: "under 100 MB", met: peak < 100 };
  const resampled = await timeCommand(fit(million, "--bootstrap", "1000"));
  yield against("The same with 1,000 bootstrap rounds", resampled, "statsmodels, one fit", theirs, 2);

  const tenMillion = join(folder, "10m.csv");
  const [head, rows] = [FORMATS.plain.head, readFileSync(million).subarray(FORMATS.plain.head.length)];
  for (const part of [head, ...Array(10).fill(rows)]) appendFileSync(tenMillion, part);
  const large = measured(fit(tenMillion));
  yield tenfold("Fit those votes ten times over", usual, large.time);
  // In a longer run V8 enlarges its young generation, by a bounded amount.
  yield {
    work: "Its peak memory",
    ours: `${large.peak} MB`,
    figure: `${(large.peak / peak).toFixed(2)}× that of 1M`,
    target: "no more (within 15%)",
    met: large.peak <= peak * 1.15,
  };

  const full = writeVotes(join(folder, "full.csv"), 1e6, 200, FORMATS.full);
  yield within150("Fit 1M votes, clustered by 50,000 voters", fit(full, "--cluster", "voter"));
  yield within150("Fit 1M votes with a style control", fit(full, "--control", "words"));
  yield once("Fit 1M votes as JSON Lines", fit(writeVotes(join(folder, "1m.jsonl"), 1e6, 200, FORMATS.jsonl)));
  const wide = measured(fit(writeVotes(join(folder, "wide.csv"), 5e5, 5000)));
  yield {
    work: "Fit 500,000 votes, 5,000 players",
    ours: `${seconds(wide.time)}, ${wide.peak} MB`,
    target: "within 2×",
    ...(theirs && {
      peer: `statsmodels on the 1M votes: ${seconds(theirs)}`,
      figure: `${(wide.time / theirs).toFixed(2)}× the time`,
      met: wide.time <= 2 * theirs,
    }),
  };
}
