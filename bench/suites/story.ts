import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { addDays } from "../../lib/base/days.ts";
import {
  against,
  ELO_AUDIT,
  type Result,
  runCommand,
  scratchFolder,
  seconds,
  tenfold,
  timeCommand,
  timeWork,
} from "../harness.ts";
import { noise } from "./diff.ts";

const BOARD = "https://boards.example/text";
const ROWS = 300;
const SAMPLED = 40;

/** A row arrives every third day, rated too high until it has votes, and the field grows stronger. */
function boardCsv(day: number): string {
  const newest = Math.floor(day / 3) + ROWS;
  const rows = Array.from({ length: ROWS }, (_, age) => {
    const index = newest - age;
    const votes = 2000 + 300 * (day - (index - ROWS) * 3);
    const margin = Math.ceil(600 / Math.sqrt(votes));
    const rating = 900 + index + 120 * noise(index, 1) + margin * (1 + noise(index, day) / 2);
    return { name: `model-${index}`, rating, margin, votes };
  }).sort((a, b) => b.rating - a.rating);
  const lines = rows.map(({ name, rating, margin, votes }, at) =>
    [at + 1, name, rating.toFixed(1), `±${margin}`, votes].join(),
  );
  return `rank,name,rating,95% CI,votes\n${lines.join("\n")}\n`;
}

function dailyBoards(count: number): { cwd: string; days: string[]; files: string[]; before: () => void } {
  const cwd = scratchFolder();
  mkdirSync(join(cwd, "data"));
  const days = Array.from({ length: count }, (_, index) => addDays("2015-01-01", index));
  const files = days.map((day) => `data/${day}.csv`);
  for (const [index, file] of files.entries()) writeFileSync(join(cwd, file), boardCsv(index));
  return { cwd, days, files, before: () => rmSync(join(cwd, "snapshots"), { recursive: true, force: true }) };
}

function importAndTell({ cwd, files, before }: ReturnType<typeof dailyBoards>, runs: number): Promise<number> {
  const work = async (): Promise<void> => {
    await runCommand([...ELO_AUDIT, "import", ...files, "--url", BOARD], cwd);
    await runCommand([...ELO_AUDIT, "story", BOARD], cwd);
  };
  return timeWork(work, { runs, before });
}

export default async function* (): AsyncIterable<Result> {
  const year = dailyBoards(365);
  const { cwd } = year;
  const start = performance.now();
  for (const [index, file] of year.files.slice(0, SAMPLED).entries()) {
    await runCommand([...ELO_AUDIT, "import", file, "--url", BOARD, "--at", year.days[index]!], cwd);
  }
  const oneByOne = ((performance.now() - start) / 1000 / SAMPLED) * year.files.length;
  const ours = await importAndTell(year, 3);
  yield against(
    "Import 365 daily boards of 300 rows and tell their story",
    ours,
    `one import a file, scaled from ${SAMPLED}`,
    oneByOne,
    20,
  );

  writeFileSync(join(cwd, "watch.yaml"), `boards: [${BOARD}]\n`);
  const commands = {
    "Their story alone": ["story", BOARD],
    "Look up one model among them": ["lookup", "model-400"],
    "Watch them, with nothing new": ["watch", "--stored"],
  };
  for (const [work, args] of Object.entries(commands)) {
    yield { work, ours: seconds(await timeCommand([...ELO_AUDIT, ...args], { cwd, runs: 3 })) };
  }
  yield tenfold("Import 3,650 boards and tell their story", ours, await importAndTell(dailyBoards(3650), 1));
}
