import type { Command } from "commander";
import { present } from "../../base/collections.ts";
import { describeMoment } from "../../base/days.ts";
import { counted, fixed, grouped, trimmed } from "../../base/format.ts";
import type { Board, Row } from "../../boards/board.ts";
import { pickBoard } from "../../boards/pick-board.ts";
import type { ColumnNames } from "../../profiles/profile.ts";
import { describeRange } from "../../ratings/rank-range.ts";
import { Store } from "../../snapshots/store.ts";
import { boardReader } from "../../workspace/board-reader.ts";
import { extractRef } from "../../workspace/refs.ts";
import { columnOption } from "../column-option.ts";
import { examples, type Field, filledTable, print, printJson, warn } from "../output.ts";

interface Options {
  url?: string;
  board?: string;
  column?: ColumnNames;
  json?: boolean;
}

type PrintedRow = Omit<Row, "rating"> & { rating: number | null };

/** Where only the ranks are a setting's own, the ratings are left out. */
function printedRows({ rows, ranksOnly }: Board): PrintedRow[] {
  if (!ranksOnly) return rows;
  const place = ({ rank }: PrintedRow): number => rank ?? rows.length + 1;
  return rows.map((row) => ({ ...row, rating: null, low: null, high: null })).sort((a, b) => place(a) - place(b));
}

function rowsTable(board: Board): string {
  const { decimals } = board;
  const figure = (value: number): string => fixed(value, Math.min(decimals, 2));
  const end = decimals > 0 ? figure : trimmed;
  const interval = ({ low, high }: PrintedRow): string =>
    low === null || high === null ? "" : `${end(low)} to ${end(high)}`;
  const columns: Field<PrintedRow>[] = [
    { title: "Rank", align: "right", cell: ({ rank }) => String(rank ?? "") },
    { title: "Range", align: "right", cell: ({ rankRange }) => (rankRange ? describeRange(rankRange, "–") : "") },
    { title: "Name", cell: ({ name, preliminary }) => (preliminary ? `${name} (preliminary)` : name) },
    { title: "Rating", align: "right", cell: ({ rating }) => (rating === null ? "" : figure(rating)) },
    { title: "95% interval", align: "right", cell: interval },
    { title: "Votes", align: "right", cell: ({ votes }) => (votes === null ? "" : grouped(votes)) },
    { title: "Maker", cell: ({ maker }) => maker ?? "" },
    { title: "Licence", cell: ({ licence, open }) => licence ?? (open ? "open weights" : "") },
  ];
  return filledTable(columns, printedRows(board));
}

function describe(board: Board): string {
  const { name, rows, date, version, anchor, settings, totalVotes } = board;
  const facts = [
    counted(rows.length, "row"),
    board.excerpt ? "an excerpt" : board.partial && "partial",
    board.ranksOnly && "ranks only",
    date && `dated ${describeMoment(date)}`,
    version && `version ${version}`,
    anchor && `${anchor.name} fixed at ${anchor.rating}`,
    totalVotes !== null && `${counted(totalVotes, "vote")} in all`,
    ...Object.entries(settings).map(([setting, value]) => `${setting}: ${value}`),
  ];
  const columns = Object.entries(board.columns).map(([field, column]) => `${field} from "${column}"`);
  return `Board ${name}: ${present(facts).join(", ")}\nColumns: ${columns.join(", ")}\n\n${rowsTable(board)}`;
}

export function define(command: Command): void {
  command
    .argument("<ref>", "a file, an address that has a snapshot, or ADDRESS@DATE")
    .option("--url <address>", "where a file came from, to pick a site's profile")
    .option("--board <name>", "print only this board")
    .addOption(columnOption())
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      examples(
        "extract https://boards.example/text@2026-10-15 --board overall",
        "extract World.tsv --url https://www.eloratings.net/World.tsv --json",
        "extract club.csv --column name=Member --column rating=Strength",
      ),
    )
    .action(async (ref: string, { url, board, column, json }: Options) => {
      const read = boardReader(process.cwd(), column);
      const { content, label } = await extractRef(new Store(process.cwd()), ref, read, { url, onSkip: warn });
      const boards = board === undefined ? content : [pickBoard(content, board, label)];
      if (json) printJson({ boards: boards.map((board) => ({ ...board, rows: printedRows(board) })) });
      else print(boards.map(describe).join("\n\n"));
    });
}
