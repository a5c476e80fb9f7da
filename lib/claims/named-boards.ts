import type { Day } from "../base/days.ts";
import type { Profile, SiteBoard } from "../profiles/profile.ts";
import type { PageText } from "../text/page.ts";
import { Dictionary, type Term } from "./dictionary.ts";
import { comparisonsIn } from "./grammar/comparisons.ts";
import { placesOf } from "./grammar/places.ts";
import { statementsIn } from "./grammar/statements.ts";
import { defaultOn, isCalled, singlesOut, termsAround } from "./pools.ts";
import { paragraphsOf, type Sentence } from "./sketch/sentences.ts";

export interface NamedBoard {
  site: Profile;
  entry: SiteBoard;
}

function boardOf(site: Profile, terms: Term[], sentence: Sentence): SiteBoard | undefined {
  const tells = (term: Term): boolean =>
    term.type === "board" ||
    (term.type === "part" && !term.category && site.boards!.some((entry) => isCalled(site, entry, term)));
  const said = terms.filter(tells);
  const fitting = site.boards!.filter((entry) => said.every((term) => isCalled(site, entry, term)));
  const meant = fitting.filter((entry) => !entry.secondary || said.some((term) => singlesOut(site, entry, term)));
  // "Our image model is #3 on LMArena"
  const hints = said.length > 0 ? [] : termsAround(sentence).filter(tells);
  const isMedia = (entry: SiteBoard): boolean => hints.some((term) => isCalled(site, entry, term));
  return meant.find(isMedia) ?? meant[0];
}

/** The boards that a text's claims are about, of those that profiles list, each under the setting meant on `day`. */
export function boardsNamedIn(text: PageText, profiles: readonly Profile[], day: Day): NamedBoard[] {
  const sites = profiles.filter(({ boards }) => boards);
  const dictionary = new Dictionary([], sites);
  const named = new Map<string, NamedBoard>();
  for (const sentence of [...paragraphsOf(text, dictionary)].flatMap(([, sentences]) => sentences)) {
    const isPlaced = sentence.tokens.some(({ symbol }) => symbol === "BOARD");
    const places = [
      ...statementsIn(sentence, dictionary).flatMap(({ claim, place }) => (claim.past || claim.internal ? [] : place)),
      ...(isPlaced ? comparisonsIn(sentence) : []).flatMap((comparison) => placesOf(comparison, null).places),
    ];
    for (const { terms } of places.filter((place) => place.terms.every(({ type }) => type !== "other"))) {
      const key = terms.find(({ type }) => type === "site")?.key ?? terms.find(({ sites }) => sites)?.sites?.[0];
      const site = sites.find(({ name }) => name === key);
      const board = site && boardOf(site, terms, sentence)?.board;
      if (!board) continue;
      const setting = terms.find(({ type }) => type === "setting");
      const asked = site.boards!.find(
        (entry) => entry.board === board && setting && entry.settings[setting.key] === setting.on,
      );
      const entry = asked ?? defaultOn(site, board, day) ?? site.boards!.find((each) => each.board === board)!;
      named.set(entry.url, { site, entry });
    }
  }
  return [...named.values()];
}
