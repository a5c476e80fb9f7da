import type { Board } from "../../boards/board.ts";
import { listingOf } from "../case.ts";
import { measure } from "../measures/index.ts";
import { isTimely } from "../sightings.ts";
import type { Caveat } from "./caveat.ts";

/** "with style control". */
function describeSetting({ settings }: Board, usual: Board | undefined): string {
  const [key, value] = Object.entries(settings).find(([key, value]) => usual?.settings[key] !== value) ?? [];
  if (typeof value !== "boolean") return "under a setting";
  return `${value ? "with" : "without"} ${key!.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)}`;
}

export const otherSetting: Caveat = ({ claim, own, usual }) => {
  if (!own || !(claim.usual || usual)) return null;
  const measured = usual && isTimely(usual) ? measure(claim, listingOf(claim, usual.at)) : null;
  if (measured?.fit === "matches") return null;
  const setting = describeSetting(own.at.board, usual?.at.board);
  const only = measured && measured.fit !== "undecided" ? "true only " : "";
  const byDefault = measured ? `: the site's default board ${measured.says}` : "";
  const but = `that is ${only}${setting}, which the post does not mention${byDefault}`;
  return { but, sentence: `The figure ${but.slice("that ".length)}.`, steps: [] };
};
