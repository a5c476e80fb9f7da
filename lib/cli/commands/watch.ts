import type { Command } from "commander";
import { eventLines, type WatchOptions, watch } from "../../workspace/watch.ts";
import { clearProgress, examples, print, printJson, showProgress, warn } from "../output.ts";

async function run(options: WatchOptions & { json?: boolean }): Promise<void> {
  const result = await watch({ ...options, onProgress: showProgress });
  const { events, warnings, errors } = result;
  clearProgress();
  if (options.json) printJson(result);
  else if (events.length > 0) print(eventLines(events).join("\n"));
  for (const message of [...warnings, ...errors]) warn(message);
  process.exitCode = errors.length > 0 ? 1 : events.length > 0 ? 3 : 0;
}

export function define(command: Command): void {
  command
    .option("--stored", "take no reading: look at those that run, snapshot or import stored since the last watch")
    .option("--allow-private", "let requests go to private, loopback and link-local addresses")
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      `
watch.yaml:
  boards:
    - url: https://boards.example/text
      rows: [Lumen 3]    # optional: beyond the top ten, follow these
  notify: CHAT_WEBHOOK   # optional: an address, or an environment variable that holds one

It is silent until something happens. Then it prints the events, once, and exits with 3.
${examples("watch", "watch --stored --json")}`,
    )
    .action(run);
}
