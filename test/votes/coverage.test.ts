import { expect, test } from "vitest";
import { fitRecords } from "../../lib/votes/fit.ts";
import { simulate, truthOf } from "./support.ts";

const TRIALS = 400;

/** The share of 95% intervals that hold the truth, over many simulated sets of votes. */
function coverage(world, options, truth = (name) => truthOf(Number(name[1]), 5)) {
  const rows = Array.from({ length: TRIALS }, (_, trial) => {
    const fit = fitRecords(simulate({ seed: 1000 + 7919 * trial, ...world }), options);
    return fit.board.rows;
  }).flat();
  return rows.filter(({ name, low, high }) => low <= truth(name) && truth(name) <= high).length / rows.length;
}

// 2,000 intervals give a share to within about 0.012.
const about95 = (share) => expect(Math.abs(share - 0.95)).toBeLessThan(0.02);

test.each([{}, { bootstrap: 79 }])("independent votes are covered about 95 times in 100: %j", (options) => {
  about95(coverage({ votes: 250 }, options));
});

test("votes that share a voter are covered only when clustered", () => {
  const world = { votes: 600, voters: 30, taste: 200 };
  // Tastes blur the gaps, so the truth is what all possible voters would give.
  const { rows } = fitRecords(simulate({ ...world, seed: 3, votes: 100_000, voters: 100_000 })).board;
  const truth = (name) => rows.find((row) => row.name === name).rating;
  about95(coverage(world, { cluster: "voter" }, truth));
  expect(coverage(world, {}, truth)).toBeLessThan(0.9);
});
