import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { dirname, extname, join, resolve } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import { codeOf, EloAuditError, explained, messageOf, option } from "../base/errors.ts";
import { listFolder, sha256 } from "../base/files.ts";
import { oneAtATime } from "../base/queue.ts";
import { auditFiles, auditNames } from "../workspace/audits.ts";
import { type BuildResult, type BuiltAudit, buildIn } from "../workspace/build.ts";
import { type InWorkspace, Workspace } from "../workspace/workspace.ts";
import { errorPage, listPage, live, STATE_PATH } from "./preview-pages.ts";

const LOOK_EVERY_MS = 100;
const REPORT_FILE = /^(report\.md|evidence\.json|chart-\d+\.svg)$/;
const NOT_FOUND = "No report has this address. Its audit may have been renamed or deleted.";
const TYPES: Record<string, string> = {
  ".md": "text/plain; charset=utf-8",
  ".json": "application/json",
  ".svg": "image/svg+xml",
};

export interface PreviewOptions extends InWorkspace {
  /** By default, any free one. */
  port?: number | undefined;
  /** Told of the build that follows each save. */
  onBuild?: ((result: BuildResult) => void) | undefined;
}

export interface Preview {
  url: string;
  close(): Promise<void>;
}

const isPage = (step: string): boolean => step === "" || step === "index.html";

/** Changes when a file is written or replaced, or a folder gains or loses an entry, down to `depth` levels. */
function stampOf(path: string, depth = 0): string {
  try {
    const { ino, size, ctimeMs } = statSync(path);
    const within = depth > 0 ? listFolder(path).map((name) => stampOf(join(path, name), depth - 1)) : [];
    return [ino, size, ctimeMs, ...within].join();
  } catch (error) {
    return messageOf(error);
  }
}

/** A folder that cannot be read just now has none. */
function auditStamps(root: string): Map<string, string> {
  try {
    return new Map([...auditFiles(root)].map(([name, file]) => [name, stampOf(join(root, file))]));
  } catch {
    return new Map();
  }
}

/**
 * Follows a workspace by looking at its files: a watch is lost with its folder, and misses one that is made later.
 * Builds one audit at a time, and keeps what it extracted for as long as the profiles stay the same.
 */
class LiveWorkspace {
  readonly root: string;
  readonly inTurn = oneAtATime();
  /** Each audit's stamp. */
  audits = new Map<string, string>();
  readonly #run = randomUUID();
  #profiles = "";
  #shared = "";
  #workspace: Workspace | null = null;

  constructor(root: string) {
    this.root = root;
  }

  /** Returns the audits that were saved since the last look. */
  look(): string[] {
    const { root, audits: before } = this;
    const profiles = stampOf(join(root, "sources"), 1);
    if (profiles !== this.#profiles) this.#workspace = null;
    this.#profiles = profiles;
    this.audits = auditStamps(root);
    const readings = stampOf(join(root, "snapshots", "readings"), 1);
    this.#shared = sha256([this.#run, profiles, readings, ...this.audits.keys()].join("\n"));
    return [...this.audits].flatMap(([name, stamp]) => (before.get(name) === stamp ? [] : [name]));
  }

  stateOf(name: string): string {
    return sha256(this.#shared + this.audits.get(name));
  }

  /** `use` reads the report's files before another build can replace them. */
  build(name: string, use: (result: BuildResult) => void): Promise<void> {
    const built = async (): Promise<BuildResult> => {
      this.#workspace ??= new Workspace(this.root);
      return buildIn(this.#workspace, { audits: [name] });
    };
    const failed = (error: unknown): BuildResult => ({
      audits: [],
      errors: [{ name, message: messageOf(explained(error)) }],
    });
    return this.inTurn(() => built().catch(failed).then(use));
  }
}

/** Serves the reports on loopback, rebuilds an audit when it is saved, and has open pages reload. */
export async function preview({ workspace: folder = ".", port = 0, onBuild }: PreviewOptions = {}): Promise<Preview> {
  const workspace = new LiveWorkspace(resolve(folder));
  auditNames(workspace.root);
  workspace.look();
  const look = (): void => {
    for (const name of workspace.look()) if (onBuild) workspace.build(name, onBuild);
  };

  /** With a page or a file of the reports, and nothing else of the workspace. */
  async function respond({ url = "/", headers }: IncomingMessage, response: ServerResponse): Promise<void> {
    const send = (status: number, type: string, content: string | Buffer): void =>
      void response.writeHead(status, { "content-type": type, "cache-control": "no-store" }).end(content);
    // Another site could point its own name at loopback, and read the drafts.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(headers.host ?? "")) return send(403, "text/plain", "Forbidden");
    const [path = "", query = ""] = url.split("?");
    if (path === STATE_PATH) return send(200, "text/plain", workspace.stateOf(percentDecode(query)));
    const [, name = "", file, ...deeper] = path.split("/").map((step) => percentDecode(step));
    look();
    // Taken before the build, so that a save during it shows as a change.
    const state = workspace.stateOf(name);
    const show = (status: number, html: string, report?: BuiltAudit): void =>
      send(status, "text/html; charset=utf-8", live(html, name, state, report));
    const notFound = (): void => show(404, listPage(workspace.audits.keys(), "Not found", NOT_FOUND));
    if (file === undefined) {
      if (workspace.audits.has(name)) return void response.writeHead(302, { location: `${path}/` }).end();
      return isPage(name) ? show(200, listPage(workspace.audits.keys(), "Audits")) : notFound();
    }
    if (deeper.length > 0 || !workspace.audits.has(name) || !(isPage(file) || REPORT_FILE.test(file)))
      return notFound();
    const serve = ({ audits: [built], errors }: BuildResult): void => {
      const content = built && readFileSync(join(workspace.root, dirname(built.html), file || "index.html"));
      if (!content) show(200, errorPage(workspace.root, errors[0]!));
      else if (isPage(file)) show(200, content.toString(), built);
      else send(200, TYPES[extname(file)]!, content);
    };
    await workspace.build(name, serve).catch(notFound);
  }

  const server = createServer(respond).listen(port, "127.0.0.1");
  await once(server, "listening").catch((error: unknown) => {
    const fault = { EADDRINUSE: "is in use", EACCES: "is not open to you" }[codeOf(error) ?? ""];
    throw fault ? new EloAuditError(`Port ${port} ${fault}. Choose another with ${option("port")}.`) : error;
  });
  const timer = setInterval(look, LOOK_EVERY_MS);
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    async close(): Promise<void> {
      clearInterval(timer);
      const closed = once(server, "close");
      server.close().closeAllConnections();
      await workspace.inTurn(() => closed);
    },
  };
}
