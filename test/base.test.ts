import { expect, test } from "vitest";
import { spokenDay } from "../lib/base/days.ts";
import { ordinal, trimmed } from "../lib/base/format.ts";
import { readMoment } from "../lib/base/moments.ts";
import { nearestNames } from "../lib/base/nearest.ts";

test("a suggested name keeps the version that was asked for", () => {
  const rows = ["gemini-3-pro", "gemini-2.5-pro", "gemini-pro", "gemini-3.1-pro-preview"];
  expect(nearestNames("Gemini 3.1 Pro", rows)[0]).toBe("gemini-3.1-pro-preview");
  expect(nearestNames("Inkwell", rows)).toEqual([]);
});

test.each([
  ["2026/3/9", "2026-03-09"],
  ["9 March 2026", "2026-03-09"],
  ["Monday, Mar. 9th, 2026", "2026-03-09"],
  ["25.03.2026", "2026-03-25"],
  ["2026-03-09 23:30 -02:00", "2026-03-10T01:30:00Z"],
  ["03/09/2026", null],
  ["2026-02-30", null],
])("%s is read as %s", (written, moment) => {
  expect(readMoment(written)).toBe(moment);
});

test("trimming leaves an exponent whole", () => {
  expect([trimmed(1.5e30), trimmed(1.5), trimmed(100)]).toEqual(["1.5e+30", "1.5", "100"]);
});

test("places and days are written as they are said", () => {
  expect([1, 3, 10, 11, 21, 113, 1002].map(ordinal).join(" ")).toBe("1st 3rd 10th 11th 21st 113th 1,002nd");
  expect(spokenDay("2027-01-04T23:00:00Z")).toBe("4 January 2027");
});
