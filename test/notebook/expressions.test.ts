import fc from "fast-check";
import { evaluate } from "mathjs";
import { describe, expect, test } from "vitest";
import { EloAuditError } from "../../lib/base/errors.ts";
import { parseExpression } from "../../lib/notebook/expressions/parse.ts";
import { printExpression } from "../../lib/notebook/expressions/print.ts";
import { calculate } from "../../lib/workspace/calculate.ts";

const SEEDED = { seed: 20270102, numRuns: 300 };

const { sum: arithmetic } = fc.letrec((tie) => ({
  sum: fc.oneof(
    { maxDepth: 4 },
    fc.integer({ min: 1, max: 9 }).map(String),
    fc.tuple(tie("sum"), fc.constantFrom("+", "-", "*", "/"), tie("sum")).map((parts) => parts.join(" ")),
    fc.tuple(tie("sum"), fc.constantFrom("2", "-1", "(1 + 1)")).map(([base, power]) => `(${base})^${power}`),
    tie("sum").map((inner) => `(${inner})`),
    tie("sum").map((inner) => `-${inner}`),
  ),
}));

const inAscii = (printed) => printed.replaceAll("−", "-").replaceAll("×", "*");

test("arithmetic agrees with mathjs's own evaluator, and so does the formula as printed", async () => {
  await fc.assert(
    fc.asyncProperty(arithmetic, async (source) => {
      const result = await calculate(source).catch((error) => expect(error.message).toMatch(/no finite result/));
      if (!result || typeof result.value !== "number") return;
      expect(result.value).toBeCloseTo(evaluate(source), 6);
      expect(evaluate(inAscii(printExpression(parseExpression(source))))).toBeCloseTo(result.value, 6);
    }),
    SEEDED,
  );
});

test("any text gives a value or an error of our own", async () => {
  const pieces = [
    '"',
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    ",",
    ".",
    ":",
    "?",
    "=",
    "%",
    "-",
    "^",
    "1",
    "0",
    "x",
    "score",
    "row",
  ];
  const more = [
    "round",
    "min",
    "not ",
    " and ",
    "true",
    "#",
    "\n",
    " ",
    "'",
    "constructor",
    "__proto__",
    "1e308",
    "gap",
  ];
  await fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(...pieces, ...more), { maxLength: 12 }), async (parts) => {
      await calculate(parts.join("")).catch((error) => expect(error).toBeInstanceOf(EloAuditError));
    }),
    { ...SEEDED, numRuns: 3000 },
  );
});

test("a working shows the formula, the numbers put in and the result", async () => {
  const { working, shown } = await calculate("old = 9\nsmaller = 1 - 5.6 / old\npercent(smaller, 1)");
  expect(working).toEqual(["smaller = 1 − 5.6 / old = 1 − 5.6 / 9 = 0.377778"]);
  expect(shown).toBe("37.8%");
});

test("a negative number that is put in keeps its brackets", async () => {
  const { working } = await calculate("x = -3\n10 - x^2 - x");
  expect(working).toEqual(["10 − x^2 − x = 10 − (−3)^2 − (−3) = 4"]);
});

test.each([
  ["round(2.5)", "3"],
  ["round(-2.5)", "−3"],
  ["round(1.005, 2)", "1.01"],
  ["round(0.6, 3)", "0.600"],
  ["round(-0.2)", "0"],
  ["signed(13.713, 1)", "+13.7"],
  ["commas(225621)", "225,621"],
  ["38% * 200", "76"],
  ["0.0000005% * 1e9", "5"],
  ["0.1 + 0.2 == 0.3", "true"],
  ["1 − score(−91) × 1", "0.628045"],
  ['“a” == "a"', "true"],
  ["[10, 20, 30][2]", "20"],
  ["1 > 2 ? 1 / 0 : 7", "7"],
  ["max([1, 5], 3)", "5"],
])("%s prints %s", async (source, shown) => {
  expect((await calculate(source)).shown).toBe(shown);
});

describe("refuses", () => {
  test.each([
    ["9B", /no operator/],
    ["100 + 38%", /ambiguous/],
    ['evaluate("1")', /no function named evaluate/],
    ["import({}, {override: true})", /no function named import/],
    ["score.constructor", /nothing is named "score"/],
    ['[1]["constructor"]', /constructor/],
    ["f(x) = x", /not allowed/],
    ["1:1000000000", /not allowed/],
    ["1,417 + 1", /thousands separators/],
    ["1 / 0", /no finite result/],
    ["sqrt(-1)", /no finite result/],
    ["sum(1e308, 1e308)", /too large/],
    ["scor(91)", /Did you mean "score"/],
    ["score()", /score\(gap, scale = 400\)/],
    ['score("91")', /must be a number/],
    ["a = b\nb = a", /defined in terms of itself/],
    ["a = 1\na = 2", /calc:2: "a" is already the name/],
    [`${"(".repeat(4000)}1${")".repeat(4000)}`, /deep/],
    [Array(6000).fill("1").join("+"), /10000 characters/],
  ])("case %#", async (source, cause) => {
    await expect(calculate(source)).rejects.toThrow(cause);
  });

  test("a list that doubles on every line", async () => {
    const lines = Array.from({ length: 60 }, (_, index) => `a${index + 1} = [a${index}, a${index}]`);
    await expect(calculate(["a0 = [1, 1]", ...lines].join("\n"))).rejects.toThrow(/limit of 100,000 values/);
  });
});

test("a long chain of names does not overflow the stack", async () => {
  const lines = Array.from({ length: 20_000 }, (_, index) => `a${index + 1} = a${index} + 1`);
  expect((await calculate([...lines.toReversed(), "a0 = 0", "a20000"].join("\n"))).value).toBe(20_000);
});
