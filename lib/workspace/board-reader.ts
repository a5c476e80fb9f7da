import type { Board } from "../boards/board.ts";
import { extractBoards } from "../boards/boards.ts";
import type { ColumnNames, Profile } from "../profiles/profile.ts";
import type { Page } from "../text/page.ts";

/** Reads pages' boards with a workspace's profiles. Profiles go by address, so a bare file does not wait for them. */
export function boardReader(workspace: string, columns?: ColumnNames): (page: Page) => Promise<Board[]> {
  let profiles: Profile[] | undefined;
  return async (page) => {
    if (page.url) profiles ??= (await import("../profiles/load.ts")).loadProfiles(workspace);
    return extractBoards(page, { profiles, columns });
  };
}
