import { fitVotes } from "../../lib/votes/fit.ts";

export function fitBytes(content, options = {}, label = "votes.csv") {
  const bodies = [content].flat().map((body) => Buffer.from(body));
  return fitVotes({ bodies, contentType: null, url: null, label, transcribed: false }, options);
}

/** The same, arriving `size` bytes at a time. */
export function fitChunks(content, size, options = {}) {
  const bytes = Buffer.from(content);
  const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, n) =>
    bytes.subarray(n * size, (n + 1) * size),
  );
  return fitVotes({ label: "votes.csv", chunks }, options);
}

export const rowOf = (fit, name) => fit.board.rows.find((row) => row.name === name);
export const halfWidth = ({ low, high }) => (high - low) / 2;

export const counts = (...rows) => rows.map(([a, b, wins_a, ties, wins_b]) => ({ a, b, wins_a, ties, wins_b }));

/** Park and Miller's generator, so that simulated votes owe nothing to the code under test. */
export function uniforms(seed) {
  let state = seed;
  const next = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  next();
  return next;
}

export const truthOf = (player, players) => 1000 + 60 * (player - (players - 1) / 2);

/**
 * Votes between players 60 points apart. With `taste`, each voter rates each player up to that many points off,
 * which makes one voter's votes alike.
 */
export function simulate({ seed, players = 5, votes = 600, voters = 40, taste = 0, edge = 0, wordy = 0 }) {
  const next = uniforms(seed);
  const below = (limit) => Math.floor(next() * limit);
  const tastes = Array.from({ length: voters * players }, () => taste * (2 * next() - 1));
  return Array.from({ length: votes }, () => {
    const [a, voter, words_a, words_b, neutral] = [below(players), below(voters), below(300), below(200), next() < 0.2];
    const b = (a + 1 + below(players - 1)) % players;
    const seen = (player) => truthOf(player, players) + tastes[voter * players + player];
    const gap = seen(a) - seen(b) + (neutral ? 0 : edge) + wordy * (words_a - words_b);
    const chance = 1 / (1 + 10 ** (-gap / 400));
    const [draw, tie] = [next(), 0.4 * Math.min(chance, 1 - chance)];
    const winner = draw < chance - tie / 2 ? "a" : draw < chance + tie / 2 ? "tie" : "b";
    return { a: `p${a}`, b: `p${b}`, winner, voter, words_a, words_b, neutral };
  });
}

export function csvOf(records) {
  return `${[Object.keys(records[0]), ...records.map(Object.values)].map((cells) => cells.join(",")).join("\n")}\n`;
}
