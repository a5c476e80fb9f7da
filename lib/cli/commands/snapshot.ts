import { type Command, Option } from "commander";
import { type Day, dayOf } from "../../base/days.ts";
import { EloAuditError } from "../../base/errors.ts";
import type { NetworkOptions } from "../../capture/options.ts";
import { parsePastMoment } from "../../capture/part.ts";
import { type Outcome, readAddresses } from "../../capture/read.ts";
import { loadProfiles } from "../../profiles/load.ts";
import { publishedFor } from "../../profiles/match.ts";
import { normalAddress } from "../../snapshots/address.ts";
import type { Reading } from "../../snapshots/reading.ts";
import { Store } from "../../snapshots/store.ts";
import { challengeIn } from "../../text/challenge.ts";
import { readArchive } from "../../workspace/archive.ts";
import { pageOfReading, parseRef } from "../../workspace/refs.ts";
import { describeReading } from "../describe-reading.ts";
import { examples, print, printJson, showProgress, warn } from "../output.ts";

interface Options {
  at?: string;
  render?: boolean;
  allowPrivate?: boolean;
  json?: boolean;
}

async function takeReading(store: Store, url: string, { at, render, allowPrivate }: Options): Promise<Outcome> {
  const options = { store, profiles: loadProfiles(store.workspace), allowPrivate, onProgress: showProgress };
  if (at === undefined) return (await readAddresses([{ url, render }], options))[0]!;
  const asked = dayOf(parsePastMoment(at));
  const reading = publishedFor(options.profiles, url).history
    ? await readForDay(url, asked, options)
    : await readArchive(url, at, options);
  const got = dayOf(reading.observed);
  if (got !== asked) warn(`The nearest copy is of ${got}, not ${asked}. It is stored under its own date.`);
  return { url: reading.url, reading, failure: null };
}

async function readForDay(url: string, day: Day, options: NetworkOptions): Promise<Reading> {
  const { readBoardForDay } = await import("../../workspace/board-on-day.ts");
  const { Workspace } = await import("../../workspace/workspace.ts");
  const { reading, timely, tried } = await readBoardForDay(new Workspace(), url, day, options);
  if (!timely) warn(tried.join("\n"));
  return reading;
}

async function snapshot(address: string, options: Options): Promise<void> {
  const store = new Store(process.cwd());
  const ref = parseRef(address);
  const at = options.at ?? ("url" in ref ? ref.day : null) ?? undefined;
  const outcome = await takeReading(store, "url" in ref ? ref.url : normalAddress(address), { ...options, at });
  const { url, reading } = outcome;
  const failure = outcome.failure ?? challengeIn(pageOfReading(store, reading!));
  if (options.json) printJson({ url, reading, failure });
  if (failure) throw new EloAuditError(`${url}: ${failure}`);
  if (!options.json) print(describeReading(reading!));
}

export function define(command: Command): void {
  command
    .argument("<url>", "an http or https address; URL@DAY is short for --at")
    .option("--at <date>", "take a past copy, from the site's published history or the Wayback Machine")
    .addOption(new Option("--render", "run the page's scripts in Chromium, and keep a screenshot").conflicts("at"))
    .option("--allow-private", "allow private, loopback and link-local addresses")
    .option("--json", "print the reading's record")
    .addHelpText(
      "after",
      examples(
        "snapshot https://boards.example/text",
        "snapshot https://boards.example/text --at 2026-10-15",
        "snapshot https://boards.example/filled-by-script --render",
      ),
    )
    .action(snapshot);
}
