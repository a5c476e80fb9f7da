import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findClaims } from "../../lib/claims/find.ts";
import { extractText } from "../../lib/text/text.ts";
import { pageOfFile } from "../../lib/workspace/refs.ts";
import { ELO_AUDIT, type Result, scratchFolder, seconds, tenfold, timeCommand, timeWork } from "../harness.ts";

const BATCHES = join(import.meta.dirname, "../../test/fixtures/claims");

/** Nearly every sentence holds a figure, which is far denser than a real post. No two paragraphs are the same. */
function post(words: number): string {
  const sentences = readdirSync(BATCHES)
    .flatMap((file) => readFileSync(join(BATCHES, file), "utf8").split("\n").slice(1, -1))
    .map((line) => line.split(" => ")[0]!);
  const paragraphs: string[] = [];
  for (let count = 0; count < words; count += paragraphs.at(-1)!.split(" ").length) {
    const index = paragraphs.length;
    paragraphs.push(`On day ${index}: ${sentences[(index * 7) % sentences.length]}`);
  }
  return paragraphs.join("\n\n");
}

export default async function* (): AsyncGenerator<Result> {
  const folder = scratchFolder();
  const time = async (words: number): Promise<{ command: number; library: number }> => {
    const file = join(folder, `${words}.md`);
    writeFileSync(file, post(words));
    const text = await extractText(pageOfFile(file));
    return {
      command: await timeCommand([...ELO_AUDIT, "claims", file, "--json"]),
      library: await timeWork(() => findClaims(text)),
    };
  };
  const [usual, large] = [await time(2000), await time(20_000)];
  yield { work: "Find the claims in 2,000 words", ours: seconds(usual.command) };
  yield { work: "The same through findClaims, warm", ours: seconds(usual.library) };
  yield tenfold("Find the claims in 20,000 words", usual.command, large.command);
}
