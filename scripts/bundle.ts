import { readFileSync, rmSync } from "node:fs";
import { type BuildOptions, build, type Metafile, type Plugin } from "esbuild";
import manifest from "../package.json" with { type: "json" };
import { prepareChunk, writeEntry } from "./chunks.ts";

/** Compiles the built-in charts' spec now, so that a run loads neither vega-lite nor Vega's parser. */
const precompileCharts: Plugin = {
  name: "precompile-charts",
  setup(bundler) {
    bundler.onLoad({ filter: /plot-dataflow\.ts$/ }, async () => {
      const { default: dataflow } = await import("../lib/report/charts/plot-dataflow.ts");
      return { contents: JSON.stringify(dataflow), loader: "json" };
    });
  },
};

/** Half a megabyte of East Asian encodings, which iconv-lite then loads only for a page that uses one. */
const copyEncodingTables: Plugin = {
  name: "copy-encoding-tables",
  setup(bundler) {
    bundler.onLoad({ filter: /iconv-lite.encodings.tables.*\.json$/ }, ({ path }) => ({
      contents: readFileSync(path),
      loader: "copy",
    }));
  },
};

const trimCommand: Plugin = {
  name: "trim-command",
  setup(bundler) {
    // A chunk is a plain function, in which nothing can be awaited.
    bundler.onLoad({ filter: /lib.cli.main\.ts$/ }, ({ path }) => {
      const [, imports, rest] = /^#!.*\s+([\s\S]*\bfrom "[^"]+";\r?\n)([\s\S]*)/.exec(readFileSync(path, "utf8"))!;
      return { contents: `${imports}(async () => {${rest}})();`, loader: "ts" };
    });
    // Commander loads child_process, and the network with it, for subcommands in other programs. We have none.
    bundler.onLoad({ filter: /commander.lib.command\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace("require('node:child_process')", "null"),
    }));
  },
};

const OPTIONS = {
  outdir: "dist",
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node20.18",
  mainFields: ["module", "main"],
  // Shorter code parses sooner. For readable stacks and profiles, build with ELO_AUDIT_DEBUG=1.
  minify: !process.env.ELO_AUDIT_DEBUG,
  // valibot is a dependency only because our type declarations name it.
  external: Object.keys(manifest.dependencies).filter((name) => name !== "valibot"),
  alias: {
    // The entry without `fromURL`, which would bring an HTTP client.
    cheerio: "./node_modules/cheerio/dist/browser/index.js",
    "cheerio/slim": "./node_modules/cheerio/dist/browser/slim.js",
    // These builds cannot read files, or measure text with a canvas and fonts that only some machines have.
    "vega-canvas": "./node_modules/vega-canvas/build/vega-canvas.browser.js",
    "vega-loader": "./node_modules/vega-loader/build/vega-loader.browser.js",
  },
  metafile: true,
  logLevel: "warning",
} satisfies BuildOptions;

/** The style sheet and scripts that go inside every page. */
const FOR_READERS = {
  outdir: "dist/browser",
  bundle: true,
  minify: true,
  format: "iife",
  target: "es2022",
  logLevel: "warning",
} satisfies BuildOptions;

/** Bundles the command and the library. Start-up is most of a run, so each dynamic import becomes its own chunk. */
export async function bundle(): Promise<Metafile> {
  rmSync("dist", { recursive: true, force: true });
  const [main, customChart] = await Promise.all([
    build({
      ...OPTIONS,
      entryPoints: { command: "lib/cli/main.ts", library: "lib/index.ts" },
      splitting: true,
      plugins: [precompileCharts, copyEncodingTables, trimCommand],
    }),
    // Apart, so that the parts of Vega that only an author's chart needs stay out of the shared chunks.
    build({
      ...OPTIONS,
      entryPoints: { "custom-chart": "lib/report/charts/custom-process.ts" },
      // Bundled CommonJS libraries load Node's own modules with require.
      banner: {
        js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
      },
    }),
    build({ ...FOR_READERS, entryPoints: ["lib/report/browser/*"] }),
  ]);
  const chunks = Object.keys(main.metafile.outputs).filter((file) => file.endsWith(".js"));
  await Promise.all(chunks.map((file) => prepareChunk(file, OPTIONS.minify)));
  const { exports } = main.metafile.outputs["dist/library.js"]!;
  await writeEntry("dist/index.js", `export const { ${exports} } = load("./library.js");`);
  await writeEntry("dist/cli.js", 'tuneEngine(process.argv[2]); load("./command.js");', "#!/usr/bin/env node");
  return {
    inputs: { ...main.metafile.inputs, ...customChart.metafile.inputs },
    outputs: { ...main.metafile.outputs, ...customChart.metafile.outputs },
  };
}
