import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { against, ELO_AUDIT, peer, type Result, scratchFolder, seconds, tenfold, timeCommand } from "../harness.ts";

/** A fraction that looks random and depends only on its arguments. */
export const noise = (index: number, salt: number): number =>
  Math.abs(Math.sin(index * 12.9898 + salt) * 43758.5453) % 1;

/** Between week 0 and week 1 the whole board rises, a third of the rows play, and 1% leave while 1% arrive. */
function boardCsv(size: number, week: number): string {
  const first = (week * size) / 100;
  const rows = Array.from({ length: size }, (_, offset) => {
    const index = first + offset;
    const played = week * Number(noise(index, 1) < 1 / 3);
    const rating = 800 + 1600 * noise(index, 2) + 3 * week + played * 30 * (noise(index, 3) - 0.5);
    return {
      name: `player-${index.toString(36)}`,
      rating,
      margin: 4 + (index % 20),
      votes: 50 + (index % 900) + played,
    };
  }).sort((a, b) => b.rating - a.rating);
  const lines = rows.map(({ name, rating, margin, votes }, place) =>
    [place + 1, name, rating.toFixed(1), `±${margin}`, votes].join(),
  );
  return `rank,name,rating,95% CI,votes\n${lines.join("\n")}\n`;
}

function twoBoards(folder: string, size: number): string[] {
  return [0, 1].map((week) => {
    const file = join(folder, `${size}-${week}.csv`);
    writeFileSync(file, boardCsv(size, week));
    return file;
  });
}

export default async function* (): AsyncIterable<Result> {
  const folder = scratchFolder();
  const timeDiff = (args: string[], runs: number): Promise<number> =>
    timeCommand([...ELO_AUDIT, "diff", ...args], { runs });

  yield { work: "Diff two boards of 300 rows", ours: seconds(await timeDiff(twoBoards(folder, 300), 5)) };

  const files = twoBoards(folder, 100_000);
  const ours = await timeDiff(files, 5);
  const daff = peer("daff");
  const timeDaff = async (...mode: string[]): Promise<number | null> =>
    daff ? timeCommand([daff, "diff", "--id", "name", ...mode, ...files], { runs: 5 }) : null;
  yield against("Diff two boards of 100,000 rows", ours, "daff, matching rows by name", await timeDaff(), 2);
  yield against(
    "The same, against daff's fastest mode",
    ours,
    "daff, ignoring row order",
    await timeDaff("--unordered"),
    2,
  );
  yield { work: "The same, every change as JSON", ours: seconds(await timeDiff([...files, "--json"], 3)) };

  yield tenfold("Diff two boards of 1,000,000 rows", ours, await timeDiff(twoBoards(folder, 1_000_000), 1));
}
