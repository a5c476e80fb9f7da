/** A row with a symmetric interval of `margin`, if one is given. */
export const row = (name, rating, { margin = null, ...rest } = {}) => ({
  name,
  id: null,
  rating,
  low: margin === null ? null : rating - margin,
  high: margin === null ? null : rating + margin,
  votes: null,
  rank: null,
  rankRange: null,
  preliminary: false,
  ...rest,
});

export const board = (rows, facts = {}) => ({
  name: "overall",
  date: null,
  partial: false,
  excerpt: false,
  version: null,
  anchor: null,
  settings: {},
  totalVotes: null,
  decimals: 0,
  scale: 400,
  rankRule: null,
  voters: null,
  columns: {},
  rows: rows.toSorted((a, b) => b.rating - a.rating),
  ...facts,
});

export const FIELD = { Ash: 1300, Birch: 1260, Cedar: 1220, Elm: 1180, Fir: 1140, Hazel: 1100, Larch: 1060, Oak: 1020 };

/** A board from names and ratings. */
export const field = (ratings, facts = {}, margin = 6) =>
  board(
    Object.entries(ratings).map(([name, rating]) => row(name, rating, { margin })),
    facts,
  );

export const raised = (ratings, by) =>
  Object.fromEntries(Object.entries(ratings).map(([name, rating]) => [name, rating + by]));
