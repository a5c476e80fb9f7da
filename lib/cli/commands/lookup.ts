import type { Command } from "commander";
import { groupBy } from "../../base/collections.ts";
import { grouped } from "../../base/format.ts";
import { describeSettings, withInterval } from "../../notebook/display.ts";
import { describeRange } from "../../ratings/rank-range.ts";
import { decimalsFor } from "../../report/charts/layout.ts";
import { type Lookup, lookup, type RowOnBoard } from "../../workspace/lookup.ts";
import { examples, type Field, filledTable, print, printJson, showProgress, warn } from "../output.ts";

const FIELDS: Field<RowOnBoard>[] = [
  { title: "Row", cell: ({ name, loose }) => (loose ? `${name} (?)` : name) },
  { title: "Board", cell: ({ board }) => board },
  { title: "Setting", cell: (place) => describeSettings(place).join(", ") },
  { title: "Rank", align: "right", cell: ({ rank, rows }) => (rank === null ? "" : `${rank} of ${grouped(rows)}`) },
  { title: "Range", align: "right", cell: ({ rankRange }) => (rankRange ? describeRange(rankRange) : "") },
  {
    title: "Rating",
    align: "right",
    cell: ({ rating, low, high }) =>
      rating === null ? "" : withInterval({ rating, low, high }, decimalsFor([rating])),
  },
  { title: "Votes", align: "right", cell: ({ votes }) => (votes === null ? "" : grouped(votes)) },
  { title: "Date", cell: ({ date }) => date },
];

function describe({ places, notes }: Lookup, name: string): string {
  const pages = [...groupBy(places, ({ url }) => url)].map(([url, own]) => {
    const table = filledTable(FIELDS, [...groupBy(own, (place) => place.name).values()].flat());
    return [url, table, ...notes.flatMap((note) => (note.url === url ? note.sentence : []))].join("\n");
  });
  const doubt = places.some(({ loose }) => loose) ? [`(?) "${name}" may mean this row, or another model.`] : [];
  return [...pages, ...doubt].join("\n\n");
}

export function define(command: Command): void {
  command
    .argument("<name...>", "a model's name, as a board or a post spells it")
    .option("--json", "print JSON")
    .addHelpText("after", examples('lookup "Lumen 3"', "lookup lumen-3-pro --json"))
    .action(async (words: string[], { json }: { json?: boolean }) => {
      const name = words.join(" ");
      const found = await lookup(name, { onSkip: warn, onProgress: showProgress });
      if (json) printJson(found);
      else print(describe(found, name));
    });
}
