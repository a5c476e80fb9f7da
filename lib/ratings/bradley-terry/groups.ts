import { type Pairings, type Points, pointsOf } from "./design.ts";

/** Where a player stands to the largest group: in it, beating it unanswered, beaten by it, or unconnected. */
export type SideOfGroup = "inside" | "above" | "below" | "apart";

const REASONS: Record<Exclude<SideOfGroup, "inside">, string> = {
  above: "in a group that never lost to or drew with the rated players",
  below: "in a group that never beat or drew with the rated players",
  apart: "not linked to the rated players by any chain of results",
};

/** For each player, why no finite rating exists, or null if one does. */
export function reasonsUnrated(pairings: Pairings): (string | null)[] {
  const { players, first, second } = pairings;
  const { won, lost } = pointsOf(pairings);
  const [scored, conceded] = [new Uint8Array(players), new Uint8Array(players)];
  for (let pair = 0; pair < first.length; pair++) {
    if (won[pair]! > 0) scored[first[pair]!] = conceded[second[pair]!] = 1;
    if (lost[pair]! > 0) scored[second[pair]!] = conceded[first[pair]!] = 1;
  }
  return new Encounters(pairings).sides({ won, lost }).map((side, player) => {
    if (!conceded[player]) return "never lost or drew";
    if (!scored[player]) return "never won or drew";
    return side === "inside" ? null : REASONS[side];
  });
}

/**
 * Who met whom. Ratings are finite only within a strongly connected group, where a chain of wins or ties leads from
 * each player to each other (Zermelo 1929; Ford 1957).
 */
export class Encounters {
  readonly #players: number;
  /** Player p's links run from `#starts[p]` to `#starts[p + 1]`. */
  readonly #starts: Int32Array;
  readonly #rivals: Uint16Array;
  /** A link's pair, or its complement (~) where the player was named second. */
  readonly #pairs: Int32Array;

  constructor({ players, first, second }: Pairings) {
    const starts = new Int32Array(players + 1);
    for (let pair = 0; pair < first.length; pair++) {
      starts[first[pair]! + 1]!++;
      starts[second[pair]! + 1]!++;
    }
    for (let player = 0; player < players; player++) starts[player + 1]! += starts[player]!;
    this.#players = players;
    this.#starts = starts;
    this.#rivals = new Uint16Array(first.length * 2);
    this.#pairs = new Int32Array(first.length * 2);
    const next = starts.slice();
    const link = (player: number, rival: number, pair: number): void => {
      this.#rivals[next[player]!] = rival;
      this.#pairs[next[player]!++] = pair;
    };
    for (let pair = 0; pair < first.length; pair++) {
      link(first[pair]!, second[pair]!, pair);
      link(second[pair]!, first[pair]!, ~pair);
    }
  }

  sides(points: Points): SideOfGroup[] {
    const reversed = { won: points.lost, lost: points.won };
    const around = (member: number): SideOfGroup[] => {
      const [beaten, beating] = [new Uint8Array(this.#players), new Uint8Array(this.#players)];
      this.#spread(member, points, beaten);
      this.#spread(member, reversed, beating);
      return Array.from(beaten, (isBeaten, player) => {
        if (isBeaten) return beating[player] ? "inside" : "below";
        return beating[player] ? "above" : "apart";
      });
    };
    // A group of over half the players is the largest, and the first player is usually in it.
    const guess = around(0);
    if (guess.filter((side) => side === "inside").length * 2 > this.#players) return guess;
    return around(this.#memberOfLargest(points, reversed));
  }

  /** Kosaraju's algorithm. Of two groups of one size, the one that played more is taken. */
  #memberOfLargest(points: Points, reversed: Points): number {
    const seen = new Uint8Array(this.#players);
    let best = { member: 0, size: 0, played: 0 };
    for (const member of this.#finishingOrder(points).reverse()) {
      if (seen[member]) continue;
      const group = this.#spread(member, reversed, seen);
      let played = 0;
      for (const player of group)
        for (let link = this.#starts[player]!; link < this.#starts[player + 1]!; link++)
          played += this.#scored(link, points) + this.#scored(link, reversed);
      if (group.length > best.size || (group.length === best.size && played > best.played))
        best = { member, size: group.length, played };
    }
    return best.member;
  }

  #scored(link: number, { won, lost }: Points): number {
    const pair = this.#pairs[link]!;
    return pair < 0 ? lost[~pair]! : won[pair]!;
  }

  /** Marks and lists the unmarked players to whom a chain of points leads from `origin`. */
  #spread(origin: number, points: Points, seen: Uint8Array): number[] {
    const reached = [origin];
    seen[origin] = 1;
    for (let done = 0; done < reached.length && reached.length < this.#players; done++) {
      const player = reached[done]!;
      for (let link = this.#starts[player]!; link < this.#starts[player + 1]!; link++) {
        const rival = this.#rivals[link]!;
        if (seen[rival] || this.#scored(link, points) === 0) continue;
        seen[rival] = 1;
        reached.push(rival);
      }
    }
    return reached;
  }

  /** Depth first, with a stack of our own because a chain of players can be longer than the call stack. */
  #finishingOrder(points: Points): number[] {
    const order: number[] = [];
    const seen = new Uint8Array(this.#players);
    const next = this.#starts.slice();
    for (let root = 0; root < this.#players; root++) {
      const path = seen[root] ? [] : [root];
      while (path.length > 0) {
        const player = path.at(-1)!;
        const link = next[player]!++;
        seen[player] = 1;
        if (link === this.#starts[player + 1]) order.push(path.pop()!);
        else if (!seen[this.#rivals[link]!] && this.#scored(link, points) > 0) path.push(this.#rivals[link]!);
      }
    }
    return order;
  }
}
