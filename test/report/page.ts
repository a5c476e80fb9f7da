import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { block, GAIN, LAUNCH_BOARD, LEAD, lumenFolder } from "../support/lumen.ts";

const BODY = `It leads by \`= ahead\`, a score of \`= round(score(ahead), 3)\`, or \`= percent(score(ahead))\`.

${LEAD}${GAIN}
## Meaning

After nine games A is on \`= eloSequence(1000, 1000, [1, 0, 1, 1, 0, 0, 1, 0, 1], 32).a\`, or else on
\`= eloSequence(1000, 1000, [0, 0, 1, 1, 0, 0, 1, 0, 1], 32).a\`. Halcyon XL has \`= row(images, "Halcyon XL").votes\` votes.

${block("calc quiet", 'ahead = row(on(images, "2026-03-16"), 1).rating - row(on(images, "2026-03-16"), "Lumen 2").rating')}
${block("calculator", "a: 1050", "b: 1000", "tieRate: 0.1")}
${block("table", "board: images")}
${block("diff", "source: images")}`;

/** The address of a report with every kind of thing that a reader can act on. */
export async function reportAddress() {
  const lumen = lumenFolder(BODY);
  lumen.store("images", "2026-03-30", LAUNCH_BOARD.replace("1142", "1124.3").replace("987,±9", "687,±1"));
  return pathToFileURL(join(lumen.path, (await lumen.build()).html)).href;
}
