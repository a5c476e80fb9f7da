import { option } from "../base/errors.ts";
import { grouped } from "../base/format.ts";
import { decimalMarkOf } from "../boards/cell-numbers.ts";
import { type Meeting, MOST_PLAYERS, Tally } from "../ratings/bradley-terry/tally.ts";
import { Cells, isNoName, Register, textOf } from "./cells.ts";
import { couldBeHeader, type Mapping, mappingOf } from "./mapping.ts";
import type { FitOptions, Meaning } from "./options.ts";
import { faultAt, type Heading, type Receiver, RowFault, type Sheet, shown } from "./sheet.ts";

/** The rows that are held back to see how the file writes its numbers and its winners. */
const SAMPLE_ROWS = 1000;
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
export class Intake implements Receiver {
  readonly tally: Tally;
  readonly players = new Register();
  readonly clusters = new Register();
  readonly mapping: VoteMapping = { layout: "", columns: {}, labels: {} };
  /** Rows with no result, votes of a player against itself, and the two kinds of vote that Arena does not count. */
  readonly skipped = { undecided: 0, againstSelf: 0, unblinded: 0, unsampled: 0 };
  readonly label: string;
  readonly #options: FitOptions;

  constructor(label: string, options: FitOptions) {
    this.label = label;
    this.#options = options;
    this.tally = new Tally(options.control?.length ?? 0, Boolean(options.online));
  }

