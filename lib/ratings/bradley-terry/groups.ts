import { sum } from "d3-array";
import { type Pairings, type Points, pointsOf, sortByKey } from "./design.ts";

/** Where a player stands to the largest group: in it, beating it unanswered, beaten by it, or unconnected. */
export type SideOfGroup = "inside" | "above" | "below" | "apart";

const REASONS: Record<SideOfGroup, string | null> = {
  inside: null,
  above: "in a group that never lost to or drew with the rated players",
  below: "in a group that never beat or drew with the rated players",
  apart: "not linked to the rated players by any chain of results",
};

/** Who met whom. Pair p makes two links: 2p from its first player, and 2p + 1 from its second. */
interface Network {
  players: number;
  /** Player p's links, and the rivals that they lead to, lie from `starts[p]` up to `starts[p + 1]`. */
  starts: Int32Array;
  links: Int32Array;
  rivals: Uint16Array;
}

export function networkOf({ players, first, second }: Pairings): Network {
  const owners = new Int32Array(2 * first.length);
  for (let link = 0; link < owners.length; link++) owners[link] = (link & 1 ? second : first)[link >> 1]!;
  const { starts, sorted: links } = sortByKey(owners, players);
  const rivals = new Uint16Array(links.length);
  for (let place = 0; place < links.length; place++) rivals[place] = owners[links[place]! ^ 1]!;
  return { players, starts, links, rivals };
}

const reversed = ({ won, lost }: Points): Points => ({ won: lost, lost: won });
const scoredOn = (link: number, { won, lost }: Points): number => (link & 1 ? lost : won)[link >> 1]!;

function scoredBy({ starts, links }: Network, player: number, points: Points): number {
  let scored = 0;
  for (let place = starts[player]!; place < starts[player + 1]!; place++) scored += scoredOn(links[place]!, points);
  return scored;
}

/** Marks and lists the unmarked players to whom a chain of points leads from `origin`. */
function spread(network: Network, origin: number, points: Points, seen: Uint8Array): number[] {
  const { players, starts, links, rivals } = network;
  const reached = [origin];
  seen[origin] = 1;
  for (let done = 0; done < reached.length && reached.length < players; done++) {
    const player = reached[done]!;
    for (let place = starts[player]!; place < starts[player + 1]!; place++) {
      const rival = rivals[place]!;
      if (seen[rival] || scoredOn(links[place]!, points) === 0) continue;
      seen[rival] = 1;
      reached.push(rival);
    }
  }
  return reached;
}

/** Depth first, with a stack of our own because a chain of players can be longer than the call stack. */
function finishingOrder({ players, starts, links, rivals }: Network, points: Points): number[] {
  const order: number[] = [];
  const [seen, next] = [new Uint8Array(players), starts.slice()];
  for (let root = 0; root < players; root++) {
    const path = seen[root] ? [] : [root];
    while (path.length > 0) {
      const player = path.at(-1)!;
      seen[player] = 1;
      const place = next[player]!++;
      if (place === starts[player + 1]) order.push(path.pop()!);
      else if (!seen[rivals[place]!] && scoredOn(links[place]!, points) > 0) path.push(rivals[place]!);
    }
  }
  return order;
}

/** Kosaraju's algorithm. Of two groups of one size, the one that played more is taken. */
function memberOfLargest(network: Network, points: Points): number {
  const [seen, conceded] = [new Uint8Array(network.players), reversed(points)];
  let best = { member: 0, size: 0, played: 0 };
  for (const member of finishingOrder(network, points).reverse()) {
    if (seen[member]) continue;
    const group = spread(network, member, conceded, seen);
    const played = sum(group, (player) => scoredBy(network, player, points) + scoredBy(network, player, conceded));
    if (group.length > best.size || (group.length === best.size && played > best.played))
      best = { member, size: group.length, played };
  }
  return best.member;
}

/**
 * Ratings are finite only within a strongly connected group, where a chain of wins or ties leads from each player to
 * each other (Zermelo 1929; Ford 1957).
 */
export function sidesOfLargest(network: Network, points: Points): SideOfGroup[] {
  const around = (member: number): SideOfGroup[] => {
    const [beaten, beating] = [new Uint8Array(network.players), new Uint8Array(network.players)];
    spread(network, member, points, beaten);
    spread(network, member, reversed(points), beating);
    return Array.from(beaten, (isBeaten, player) => {
      if (isBeaten) return beating[player] ? "inside" : "below";
      return beating[player] ? "above" : "apart";
    });
  };
  // A group of over half the players is the largest, and the first player is usually in it.
  const guess = around(0);
  if (guess.filter((side) => side === "inside").length * 2 > network.players) return guess;
  return around(memberOfLargest(network, points));
}

/** For each player, why no finite rating exists, or null if one does. */
export function reasonsUnrated(pairings: Pairings): (string | null)[] {
  const [network, points] = [networkOf(pairings), pointsOf(pairings)];
  return sidesOfLargest(network, points).map((side, player) => {
    if (scoredBy(network, player, reversed(points)) === 0) return "never lost or drew";
    return scoredBy(network, player, points) === 0 ? "never won or drew" : REASONS[side];
  });
}
