import { unique } from "../base/collections.ts";
import { expected, option } from "../base/errors.ts";
import { grouped } from "../base/format.ts";
import { decimalMarkOf } from "../boards/cell-numbers.ts";
import { type Meeting, MOST_PLAYERS, Tally } from "../ratings/bradley-terry/tally.ts";
import { isNoName, Register } from "./cells.ts";
import { type Mapping, mappingOf } from "./mapping.ts";
import { ARENA_STYLE, type FitOptions, type Meaning, parseFitOptions } from "./options.ts";
import { afterSample, faultAt, type Heading, RowFault, type Sheet, shown } from "./sheet.ts";

const LONGEST_NAME = 300;
const MOST_LABELS_SHOWN = 20;
const MOST_CLUSTERS = 8_000_000;
const MOST_CELLS = 50_000_000;

/** How a file was read. */
export interface VoteMapping {
  /** `winner`, `counts`, `scores` or `winner and loser`. */
  layout: string;
  /** The column taken for each field. */
  columns: Record<string, string>;
  /** The winner labels that were met, with their meanings. */
  labels: Record<string, Meaning>;
}

/** Turns the rows of one or more files into a tally of votes. */
export class Intake {
  readonly label: string;
  /** Checked, and with all that `arena` stands for. */
  readonly options: FitOptions;
  readonly tally: Tally;
  readonly players = new Register();
  readonly clusters = new Register();
  readonly mapping: VoteMapping = { layout: "", columns: {}, labels: {} };
  /** Rows with no result, votes of a player against itself, and the two kinds of vote that Arena does not count. */
  readonly skipped = { undecided: 0, againstSelf: 0, unblinded: 0, unsampled: 0 };

  constructor(label: string, written: FitOptions) {
    const options = parseFitOptions(written);
    this.label = label;
    this.options = options.arena ? { ...options, control: options.control ?? ARENA_STYLE, reweight: true } : options;
    this.tally = new Tally(this.options.control?.length ?? 0, Boolean(options.online));
  }

  /** Throws if the columns are not those of votes. Only the cells in the `wanted` places need be filled in. */
  open({ columns, standard, where, decimalMark = ".", doubtful }: Heading): { sheet: Sheet; wanted: number[] } {
    const options = { ...this.options, columns: { ...standard, ...this.options.columns } };
    const mapping = mappingOf(columns, options, this.label);
    const { layout, sides, used } = mapping;
    this.mapping.layout = layout.name;
    for (const [purpose, taken] of used) this.mapping.columns[purpose] = taken.map(({ name }) => name).join(", ");
    const sheet = afterSample<unknown[]>((sample) => {
      const numeric = used.flatMap(([purpose, taken]) =>
        /^(a|b|winner|loser|cluster|sampled)$/.test(purpose) ? [] : taken,
      );
      const mark = decimalMarkOf(sample.flatMap((row) => numeric.map((column) => column.text(row))));
      for (const column of numeric) column.mark = mark ?? decimalMark;
      const count = this.#counter(mapping, sample);
      const take: Sheet["take"] = (row, place) => {
        try {
          count(row);
        } catch (error) {
          throw faultAt(where(place), expected(error, RowFault).message);
        }
      };
      /** A line that was taken for the header is a vote if it names a player and has a result. */
      const reconsider = (isPlayer: (name: string) => boolean): void => {
        if (!doubtful) return;
        const { cells, place, likely } = doubtful;
        const plays = sides.some((side) => isPlayer(cells[side.place]!));
        if (!plays && !likely) return;
        doubtful = undefined;
        try {
          take(cells, place);
        } catch (error) {
          if (plays && likely) throw error;
        }
      };
      reconsider((name) => sample.some((row) => sides.some((side) => side.text(row) === name)));
      return { take, close: () => reconsider((name) => this.players.find(name) !== undefined) };
    });
    return { sheet, wanted: unique(used.flatMap(([, taken]) => taken)).map(({ place }) => place) };
  }

