import { type Command, InvalidArgumentError } from "commander";
import type { BoardInput, Input } from "../workspace/draft/inputs.ts";
import type { PostOptions } from "../workspace/draft/judge-post.ts";
import { showProgress } from "./output.ts";

export type PostFlags = Omit<Input, "ref"> & Pick<PostOptions, "date" | "about" | "allowPrivate"> & { json?: boolean };

/** Adds the options that `check` and `new` share, and gives the way to read them. */
export function postOptions(command: Command): (ref: string, flags: PostFlags) => PostOptions & { post: Input } {
  const boards: BoardInput[] = [];
  const ofLastBoard =
    (field: "url" | "at" | "board") =>
    (value: string): void => {
      if (boards.length === 0) throw new InvalidArgumentError("Put it after the --board that it is about.");
      boards.at(-1)![field] = value;
    };
  command
    .option(
      "--board <ref>",
      "a leaderboard: an address, a file or ADDRESS@DATE; repeatable (default: those that the post names)",
      (ref) => boards.push({ ref }),
    )
    .option("--date <day>", "when the claims were made (default: the post's own date)")
    .option("--about <name>", "keep only the claims about this model")
    .option("--url <address>", "where the post's file came from")
    .option("--at <time>", "when the post's file was saved")
    .option("--board-url <address>", "where the last --board's file came from", ofLastBoard("url"))
    .option("--board-at <time>", "when the last --board's file was saved", ofLastBoard("at"))
    .option("--board-name <name>", "which board of the last --board's page", ofLastBoard("board"))
    .option("--render", "read the addresses in Chromium, for pages that scripts fill in")
    .option("--allow-private", "let requests go to private, loopback and link-local addresses")
    .option("--json", "print the results as JSON");
  return (ref, { url, at, render, date, about, allowPrivate }) => ({
    post: { ref, url, at, render },
    boards: boards.map((board) => ({ ...board, render })),
    date,
    about,
    allowPrivate,
    onProgress: showProgress,
  });
}
