import { type Command, Option } from "commander";
import { dayOf } from "../../base/days.ts";
import { EloAuditError } from "../../base/errors.ts";
import { parseDay } from "../../base/moments.ts";
import { readArchive } from "../../capture/archive.ts";
import { type Outcome, readAddresses } from "../../capture/read.ts";
import { loadProfiles } from "../../profiles/load.ts";
import { normalAddress } from "../../snapshots/address.ts";
import { Store } from "../../snapshots/store.ts";
import { challengeIn } from "../../text/challenge.ts";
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
  const options = { store, allowPrivate, onProgress: showProgress };
  if (at === undefined)
    return (await readAddresses([{ url, render }], { ...options, profiles: loadProfiles(store.workspace) }))[0]!;
  const reading = await readArchive(url, at, options);
  const [asked, got] = [parseDay(at, "--at"), dayOf(reading.observed)];
  if (got !== asked) warn(`The archive's nearest copy is of ${got}, not ${asked}. It is stored under its own date.`);
  return { url, reading, failure: null };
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
    .option("--at <date>", "take the Wayback Machine's copy nearest to this day or time")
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