  #counter({ layout, fields, sides, cluster, controls }: Mapping, sample: unknown[][]): (row: unknown[]) => void {
    const { tally, players, clusters, skipped, mapping } = this;
    const { online, arena, labels = {} } = this.options;
    const [[a, b], [neutral], [anony], [sampled]] = [sides, fields.neutral, fields.anony, fields.sampled];
    const onLabel = (label: string, meaning: Meaning): void => {
      if (Object.keys(mapping.labels).length < MOST_LABELS_SHOWN) mapping.labels[label] = meaning;
    };
    const readOutcomes = layout.reader({ fields, sample, labels, onLabel });
    // Among two-letter codes, NA is Namibia.
    const areCodes = sample.every((row) => /^[A-Z]{2}$/.test(a.text(row)));
    const checkPlayer = (name: string): void => this.#checkPlayer(name, areCodes && name === "NA");
    const checkCluster = (name: string): void => this.#checkCluster(name);
    const contrasts = controls.map(() => 0);
    const meeting: Meeting = { a: 0, b: 0, wins: 0, ties: 0, losses: 0, neutral: false, cluster: 0, contrasts };

    return (row) => {
      const votes = readOutcomes(row, meeting) ? meeting.wins + meeting.ties + meeting.losses : 0;
      if (votes === 0) {
        skipped.undecided++;
        return;
      }
      const isBlind = anony?.flag(row) ?? true;
      if (!isBlind || sampled?.sampled(row) === false) {
        skipped[isBlind ? "unsampled" : "unblinded"] += votes;
        return;
      }
      if (online && votes > 1)
        throw new RowFault("online Elo needs one vote a row, in order, and this row counts several.");
      meeting.a = players.numberOf(row[a.place], checkPlayer);
      meeting.b = players.numberOf(row[b.place], checkPlayer);
      if (meeting.a === meeting.b) {
        skipped.againstSelf += votes;
        return;
      }
      if (neutral) meeting.neutral = neutral.flag(row);
      if (cluster) meeting.cluster = clusters.numberOf(row[cluster.place], checkCluster);
      for (let control = 0; control < controls.length; control++) {
        const [first, second] = controls[control]!;
        // Arena's logs may hold null where there was nothing to count.
        const isEmpty = arena && (row[first.place] ?? row[second.place] ?? null) === null;
        const own = isEmpty ? 0 : first.amount(row);
        const rival = isEmpty ? 0 : second.amount(row);
        contrasts[control] = (own - rival) / (arena ? own + rival || 1 : own + rival + 1);
      }
      if (tally.cells >= MOST_CELLS)
        throw new RowFault(`over the limit of ${grouped(MOST_CELLS)} distinct rows. Fit a sample.`);
      tally.add(meeting);
    };
  }

  #checkPlayer(name: string, isCode: boolean): void {
    if (isNoName(name) && !isCode)
      throw new RowFault(`a player has no name${name && `, only ${shown(name)}`}. Fill it in, or remove the row.`);
    if (name.length > LONGEST_NAME) {
      const fix = `Choose the players' columns with ${option("columns", "--column")}.`;
      throw new RowFault(`the name ${shown(name)} is over the limit of ${LONGEST_NAME} characters. ${fix}`);
    }
    // Names that differ only in their unreadable letters would be counted as one player.
    if (name.includes("\ufffd")) throw new RowFault(`the name ${shown(name)} is not UTF-8. Save the file as UTF-8.`);
    if (this.players.names.length === MOST_PLAYERS)
      throw new RowFault(`over the limit of ${grouped(MOST_PLAYERS)} players. Leave out those with the fewest votes.`);
  }

  #checkCluster(name: string): void {
    if (isNoName(name) && name !== "NA")
      throw new RowFault(`the cluster column ${shown(this.options.cluster)} needs a name or a number for every vote.`);
    if (this.clusters.names.length === MOST_CLUSTERS)
      throw new RowFault(`over the limit of ${grouped(MOST_CLUSTERS)} clusters. Fit a sample.`);
  }
}
