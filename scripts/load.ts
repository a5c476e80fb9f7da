// Bundled into dist/cli.js and dist/index.js. Node 20 keeps no compiled code for ES modules, and loads each slowly, so
// the chunks are plain functions, which start from the bytecode that the build left beside them.
import { createRequire } from "node:module";

const requireModule = createRequire(import.meta.url);
// Importing a built-in module would load all that it can offer.
const { existsSync, readFileSync }: typeof import("node:fs") = requireModule("node:fs");
const { Script }: typeof import("node:vm") = requireModule("node:vm");

/** Another version of Node finds nothing here, and compiles the chunks itself. */
export const BYTECODE: string = `bytecode/${process.arch}-${process.versions.v8}`;

const loaded = new Map<string, object>();

/** The exports of a chunk, or of any other module. */
export function load(name: string): object {
  if (!/^\.\/.*\.js$/.test(name)) return requireModule(name);
  if (!loaded.has(name)) {
    const [filename, bytecode] = [
      `${import.meta.dirname}/${name.slice(2)}`,
      `${import.meta.dirname}/${BYTECODE}/${name}.bin`,
    ];
    const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
    const exports = {};
    new Script(readFileSync(filename, "utf8"), { filename, cachedData }).runInThisContext()(
      exports,
      load,
      import.meta.url,
    );
    loaded.set(name, exports);
  }
  return loaded.get(name)!;
}