  get chosen(): string[] {
    return Object.values(this.#options.columns ?? {}).filter(Boolean);
  }

  recognises(columns: string[], named = this.chosen): boolean {
    return couldBeHeader(columns, named);
  }

  open(heading: Heading): Sheet {
    const chosen = { ...heading.standard, ...this.#options.columns };
    const mapping = mappingOf(heading.columns, { ...this.#options, columns: chosen }, this.label);
    this.mapping.layout = mapping.layout.name;
    for (const [purpose, columns] of Object.entries(mapping.used))
      this.mapping.columns[purpose] = columns.map((column) => heading.columns[column]).join(", ");
    const held: { row: unknown[]; place: number }[] = [];
    let count: ((row: unknown[]) => void) | undefined;
    const take = (row: unknown[], place: number): void => {
      if (!count) {
        if (held.push({ row: row.slice(), place }) === SAMPLE_ROWS) release();
        return;
      }
      try {
        count(row);
      } catch (error) {
        throw error instanceof RowFault ? faultAt(heading.where(place), error.message) : error;
      }
    };
    const sides = mapping.layout.needs.slice(0, 2).map((field) => mapping.fields[field][0]!);
    let { doubtful } = heading;
    /** A line that was taken for the header is a vote if it names a player and has a result. */
    const reconsider = (isPlayer: (name: string) => boolean): void => {
      if (!doubtful) return;
      const { cells, place, likely } = doubtful;
      const plays = sides.some((column) => isPlayer(cells[column]!));
      if (!plays && !likely) return;
      doubtful = undefined;
      try {
        take(cells, place);
      } catch (error) {
        if (plays && likely) throw error;
      }
    };
    const release = (): void => {
      const sample = held.map(({ row }) => row);
      count ??= this.#counter(heading, mapping, sample);
      reconsider((name) => sample.some((row) => sides.some((column) => textOf(row[column]) === name)));
      for (const { row, place } of held.splice(0)) take(row, place);
    };
    const close = (): void => {
      release();
      reconsider((name) => this.players.find(name) !== undefined);
    };
    return { wanted: [...new Set(Object.values(mapping.used).flat())], take, close };
  }

  #counter(heading: Heading, mapping: Mapping, sample: unknown[][]): (row: unknown[]) => void {
    const { layout, fields, cluster, controls, used } = mapping;
    const [[neutral], [anony], [sampled]] = [fields.neutral, fields.anony, fields.sampled];
    const [a, b] = [fields[layout.needs[0]][0]!, fields[layout.needs[1]][0]!];
    const numeric = Object.entries(used).flatMap(([purpose, columns]) =>
      /^(a|b|winner|loser|cluster|sampled)$/.test(purpose) ? [] : columns,
    );
    const mark = decimalMarkOf(sample.flatMap((row) => numeric.map((column) => textOf(row[column]))));
    const cells = new Cells(heading.columns, mark ?? heading.decimalMark ?? ".");
    const onLabel = (label: string, meaning: Meaning): void => {
      if (Object.keys(this.mapping.labels).length < MOST_LABELS_SHOWN) this.mapping.labels[label] = meaning;
    };
    const readOutcomes = layout.reader({ fields, cells, sample, labels: this.#options.labels ?? {}, onLabel });
    // Among two-letter codes, NA is Namibia.
    const areCodes = sample.every((row) => /^[A-Z]{2}$/.test(textOf(row[a])));
    const checkPlayer = (name: string): void => this.#checkPlayer(name, areCodes && name === "NA");
    const checkCluster = (name: string): void => this.#checkCluster(name);
    const contrasts = controls.map(() => 0);
    const meeting: Meeting = { a: 0, b: 0, wins: 0, ties: 0, losses: 0, neutral: false, cluster: 0, contrasts };
    const { online, arena } = this.#options;

    return (row) => {
      const votes = readOutcomes(row, meeting) ? meeting.wins + meeting.ties + meeting.losses : 0;
      if (votes === 0) {
        this.skipped.undecided++;
        return;
      }
      const isBlind = anony === undefined || cells.flag(row, anony);
      if (!isBlind || (sampled !== undefined && !cells.sampled(row, sampled))) {
        this.skipped[isBlind ? "unsampled" : "unblinded"] += votes;
        return;
      }
      if (online && votes > 1)
        throw new RowFault("online Elo needs one vote a row, in order, and this row counts several.");
      meeting.a = this.players.numberOf(row[a], checkPlayer);
      meeting.b = this.players.numberOf(row[b], checkPlayer);
      if (meeting.a === meeting.b) {
        this.skipped.againstSelf += votes;
        return;
      }
      if (neutral !== undefined) meeting.neutral = cells.flag(row, neutral);
      if (cluster !== undefined) meeting.cluster = this.clusters.numberOf(row[cluster], checkCluster);
      for (let control = 0; control < controls.length; control++) {
        const [first, second] = controls[control]!;
        // Arena's logs may hold null where there was nothing to count.
        const isEmpty = arena && (row[first] ?? row[second] ?? null) === null;
        const own = isEmpty ? 0 : cells.amount(row, first);
        const rival = isEmpty ? 0 : cells.amount(row, second);
        contrasts[control] = (own - rival) / (arena ? own + rival || 1 : own + rival + 1);
      }
      if (this.tally.cells >= MOST_CELLS)
        throw new RowFault(`over the limit of ${grouped(MOST_CELLS)} distinct rows. Fit a sample.`);
      this.tally.add(meeting);
    };
  }

  #checkPlayer(name: string, isCode: boolean): void {
    if (isNoName(name) && !isCode)
      throw new RowFault(`a player has no name${name && `, only ${shown(name)}`}. Fill it in, or remove the row.`);
    if (name.length > LONGEST_NAME)
      throw new RowFault(
        `the name ${shown(name)} is over the limit of ${LONGEST_NAME} characters. Choose the players' columns with ${option("columns", "--column")}.`,
      );
    // Names that differ only in their unreadable letters would be counted as one player.
    if (name.includes("\ufffd")) throw new RowFault(`the name ${shown(name)} is not UTF-8. Save the file as UTF-8.`);
    if (this.players.names.length === MOST_PLAYERS)
      throw new RowFault(`over the limit of ${grouped(MOST_PLAYERS)} players. Leave out those with the fewest votes.`);
  }

  #checkCluster(name: string): void {
    if (isNoName(name) && name !== "NA")
      throw new RowFault(`the cluster column ${shown(this.#options.cluster)} needs a name or a number for every vote.`);
    if (this.clusters.names.length === MOST_CLUSTERS)
      throw new RowFault(`over the limit of ${grouped(MOST_CLUSTERS)} clusters. Fit a sample.`);
  }
}
