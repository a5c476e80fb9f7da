import { extractBoards } from "../../lib/boards/boards.ts";

export const pageOf = (content, extra = {}) => ({
  bodies: [content].flat().map((body) => (typeof body === "string" ? Buffer.from(body) : body)),
  contentType: null,
  url: null,
  label: "page",
  transcribed: false,
  ...extra,
});

export const boardsIn = (content, { profiles, columns, ...extra } = {}) =>
  extractBoards(pageOf(content, extra), { profiles, columns });

export const boardIn = async (content, options) => {
  const boards = await boardsIn(content, options);
  if (boards.length !== 1) throw new Error(`Expected one board, not ${boards.map(({ name }) => name)}`);
  return boards[0];
};

/** The chosen fields of each row of a page's only board. */
export const fieldsIn = async (content, ...fields) =>
  (await boardIn(content)).rows.map((row) =>
    fields.length === 1 ? row[fields[0]] : fields.map((field) => row[field]),
  );

export const tsv = (...rows) => rows.map((row) => row.join("\t")).join("\n");

export const table = (...rows) =>
  `<table>${rows.map((row) => `<tr>${row.map((cell) => `<td>${cell}</td>`).join("")}</tr>`).join("")}</table>`;

/** A Next.js page whose stream is cut into scripts of 40 characters. */
export const streamed = (stream) =>
  stream
    .match(/.{1,40}/gs)
    .map((chunk) => `<script>self.__next_f.push(${JSON.stringify([1, chunk])})</script>`)
    .join("");
