import type { Command } from "commander";
import { buildAudits } from "../../workspace/build.ts";
import { printBuild } from "../build-summary.ts";
import { examples, showProgress } from "../output.ts";

export function define(command: Command): void {
  command
    .argument("[audit...]", "names in audits/ (default: all)")
    .option("--as-of <date>", "ignore readings after that UTC day")
    .option("--check", "exit with 3 if a verdict or quote changed since the last edition")
    .option("--json", "print the results as JSON")
    .addHelpText("after", examples("build", "build launch --as-of 2026-10-15", "build launch --json"))
    .action(async (audits: string[], options: { asOf?: string; check?: boolean; json?: boolean }) => {
      printBuild(await buildAudits({ audits, asOf: options.asOf, onProgress: showProgress }), options);
    });
}
