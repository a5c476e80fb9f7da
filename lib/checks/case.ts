export { gapOn, rowsNamed, soleRow } from "./rows.ts";
