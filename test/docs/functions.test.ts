import { expect, test } from "vitest";
import { FUNCTION_GROUPS } from "../../lib/notebook/functions/index.ts";
import { calculate } from "../../lib/workspace/calculate.ts";
import { lumenFolder } from "../support/lumen.ts";

const INTRODUCTION = `# Functions

These can be called in [an audit](audits.md) and with \`elo-audit calc\`, which also prints their working. Take a part of a
result with a dot: \`eloUpdate(1050, 1000, 1, 32).a\`. The examples use the fictional sources \`launch\`, \`images\` and
\`votes\` of the audit format's page.

<!-- Written from lib/notebook/functions by test/docs/functions.test.ts. To update it: npx vitest run test/docs -u -->
`;

test("docs/functions.md lists every function, with its example's real result", async () => {
  const { path: workspace } = lumenFolder();
  const parts = [INTRODUCTION];
  for (const [title, functions] of Object.entries(FUNCTION_GROUPS)) {
    parts.push(`## ${title}\n`);
    for (const each of functions) {
      const { shown } = await calculate(each.example, { workspace, audit: "lumen" });
      parts.push(`**\`${each.signature}\`** ${each.summary}\n\n\`\`\`text\n${each.example}\n→ ${shown}\n\`\`\`\n`);
    }
  }
  await expect(parts.join("\n")).toMatchFileSnapshot("../../docs/functions.md");
});
