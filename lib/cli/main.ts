#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { codeOf, EloAuditError, explained, messageOf, nameOptionsAsFlags } from "../base/errors.ts";
import { VERSION } from "../base/package.ts";
import { examples, warn } from "./output.ts";

const COMMANDS: Record<string, string> = {
  demo: "Run the whole job against a fictional site on loopback",
  check: "Judge the rating claims in a sentence, a file or a post",
  new: "Snapshot a post and its boards, find the claims, and draft an audit",
  run: "Read the sources again, then build the reports",
  build: "Build the reports from snapshots alone, with no network",
  preview: "Serve the reports on loopback and reload on save",
  snapshot: "Take one reading of an address",
  import: "Store a saved page or export as a reading",
  extract: "Print the boards in a page",
  claims: "Print the rating claims in a text",
  diff: "Compare two readings of a board or a post",
  history: "List a source's readings, or rows' ratings over time",
  story: "Tell who led a board when, and what came and went",
  watch: "Read the boards in watch.yaml, and say what has happened",
  lookup: "Find one model on every stored board",
  alias: "Record that a spelling, or a former name, is a row of a board",
  fit: "Fit Bradley-Terry ratings to raw votes",
  calc: "Work out an expression and show its arithmetic",
  publish: "Write the reports as a static site",
  verify: "Recheck a published site, or the workspace",
};

const program = new Command("elo-audit")
  .description("Check rating claims against dated snapshots, and report them with their arithmetic.")
  .version(VERSION)
  .exitOverride()
  .showHelpAfterError("Add --help for usage and examples.")
  .addHelpText(
    "after",
    examples("demo", "new https://vendor.example/launch --board https://boards.example/text", 'calc "score(91)"'),
  );

function describe(error: unknown): string {
  if (error instanceof EloAuditError) return error.message;
  if (process.env.ELO_AUDIT_DEBUG && error instanceof Error) return error.stack ?? error.message;
  return `Unexpected fault: ${messageOf(error)}. Set ELO_AUDIT_DEBUG=1 for the details to put in a bug report.`;
}

function fail(error: unknown): void {
  warn(describe(explained(error)));
  process.exitCode = error instanceof EloAuditError ? error.exitCode : 1;
}

nameOptionsAsFlags();
// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error) => (codeOf(error) === "EPIPE" ? process.exit() : fail(error)));

try {
  const wanted = process.argv.slice(2).find((word) => Object.hasOwn(COMMANDS, word));
  for (const [name, summary] of Object.entries(COMMANDS)) {
    const command = program.command(name).description(summary);
    // Only the command in use is loaded.
    if (name === wanted) (await import(`./commands/${name}.ts`)).define(command);
  }
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else fail(error);
}
