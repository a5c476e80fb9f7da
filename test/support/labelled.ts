import { readFileSync } from "node:fs";
import { findClaims } from "../../lib/claims/find.ts";

export const textOf = (...paragraphs) => ({
  title: null,
  published: null,
  blocks: paragraphs.map((text) => ({ text, kind: "paragraph", page: null })),
});

/** One sentence a line, then ` => kind value; subject; rival; low high` for each of its claims. */
export function readLabelled(path) {
  const lines = readFileSync(path, "utf8").split("\n");
  return lines
    .filter((line) => line && !line.startsWith("//"))
    .map((line) => {
      const [text, ...labels] = line.split(" => ");
      const claims = labels.map((label) => {
        const [figure, subject, rival, interval] = label.split(";").map((field) => field.trim());
        const [kind, value] = figure.split(" ");
        return { kind, value: Number(value), subject, rival, interval: interval?.split(" ").map(Number) };
      });
      return { text, claims };
    });
}

/** A claim is found when its kind and value are right. Names and intervals are scored where a label gives them. */
export function score(sentences) {
  const tallies = { precision: [], recall: [], names: [], intervals: [] };
  const faults = [];
  for (const { text, claims } of sentences) {
    const count = (measure, right, fault) => {
      tallies[measure].push(right);
      if (!right) faults.push(`${fault}: ${text}`);
    };
    const found = findClaims(textOf(text));
    for (const label of claims) {
      const index = found.findIndex(({ kind, value }) => kind === label.kind && Math.abs(value - label.value) < 1e-6);
      count("recall", index >= 0, `missed ${label.kind} ${label.value}`);
      if (index < 0) continue;
      const [claim] = found.splice(index, 1);
      count("precision", true);
      for (const role of ["subject", "rival"].filter((role) => label[role]))
        count("names", claim[role] === label[role], `${role} of ${label.value} is ${claim[role]}`);
      if (label.interval) count("intervals", `${claim.interval}` === `${label.interval}`, `interval ${claim.interval}`);
    }
    for (const { kind, value } of found) count("precision", false, `extra ${kind} ${value}`);
  }
  return { tallies, faults };
}
