import type { Command } from "commander";
import { runAudits } from "../../workspace/run.ts";
import { printBuild } from "../build-summary.ts";
import { examples, showProgress } from "../output.ts";

export function define(command: Command): void {
  command
    .argument("[audit...]", "names in audits/ (default: all)")
    .option("--allow-private", "let requests go to private, loopback and link-local addresses")
    .option("--check", "exit with 3 if the new readings changed a verdict or a quote")
    .option("--json", "print the results as JSON")
    .addHelpText("after", examples("run", "run launch --json", "run --check"))
    .action(async (audits: string[], options: { allowPrivate?: boolean; check?: boolean; json?: boolean }) => {
      const result = await runAudits({ audits, allowPrivate: options.allowPrivate, onProgress: showProgress });
      printBuild(result, { ...options, reread: true });
    });
}
