import * as v from "valibot";
import { EloAuditError } from "../../base/errors.ts";
import type { Step, Worked } from "../../ratings/working.ts";
import { combine, fromPlain, need, toPlain, type Value } from "../values.ts";

interface Documented {
  summary: string;
  /** An expression that calls it. The docs show its result, and a test runs it. */
  example: string;
}

interface Definition extends Documented {
  /** Adds its working, if it has any, to `steps`. */
  call(args: Value[], steps: Step[]): Value | Promise<Value>;
}

/** A function that an audit, or `calc`, may call. docs/functions.md is written from these. */
export interface AuditFunction extends Definition {
  /** A lookup reads a source. A display function only chooses how its first argument is printed. */
  role: "lookup" | "display" | "arithmetic";
  /** As the docs give it: `score(gap, scale = 400)`, `tooClose(row, top?)`, `min(numbers…)`. */
  signature: string;
  name: string;
  /** `fallback` is what an optional parameter is when it is left out, if that is one fixed number. */
  parameters: { name: string; optional: boolean; fallback: number | undefined }[];
}

function readSignature(signature: string): Pick<AuditFunction, "name" | "parameters"> {
  const [name, list] = signature.split(/[()]/);
  const parameters = list!.split(", ").map((written) => {
    const [name, fallback] = written.split(/ = |[?…]/);
    return { name: name!, optional: /[=?]/.test(written), fallback: fallback ? Number(fallback) : undefined };
  });
  return { name: name!, parameters };
}

export function define(role: AuditFunction["role"], signature: string, definition: Definition): AuditFunction {
  return { role, signature, ...readSignature(signature), ...definition };
}

export const number = v.number("must be a number");

interface Mathematics<Args extends unknown[]> extends Documented {
  /** Each parameter's form, unless all are numbers. Lists arrive as arrays; records and rows as objects. */
  takes?: { [Index in keyof Args]: v.GenericSchema<unknown, Args[Index]> };
  /** The value may be a number, or arrays and objects of numbers, text and booleans. */
  compute: NoInfer<(...args: Args) => Worked<unknown> | Promise<Worked<unknown>>>;
}

/** A function of plain numbers. Its arguments are validated and their pools checked, and its result inherits them. */
export function mathematics<Args extends unknown[] = number[]>(
  signature: string,
  { summary, example, takes, compute }: Mathematics<Args>,
): AuditFunction {
  const { name, parameters } = readSignature(signature);

  function checked(value: Value, index: number): unknown {
    const what = `${name}'s ${parameters[index]!.name}`;
    const schema: v.GenericSchema = takes?.[index] ?? number;
    const numeric = schema === number || value.type === "absent";
    const parsed = v.safeParse(schema, toPlain(numeric ? need("number", value, what) : value));
    if (parsed.success) return parsed.output;
    const [issue] = parsed.issues;
    const part = issue.path ? `.${v.getDotPath(issue)}` : "";
    throw new EloAuditError(`${what}${part}: ${issue.message}. For example: ${example}`);
  }

  async function call(args: Value[], steps: Step[]): Promise<Value> {
    const given = args.map(checked);
    const provenance = combine(args);
    const worked = await compute(...(parameters.map(({ fallback }, index) => given[index] ?? fallback) as Args));
    steps.push(...worked.steps);
    if (typeof worked.value !== "number" || Number.isFinite(worked.value)) return fromPlain(worked.value, provenance);
    throw new EloAuditError(`${name}(${args.map(toPlain).join(", ")}) has no finite result.`);
  }

  return define("arithmetic", signature, { summary, example, call });
}
