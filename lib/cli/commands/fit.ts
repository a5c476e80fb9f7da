import { type Command, InvalidArgumentError } from "commander";
import { MEANINGS, parseFitOptions, VOTE_FIELDS } from "../../votes/options.ts";
import { fitRef } from "../../workspace/fit.ts";
import { describeFit, pairOf } from "../fit-text.ts";
import { examples, print, printJson, showProgress, warn } from "../output.ts";

type Assignments = Record<string, string>;

interface Options {
  column?: Assignments;
  label?: Assignments;
  pair?: string[];
  json?: boolean;
}

/** Gathers repeated KEY=VALUE options. `form` says which equals sign parts the two. */
function assigning(form: RegExp): (written: string, earlier?: Assignments) => Assignments {
  return (written, earlier) => {
    const [, key, value] = form.exec(written) ?? [];
    if (key === undefined) throw new InvalidArgumentError("It needs an equals sign.");
    return { ...earlier, [key]: value! };
  };
}

export function define(command: Command): void {
  command
    .argument(
      "<votes>",
      "CSV, TSV, JSON, JSON Lines, Parquet or PGN, gzipped or not: a file, an address or ADDRESS@DATE",
    )
    .option("--anchor <name=rating>", "fix one player's rating, in place of a mean of 1000")
    .option("--cluster <column>", "allow for votes that share a voter or a prompt")
    .option("--bootstrap <rounds>", "take the ratings' intervals from a bootstrap", Number)
    .option("--seed <number>", "for the bootstrap and for shuffled orders (default: 1)", Number)
    .option("--control <names>", "style covariates: words,lists reads words_a, words_b, lists_a and lists_b")
    .option("--advantage", "fit an advantage for the side that is first or at home")
    .option("--reweight", "weight each vote by one over its pair's votes, as Arena does")
    .option("--arena", "Arena's style control: its four measures (or those of --control), reweighting and ridge")
    .option("--online [k]", "also run classic online Elo, with its spread over shuffled orders (default K: 4)", Number)
    .option("--pair <names...>", "show the gap and the head-to-head record of two players")
    .option(
      "--column <field=column>",
      `the column, by name or number, for a field (${VOTE_FIELDS.join(", ")}); repeatable`,
      assigning(/^(.*?)=(.*)$/),
    )
    .option(
      "--label <label=meaning>",
      `what a winner label means (${MEANINGS.join(", ")}); repeatable`,
      assigning(/^(.*)=(.*)$/),
    )
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      examples(
        "fit battles.parquet --arena",
        "fit battles.jsonl.gz --cluster judge --control words,lists",
        'fit games.pgn --advantage --anchor "Lumen 2=3000" --pair "Lumen 3" "Lumen 2"',
        "fit survey.csv --column winner=Answer --label Old=a --label New=b --label Unsure=skip",
      ),
    )
    .action(async (votes: string, { column, label, pair: names, json, ...rest }: Options) => {
      if (names && names.length !== 2) command.error("error: --pair takes two names", { exitCode: 2 });
      const options = parseFitOptions({ ...rest, columns: column, labels: label });
      const fit = await fitRef(votes, options, {
        onProgress: (stage, share) => showProgress(stage, share, share === undefined ? 0 : 1),
        onSkip: warn,
      });
      const pair = names && pairOf(fit, names[0]!, names[1]!);
      const { board, unrated, ...findings } = fit;
      if (json) printJson({ name: board.name, rows: board.rows, unrated, anchor: board.anchor, ...findings, pair });
      else print(describeFit(fit, pair));
      for (const warning of fit.warnings) warn(warning);
    });
}
