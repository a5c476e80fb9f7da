// Bundled into dist/cli.js and dist/index.js. Node 20 keeps no compiled code for ES modules, and loads each slowly, so
// the chunks are plain functions, which start from the bytecode that the build left beside them.
import { createRequire } from "node:module";

const requireModule = createRequire(import.meta.url);
// Importing a built-in module would load all that it can offer.
const { existsSync, readFileSync }: typeof import("node:fs") = requireModule("node:fs");
const { Script }: typeof import("node:vm") = requireModule("node:vm");

/** Another version of Node finds nothing here, and compiles the chunks itself. */
export const BYTECODE: string = `bytecode/${process.arch}-${process.versions.v8}`;

/** These run a great many functions a little each, and are over before optimising them all would pay. */
const BROAD_COMMANDS = ["build", "check", "claims", "demo", "new", "publish", "run", "verify"];

const USUAL_FLAGS = [
  "--interrupt-budget=67584",
  "--max-inlined-bytecode-size-cumulative=920",
  "--regexp-tier-up-ticks=1",
  "--incremental-marking-task",
  "--semi-space-growth-factor=2",
].join(" ");

/** V8 takes stored bytecode, Node's own included, only under its usual flags. */
let underUsualFlags = <Result>(work: () => Result): Result => work();

/** Sets Node 20's V8 for a short run. Later versions have other flags. */
export function tuneEngine(command = ""): void {
  if (!process.versions.v8.startsWith("11.3.")) return;
  const { setFlagsFromString }: typeof import("node:v8") = requireModule("node:v8");
  // Node loads the code for these when they are first used.
  void [process.stdout, process.stderr];
  const tuned = [
    `--interrupt-budget=${BROAD_COMMANDS.includes(command) ? 1_000_000 : 200_000}`,
    // Less inlining has optimised code ready sooner. Only a fit's loops run long enough to repay more.
    `--max-inlined-bytecode-size-cumulative=${command === "fit" ? 920 : 200}`,
    // A pattern is compiled once, and not twice.
    "--regexp-tier-up-ticks=0",
    // No idle moment starts a collection that the exit must then wait for.
    "--no-incremental-marking-task",
    // A fit keeps nothing of the votes that stream past, so more room for them would only cost memory.
    `--semi-space-growth-factor=${command === "fit" ? 1 : 2}`,
  ].join(" ");
  underUsualFlags = (work) => {
    setFlagsFromString(USUAL_FLAGS);
    try {
      return work();
    } finally {
      setFlagsFromString(tuned);
    }
  };
}

const loaded = new Map<string, object>();

/** The exports of a chunk, or of any other module. */
export function load(name: string): object {
  if (!/^\.\/.*\.js$/.test(name)) return underUsualFlags(() => requireModule(name));
  if (!loaded.has(name)) {
    const [filename, bytecode] = [
      `${import.meta.dirname}/${name.slice(2)}`,
      `${import.meta.dirname}/${BYTECODE}/${name}.bin`,
    ];
    const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
    const exports = {};
    const script = underUsualFlags(() => new Script(readFileSync(filename, "utf8"), { filename, cachedData }));
    script.runInThisContext()(exports, load, import.meta.url);
    loaded.set(name, exports);
  }
  return loaded.get(name)!;
}
