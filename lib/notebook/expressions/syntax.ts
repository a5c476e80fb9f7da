export type BinaryOperator = "+" | "-" | "*" | "/" | "^" | "==" | "!=" | "<" | "<=" | ">" | ">=" | "and" | "or";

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

/** One line of a calc block. */
export interface Statement {
  name: string | null;
  expression: Expression;
}
