import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Row } from "../../lib/boards/board.ts";
import { checkClaims, extractBoards, pageOfFile } from "../../lib/index.ts";
import { filler } from "../audits.ts";
import {
  ARENA_PAGE,
  against,
  ELO_AUDIT,
  type Result,
  scratchFolder,
  seconds,
  tenfold,
  timeCommand,
  timePandas,
  timeWork,
} from "../harness.ts";

const [URL, DAY] = ["https://arena.ai/leaderboard/text", "2026-02-28"];

const spoken = ({ name }: Row): string =>
  name.replace(/(?<=[a-z])-|-(?=[a-z])/g, " ").replace(/\b[a-z]/g, (first) => first.toUpperCase());

const CLAIMS: ((row: Row, rival: Row) => string)[] = [
  (row) => `${spoken(row)} ranks #${row.rank} on LMArena`,
  (row) => `In the Text Arena, ${spoken(row)} scores ${Math.round(row.rating)}`,
  (row, rival) => `${spoken(row)} leads ${spoken(rival)} by ${Math.round(row.rating - rival.rating)} Elo on LMArena`,
  (row, rival) => `On the Arena leaderboard ${spoken(rival)} is outranked by ${spoken(row)}`,
];

/** A claim in every hundred words, about the board's own rows. */
function post(words: number, rows: Row[]): string {
  const paragraphs = Array.from({ length: words / 100 }, (_, index) => {
    const claim = CLAIMS[index % CLAIMS.length]!(rows[index]!, rows[index + 7]!);
    return `${claim}. Still, ${filler(index).replace(/, so/g, ". So")}.`;
  });
  return `---\ntitle: This week on the Arena\ndate: ${DAY}\n---\n\n${paragraphs.join("\n\n")}\n`;
}

export default async function* (): AsyncGenerator<Result> {
  if (!ARENA_PAGE) return;
  const [cwd, workspace] = [scratchFolder(), scratchFolder()];
  const { rows } = (await extractBoards(pageOfFile(ARENA_PAGE)))[0]!;
  const [usual, large] = [2000, 20_000].map((words) => {
    writeFileSync(join(cwd, `${words}.md`), post(words, rows));
    return join(cwd, `${words}.md`);
  }) as [string, string];
  const board = ["--board", ARENA_PAGE, "--board-url", URL, "--board-at", DAY];
  const before = (): void => {
    for (const folder of ["audits", "reports", "snapshots"])
      rmSync(join(workspace, folder), { recursive: true, force: true });
  };
  const time = (command: string, file: string): Promise<number> =>
    timeCommand([...ELO_AUDIT, command, file, ...board], { cwd: workspace, runs: 9, before });
  const [checked, drafted, pandas] = [
    await time("check", usual),
    await time("new", usual),
    await timePandas(ARENA_PAGE),
  ];
  yield against("`check` 2,000 words, 20 claims, on the 1.8 MB Arena page", checked, "pandas.read_html", pandas, 1);
  yield against("`new` on the same, with its report", drafted, "pandas.read_html", pandas, 1);
  const options = { workspace, text: readFileSync(usual, "utf8"), boards: [{ ref: ARENA_PAGE, url: URL, at: DAY }] };
  yield { work: "The same through checkClaims, warm", ours: seconds(await timeWork(() => checkClaims(options))) };
  yield tenfold("`check` 20,000 words, 200 claims", checked, await time("check", large));
}
