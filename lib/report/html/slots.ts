/** What `publish` and `preview` add to a finished page, as HTML. */
export interface Additions {
  head?: string;
  navigation?: string;
}

const SLOTS = /^<!--(head|navigation)-->(.*)$/gm;

/** Each slot is a comment at the start of a line, and what is added runs to the end of that line. */
export function slot(name: keyof Additions): string {
  return `<!--${name}-->`;
}

/** Replaces whatever the slots held, so with no additions it gives back the page as it was built. */
export function fillSlots(html: string, additions: Additions = {}): string {
  return html.replace(SLOTS, (_, name: keyof Additions) => slot(name) + (additions[name] ?? "").replace(/\s+/g, " "));
}

/** All that `fillSlots` would replace. */
export function slotsOf(html: string): Additions {
  const held: Record<string, string> = {};
  for (const [, name, text] of html.matchAll(SLOTS)) held[name!] = (held[name!] ?? "") + text;
  return held;
}
