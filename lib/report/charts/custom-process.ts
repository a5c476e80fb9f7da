// The program that custom.ts runs: a vega-lite spec on stdin, SVG on stdout.
import { json } from "node:stream/consumers";
import type { Loader, LoggerInterface } from "vega";
import type { TopLevelSpec } from "vega-lite";
import { messageOf } from "../../base/errors.ts";
import { SPEC_FAULT } from "./custom.ts";
import { CONFIG, WIDTH } from "./theme.ts";

function stop(cause: string): never {
  process.stderr.write(cause);
  process.exit(SPEC_FAULT);
}

Math.random = (): never => stop("it draws random numbers, so it would differ from one build to the next.");
Date.now = (): never => stop("it reads the clock, so it would differ from one build to the next.");

// Only now, since Vega keeps its own references to those two.
const { logger, parse, View, Warn } = await import("vega");
const { expressionInterpreter } = await import("vega-interpreter");
const { compile } = await import("vega-lite");

const refuse = (): never => stop("it loads or links to something outside the audit.");
const loader: Loader = { load: refuse, sanitize: refuse, http: refuse, file: refuse };

/** Vega logs its errors and draws on, which would leave a wrong picture in a report. */
const strictLogger: LoggerInterface = logger(Warn, undefined, (_method, level, [cause]) => {
  if (level === "ERROR") stop(messageOf(cause));
});

try {
  const spec = (await json(process.stdin)) as TopLevelSpec;
  const size =
    "mark" in spec || "layer" in spec
      ? { width: WIDTH, height: 250, autosize: { type: "fit-x", contains: "padding" } }
      : {};
  const compiled = compile({ padding: 8, ...size, ...spec } as TopLevelSpec, { config: CONFIG, logger: strictLogger });
  const options = { renderer: "none", expr: expressionInterpreter, loader, logger: strictLogger } as const;
  const svg = await new View(parse(compiled.spec, undefined, { ast: true }), options).toSVG();
  // A paint such as url(https://…) passes no loader.
  if (/<[^>]*(?:url\((?!#)|\\| style="[^"]*\()/i.test(svg)) refuse();
  process.stdout.write(svg, () => process.exit());
} catch (error) {
  stop(messageOf(error).slice(0, 300));
}
