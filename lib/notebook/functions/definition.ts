import * as v from "valibot";
import { EloAuditError } from "../../base/errors.ts";
import type { Step, Worked } from "../../ratings/working.ts";
import { need } from "../expressions/operators.ts";
import { combine } from "../pools.ts";
import { fromPlain, toPlain, type Value } from "../values.ts";

export interface Parameter {
  name: string;
  optional: boolean;
  /** What an optional parameter is when it is left out, if that is one fixed value. */
  fallback?: unknown;
  /** The last parameter may take any number of arguments. */
  repeats?: boolean;
}

/** A function that an audit, or `calc`, may call. docs/functions.md is written from these. */
export interface AuditFunction {
  name: string;
  summary: string;
  /** An expression that calls it. The docs show its result, and a test runs it. */
  example: string;
  parameters: Parameter[];
  /** A lookup reads a source. A display function only chooses how its first argument is printed. */
  role: "lookup" | "display" | "arithmetic";
  /** Adds its working, if it has any, to `steps`. */
  call(args: Value[], steps: Step[]): Value | Promise<Value>;
}

export const number = v.number("must be a number");
export const numbers = v.array(number, "must be a list of numbers, in square brackets");

/** Parameters from their names, with `?` after an optional one. */
export function parameters(...names: string[]): Parameter[] {
  return names.map((name) => ({ name: name.replace("?", ""), optional: name.endsWith("?") }));
}

interface Mathematics<Schemas extends v.ObjectEntries> extends Pick<AuditFunction, "name" | "summary" | "example"> {
  /** In order. Lists arrive as arrays; records and rows as objects. */
  parameters: Schemas;
  /** The value may be a number, or arrays and objects of numbers, text and booleans. */
  compute(args: v.InferOutput<v.ObjectSchema<Schemas, undefined>>): Worked<unknown> | Promise<Worked<unknown>>;
}

/** A function of plain numbers. Its arguments are validated and their pools checked, and its result inherits them. */
export function mathematics<Schemas extends v.ObjectEntries>(declared: Mathematics<Schemas>): AuditFunction {
  const { name, summary, example } = declared;
  const schemas = Object.entries(declared.parameters);
  const schema = v.object(declared.parameters);
  return {
    name,
    summary,
    example,
    role: "arithmetic",
    parameters: schemas.map(([parameter, each]) => ({
      name: parameter,
      optional: each.type === "optional",
      fallback: v.getDefault(each),
    })),
    async call(args, steps) {
      const given = args.map((value, index) => {
        const [parameter, { expects }] = schemas[index]!;
        const numeric = value.type === "absent" || expects === "number" || expects === "(number | undefined)";
        return [parameter, toPlain(numeric ? need("number", value, `${name}'s ${parameter}`) : value)];
      });
      const parsed = v.safeParse(schema, Object.fromEntries(given));
      if (!parsed.success) {
        const [issue] = parsed.issues;
        throw new EloAuditError(`${name}'s ${v.getDotPath(issue)}: ${issue.message}. For example: ${example}`);
      }
      const provenance = combine(args);
      const { value, steps: own } = await declared.compute(parsed.output);
      steps.push(...own);
      if (typeof value === "number" && !Number.isFinite(value)) {
        throw new EloAuditError(`${name}(${given.map(([, arg]) => arg).join(", ")}) has no finite result.`);
      }
      return fromPlain(value, provenance);
    },
  };
}
