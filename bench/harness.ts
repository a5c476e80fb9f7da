import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const ROOT = resolve(import.meta.dirname, "..");
const PEERS = process.env.ELO_AUDIT_PEERS ?? join(ROOT, "bench/.peers");

export const ELO_AUDIT: string[] = [process.execPath, join(ROOT, "dist/cli.js")];

/** One line of the results. A figure with no target is there for orientation. */
export interface Result {
  work: string;
  /** What was measured, with its unit: "0.11 s". */
  ours: string;
  peer?: string;
  /** The figure that the target is about: "4.2× faster". */
  figure?: string;
  target?: string;
  met?: boolean;
}

/** A program installed by bench/install-peers.sh, or null if it is absent. */
export function peer(name: "python" | "daff" | "observable"): string | null {
  const path = join(PEERS, name === "python" ? "conda/bin" : "node_modules/.bin", name);
  return existsSync(path) ? path : null;
}

/** A file of real data beside the checkout, or null if it is absent. */
export function sharedFile(name: string): string | null {
  const path = join(ROOT, "../shared/data", name);
  return existsSync(path) ? path : null;
}

const SCRATCH = mkdtempSync(join(tmpdir(), "elo-audit-bench-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true, force: true }));

export function scratchFolder(): string {
  return mkdtempSync(join(SCRATCH, "work-"));
}

export async function runCommand([program, ...args]: string[], cwd?: string): Promise<void> {
  // Some machines pin OpenBLAS to a slow kernel, or make Node parse extra certificates at every start. Neither is the default.
  const {
    OPENBLAS_CORETYPE: _core,
    OPENBLAS_L2_SIZE: _cache,
    NODE_EXTRA_CA_CERTS: _certificates,
    ...env
  } = process.env;
  const child = spawn(program!, args, {
    cwd,
    env: { ...env, OBSERVABLE_TELEMETRY_DISABLE: "true" },
    stdio: ["ignore", "ignore", "pipe"],
  });
  const errors: Buffer[] = [];
  child.stderr.on("data", (chunk: Buffer) => errors.push(chunk));
  const [code] = await once(child, "close");
  if (code !== 0) throw new Error(`${program} ${args.join(" ")} exited with ${code}: ${Buffer.concat(errors)}`);
}

export interface Timing {
  cwd?: string;
  runs?: number;
  /** Called before each run, off the clock. */
  before?: () => void;
}

/** Runs are repeated for no longer than this, which keeps the whole bench to a few minutes. */
const ENOUGH_SECONDS = 3;

/** The median seconds that `work` takes, after one run to warm the disk cache unless that run is long. */
export async function timeWork(work: () => unknown, { runs = 5, before }: Timing = {}): Promise<number> {
  const times: number[] = [];
  for (let spent = 0; times.length <= runs && spent < ENOUGH_SECONDS; spent += times.at(-1)!) {
    before?.();
    const start = performance.now();
    await work();
    times.push((performance.now() - start) / 1000);
  }
  const counted = times.slice(times.length > 1 ? 1 : 0).sort((a, b) => a - b);
  return counted[counted.length >> 1]!;
}

/** The whole process, start-up included. */
export function timeCommand(command: string[], timing: Timing = {}): Promise<number> {
  return timeWork(() => runCommand(command, timing.cwd), timing);
}

export function seconds(time: number): string {
  return `${time.toFixed(time < 1 ? 3 : 2)} s`;
}

export const ARENA_PAGE: string | null = sharedFile("boards/arena-html/text-2026-02-28.html");

/** The seconds that pandas takes to read a page's tables, or null where it is not installed. */
export async function timePandas(page: string): Promise<number | null> {
  const python = peer("python");
  return python
    ? timeCommand([python, "-c", "import sys, pandas; pandas.read_html(sys.argv[1])", page], { runs: 9 })
    : null;
}

/** Our time against a peer's, which is null where the peer is not installed. */
export function against(work: string, ours: number, name: string, theirs: number | null, times: number): Result {
  const target = `${times}× faster`;
  if (theirs === null) return { work, ours: seconds(ours), peer: `${name}: not installed`, target };
  const figure = `${(theirs / ours).toFixed(1)}× faster`;
  return {
    work,
    ours: seconds(ours),
    peer: `${name}: ${seconds(theirs)}`,
    figure,
    target,
    met: theirs / ours >= times,
  };
}

/** Ten times the input may take at most ten times as long. */
export function tenfold(work: string, usual: number, large: number): Result {
  const figure = `${(large / usual).toFixed(1)}× the time`;
  return { work, ours: seconds(large), figure, target: "at most 10×", met: large / usual <= 10 };
}
