import type { Command } from "commander";
import { present, unique } from "../../base/collections.ts";
import { EloAuditError } from "../../base/errors.ts";
import { counted, listOf } from "../../base/format.ts";
import { type Verification, verify } from "../../publish/verify.ts";
import { examples, print, printJson, showProgress } from "../output.ts";

function proved({ editions, readings }: Verification): string {
  const extracted = editions.filter((edition) => edition.extracted).length;
  const others = editions.flatMap(({ builtBy }) => builtBy ?? []);
  return present([
    readings > 0 && `Proved: ${counted(readings, "reading")} and their bodies match their hashes.`,
    editions.length > 0 &&
      `Proved: the arithmetic and verdicts of ${counted(editions.length, "edition")} follow from the recorded figures and quotes.`,
    extracted > 0 &&
      `Proved: for ${counted(extracted, "edition")}, those figures and quotes are what the saved pages say.`,
    extracted < editions.length &&
      `Not checked: for ${counted(editions.length - extracted, "edition")}, that the figures and quotes were read rightly from the pages, which are not here. A publisher adds them with --with-snapshots.`,
    others.length > 0 &&
      `Not checked: the wording, style, scripts and drawing of ${counted(others.length, "edition")}, which another build wrote (version ${listOf(unique(others))}). Each verdict and figure in that text is one that the evidence gives, but only that build can show that it stands in the right sentence.`,
    "Never proved: that a saved page is what the site served. A publisher could forge one, so compare with an independent archive.",
  ]).join("\n");
}

export function define(command: Command): void {
  command
    .argument("[folder]", "a published site, one edition's folder, or a workspace", ".")
    .option("--json", "print the result as JSON")
    .addHelpText("after", examples("verify", "verify site"))
    .action(async (folder: string, { json }: { json?: boolean }) => {
      const result = await verify(folder, { onProgress: showProgress });
      const { differences } = result;
      if (json) printJson(result);
      const failure = [...differences, `Not verified: ${counted(differences.length, "difference")}.`];
      if (differences.length > 0) throw new EloAuditError(failure.join("\n"));
      if (!json) print(proved(result));
    });
}
