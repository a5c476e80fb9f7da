import type { Command } from "commander";
import { EloAuditError } from "../../base/errors.ts";
import { FUNCTION_GROUPS } from "../../notebook/functions/index.ts";
import { calculate } from "../../workspace/calculate.ts";
import { examples, print, printJson } from "../output.ts";

function functionList(): string {
  const groups = Object.entries(FUNCTION_GROUPS).map(([title, functions]) => {
    const entries = functions.map((each) => `  ${each.signature}\n      ${each.summary.replaceAll("`", "")}`);
    return [title, ...entries].join("\n");
  });
  return groups.join("\n\n");
}

export function define(command: Command): void {
  command
    .argument("[expression...]", "an expression in quotes; several are the lines of a calc block")
    .option("--audit <name>", "use that audit's sources and names")
    .option("--list", "list the functions")
    .option("--json", "print the result as JSON")
    .addHelpText(
      "after",
      examples(
        'calc "score(91)"',
        'calc "lead = 1486 - 1449" "percent(score(lead), 1)"',
        "calc 'row(arena, 1)' --audit launch",
      ),
    )
    .action(async (lines: string[], { audit, list, json }: { audit?: string; list?: boolean; json?: boolean }) => {
      if (list) return print(functionList());
      if (lines.length === 0)
        throw new EloAuditError('Give an expression: elo-audit calc "score(91)". --list shows the functions.', 2);
      const result = await calculate(lines.join("\n"), { audit });
      if (json) printJson(result);
      else print([...result.working, ...(result.working.length > 0 ? [""] : []), result.shown].join("\n"));
    });
}
