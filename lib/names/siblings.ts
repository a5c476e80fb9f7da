import { MONTHS } from "../base/days.ts";
import { spaced } from "../base/format.ts";
import { GREATER_TIERS, LESSER_TIERS, type NameParts, partsOf } from "./parts.ts";

export const isTier = (word: string): boolean => LESSER_TIERS.has(word) || GREATER_TIERS.has(word);

export function spell({ words, versions, sizes, modes, suffixes, stamp }: NameParts): string {
  const digits = (part: number): string => String(part).padStart(2, "0");
  const date = stamp && (stamp.day ? digits(stamp.month) + digits(stamp.day) : MONTHS[stamp.month - 1]?.slice(0, 3));
  const [family, ...rest] = words;
  return spaced(family, ...versions, ...rest, ...sizes, ...modes, ...suffixes, date).replace(/^(\p{L}) (?=\d)/u, "$1");
}

/** A sibling of `whole`: the same name with the version, size, tier or mode that `piece` gives. */
export function sibling(whole: string, piece: string): string {
  const [base, given] = [partsOf(whole), partsOf(` ${piece}`)];
  const isOtherModel = given.versions.length + given.sizes.length + given.words.length > 0;
  const written = `${whole} ${piece}`;
  if (!isOtherModel && base.modes.length + base.suffixes.length === 0 && !base.stamp) return written;
  const spelling = spell({
    words:
      given.words.length > 0
        ? [...base.words.filter((word) => !isTier(word)), ...given.words]
        : /^v\d/i.test(piece)
          ? base.words.slice(0, 1)
          : base.words,
    versions: given.versions.length > 0 ? given.versions : base.versions,
    sizes: isOtherModel ? given.sizes : base.sizes,
    modes: given.modes,
    suffixes: given.suffixes,
    stamp: given.stamp ?? (isOtherModel ? null : base.stamp),
  });
  // Readers see it, so each word keeps the capitals that the text gave it.
  return spelling.replace(/\S+/g, (part) => {
    const word = /^v\d/i.test(piece) && part === given.versions[0] ? `v${part}` : part;
    const at = written.toLowerCase().indexOf(word);
    return at < 0 ? word.replace("nothinking", "non-thinking") : written.slice(at, at + word.length);
  });
}

export const within = (some: string[], all: string[]): boolean => some.every((each) => all.includes(each));

/** Whether `short` is `long` with something left out, and not another model: "Maverick" for "Llama 4 Maverick". */
export function abbreviates(short: string, long: string): boolean {
  const [a, b] = [partsOf(short), partsOf(long)];
  const keepsTier =
    a.versions.length === 0 || b.words.every((word) => !LESSER_TIERS.has(word) || a.words.includes(word));
  return (
    spell(a) !== spell(b) &&
    keepsTier &&
    (a.stamp === null || b.stamp !== null) &&
    (["words", "versions", "sizes", "modes", "suffixes"] as const).every((part) => within(a[part], b[part])) &&
    (a.versions.length === 0 || within(b.modes, a.modes))
  );
}
