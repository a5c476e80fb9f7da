import type { Command } from "commander";
import { addAlias } from "../../workspace/alias.ts";
import { examples, print, printJson } from "../output.ts";

export function define(command: Command): void {
  command
    .argument("<board>", "a board's address, which has a reading")
    .argument("<spelling>", "what posts call the model, or the row's former name")
    .argument("<row>", "the row's name, exactly as the board spells it now")
    .option("--json", "print JSON")
    .addHelpText("after", examples('alias https://boards.example/text "night owl" lumen-3-preview'))
    .action(async (board: string, spelling: string, row: string, { json }: { json?: boolean }) => {
      const alias = await addAlias(board, spelling, row);
      if (json) printJson(alias);
      else print(`Recorded in ${alias.file}: on ${alias.url}, "${alias.spelling}" is ${alias.row}.`);
    });
}
