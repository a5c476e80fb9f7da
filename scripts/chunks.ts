import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { build, transform } from "esbuild";
import { BYTECODE } from "./load.ts";

/** The clause that ends a chunk, before any licences. */
const EXPORTS = /\bexport ?\{([^{}]*)\};(?=\s*(?:\/\*![\s\S]*)?$)/;

/** esbuild's own CommonJS exports go through two getters, which a hot loop would feel. */
function asGetters(_clause: string, list: string): string {
  const getters = [...list.matchAll(/([\w$]+)(?: as ([\w$]+))?/g)].map(
    ([, local, name = local]) => `${name}: { enumerable: true, get: () => ${local} },`,
  );
  return `Object.defineProperties(exports, { ${getters.join("")} __esModule: { value: true } });`;
}

/** Compiles every function, and not only those that run at once. V8 accepts the result only under its usual flags. */
function bytecodeOf(code: string, filename: string): Buffer {
  setFlagsFromString("--no-lazy");
  const script = new Script(code, { filename });
  setFlagsFromString("--lazy");
  return script.createCachedData();
}

/** Rewrites an ES module in `dist` as the function that `load` calls, and stores its bytecode. */
export async function prepareChunk(file: string, minify: boolean): Promise<void> {
  const { code } = await transform(readFileSync(file, "utf8").replace(EXPORTS, asGetters), {
    format: "cjs",
    minify,
    logLevel: "error",
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "importMetaUrl" },
  });
  const chunk = `(function (exports, require, importMetaUrl) {"use strict";${code}})`;
  writeFileSync(file, chunk);
  mkdirSync(`dist/${BYTECODE}`, { recursive: true });
  writeFileSync(`dist/${BYTECODE}/${basename(file)}.bin`, bytecodeOf(chunk, file));
}

/** An ES module that runs `code` with `load` and `tuneEngine` in scope. */
export async function writeEntry(outfile: string, code: string, firstLine = ""): Promise<void> {
  const stdin = { contents: `import { load, tuneEngine } from "./load.ts"; ${code}`, resolveDir: import.meta.dirname };
  await build({ stdin, outfile, bundle: true, format: "esm", platform: "node", banner: { js: firstLine } });
}
