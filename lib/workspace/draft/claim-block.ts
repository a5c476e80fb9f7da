import { present } from "../../base/collections.ts";
import type { Day } from "../../base/days.ts";
import type { SettledClaim } from "../../claims/settle.ts";
import { fence } from "../../report/markdown-text.ts";

export interface DraftedClaim extends SettledClaim {
  id: string;
}

/** In double quotes, as YAML reads it. No text can end a line, a comment or a block from inside it. */
export function literal(text: string): string {
  return JSON.stringify(text).replace(
    /[\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff\ufffd-\uffff]|(?<=--!?)>|(?<=`)`/g,
    (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** The block that states a claim. `date` is written only where the post's own would not do. */
export function claimBlock({ id, found, claim, topic, compare, choices }: DraftedClaim, date: Day | null): string {
  const { kind, value, interval, hedge, basis, only, per, pool, usual } = claim;
  const { subject, named, variant, released, rival, rivalNamed, scope, maker, category, doubt } = claim;
  const plain = (fields: object): string[] =>
    Object.entries(fields).flatMap(([field, given]) => ((given ?? null) === null ? [] : `${field}: ${given}`));
  const quoted = (fields: Record<string, string | null | undefined>): string[] =>
    Object.entries(fields).flatMap(([field, text]) => (text ? `${field}: ${literal(text)}` : []));
  const lines = [
    ...plain({ id, source: "post" }),
    ...quoted({ quote: found.quote }),
    ...plain({ date, kind, value: kind === "order" ? null : value, interval: interval && `[${interval.join(", ")}]` }),
    ...plain({ hedge, basis: basis === "expected" ? basis : null }),
    ...quoted({ subject, named, variant, released, rival, rivalNamed, scope, maker }),
    kind === "size" && "# No board measures size. To check it, add the two sizes, as in: actual: 5.6 / 9 - 1",
    found.internal && `# The text says ${literal(found.internal)}.`,
    ...plain({ only, per, pool, usual, compare: compare.length > 0 ? `[${compare.join(", ")}]` : null }),
    ...quoted({ category, topic }),
    choices.length > 0 && "# TODO Which does the post mean? Set the fields to it, and remove the doubt.",
    ...choices.map((choice) => `#   ${literal(choice)}`),
    ...quoted({ doubt }),
  ];
  return fence(present(lines).join("\n"), "claim");
}
