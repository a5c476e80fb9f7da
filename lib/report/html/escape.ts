const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** Control characters, overrides of the writing direction, and what XML cannot hold. */
export const UNPRINTABLE = /[^\P{Cc}\t\n\r]|[\u202a-\u202e\ufffe\uffff\p{Cs}]/gu;

/** For HTML and XML, in text and in a quoted attribute. */
export function escapeMarkup(text: string): string {
  return text.replace(UNPRINTABLE, "").replace(/[&<>"]/g, (sign) => ENTITIES[sign]!);
}
