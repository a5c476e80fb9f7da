export const BINARY_OPERATORS = ["+", "-", "*", "/", "^", "==", "!=", "<", "<=", ">", ">=", "and", "or"] as const;
export type BinaryOperator = (typeof BINARY_OPERATORS)[number];

/** The part of mathjs's syntax that an audit may use. What is computed and what is printed come from this one tree. */
export type Expression =
  | { type: "number"; value: number; shown: string }
  | { type: "text"; value: string }
  | { type: "truth"; value: boolean }
  | { type: "name"; name: string }
  | { type: "unary"; operator: "-" | "not"; operand: Expression }
  | { type: "binary"; operator: BinaryOperator; left: Expression; right: Expression }
  | { type: "choice"; condition: Expression; yes: Expression; no: Expression }
  | { type: "call"; name: string; args: Expression[] }
  | { type: "field"; record: Expression; name: string }
  | { type: "item"; list: Expression; position: Expression }
  | { type: "list"; items: Expression[] }
  | { type: "record"; fields: [string, Expression][] };
