import { type Command, Option } from "commander";
import { present } from "../../base/collections.ts";
import { dayOf } from "../../base/days.ts";
import { EloAuditError } from "../../base/errors.ts";
import { counted } from "../../base/format.ts";
import { type ImportOptions, importFiles } from "../../capture/import-file.ts";
import { importGit } from "../../capture/import-git.ts";
import { datedAhead, type Reading } from "../../snapshots/reading.ts";
import { Store } from "../../snapshots/store.ts";
import { describeReading } from "../describe-reading.ts";
import { examples, print, printJson, showProgress, warn } from "../output.ts";

type Options = ImportOptions & { git?: boolean; json?: boolean };

function summary(readings: readonly Reading[], noun: string, added: number): string {
  const days = readings.map(({ observed }) => dayOf(observed)).sort();
  return `${readings[0]!.url}\n  ${counted(readings.length, noun)} from ${days[0]} to ${days.at(-1)}, ${added} new`;
}

async function storeCopies(store: Store, files: string[], { json, ...options }: Options): Promise<void> {
  const imported = await importFiles(store, files, { ...options, onProgress: showProgress });
  const { readings, added, replaced, empty, repeated } = imported;
  if (files.length === 1 && added === 0) warn("This copy was already stored for that time, so nothing was added.");
  const lines = [
    files.length === 1 ? describeReading(readings[0]!) : summary(readings, "reading", added),
    replaced > 0 && `${counted(replaced, "earlier import")} for the same time replaced`,
    repeated.length > 0 && `${counted(repeated.length, "file")} the same as the one before`,
    empty.length > 0 && `${counted(empty.length, "empty file")} left out`,
  ];
  if (json) printJson(imported);
  else print(present(lines).join("\n  "));
}

async function storeVersions(store: Store, [file, ...others]: string[], { url, note, json }: Options): Promise<void> {
  if (others.length > 0) throw new EloAuditError("With --git, name one file.", 2);
  const before = new Set(store.ids(url));
  const { readings, skipped } = await importGit(store, file!, { url, note, onProgress: showProgress });
  for (const reason of skipped) warn(`Left out: ${reason}.`);
  if (readings.length === 0) throw new EloAuditError(`No version of ${file} could be stored.`);
  if (json) printJson({ readings, skipped });
  else print(summary(readings, "version", readings.filter(({ id }) => !before.has(id)).length));
}

async function importAll(files: string[], options: Options): Promise<void> {
  const store = new Store(process.cwd());
  await (options.git ? storeVersions : storeCopies)(store, files, options);
  for (const id of datedAhead(store.idsOfAnyTime(options.url)))
    warn(`The reading ${id} is dated in the future, so it is not used. Check this computer's clock.`);
}

export function define(command: Command): void {
  command
    .argument("<files...>", "saved pages, exports or typed figures of one address")
    .requiredOption("--url <url>", "the address that the file is a copy of")
    .option("--at <time>", "when it was seen, in UTC by default; else the fetch time in each file, or its path's date")
    .option("--transcribed", "the figures were typed, so the board counts as partial")
    .addOption(new Option("--git", "store every committed version of the file").conflicts(["at", "transcribed"]))
    .option("--note <text>", "where the copy or the figures came from; reports print it")
    .option("--json", "print the readings' records")
    .addHelpText(
      "after",
      examples(
        "import saved.html --url https://boards.example/text --at 2026-10-15T09:30:00Z",
        "import data/*/text.json --url https://boards.example/text",
        'import rows.csv --url https://boards.example/text --at 2026-10-15 --transcribed --note "launch video"',
        "import ../scraper/data/text.json --url https://boards.example/text --git",
      ),
    )
    .action(importAll);
}
