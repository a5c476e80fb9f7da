import { once } from "node:events";
import { existsSync, readFileSync, watch } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { dirname, extname, join, resolve } from "node:path";
import { codeOf, EloAuditError, messageOf, option } from "../base/errors.ts";
import { oneAtATime } from "../base/queue.ts";
import { auditNames } from "../workspace/audits.ts";
import { type BuildResult, buildIn } from "../workspace/build.ts";
import { type InWorkspace, Workspace } from "../workspace/workspace.ts";
import { EVENTS_PATH, errorPage, listPage, livePage } from "./preview-pages.ts";

/** Editors save in several steps. */
const SETTLE_MS = 10;
const REPORT_FILE = /^(report\.md|evidence\.json|chart-\d+\.svg)$/;
const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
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

/** Builds one audit at a time, and keeps what it extracted for as long as the profiles stay the same. */
class Builder {
  readonly root: string;
  /** Where each audit was last built. */
  readonly folders = new Map<string, string>();
  #workspace: Workspace | null = null;
  readonly #inTurn = oneAtATime();

  constructor(root: string) {
    this.root = root;
  }

  forget(): void {
    this.#workspace = null;
  }

  build(name: string): Promise<BuildResult> {
    return this.#inTurn(async (): Promise<BuildResult> => {
      try {
        this.#workspace ??= new Workspace(this.root);
        const result = await buildIn(this.#workspace, { audits: [name] });
        for (const { html } of result.audits) this.folders.set(name, join(this.root, dirname(html)));
        return result;
      } catch (error) {
        return { audits: [], errors: [{ name, message: messageOf(error) }] };
      }
    });
  }
}

/** A page or a file of the reports, and nothing else of the workspace. */
async function contentAt(
  path: string,
  builder: Builder,
): Promise<[extension: string, content: string | Buffer] | null> {
  const { root, folders } = builder;
  const names = auditNames(root);
  if (path === "/") return [".html", listPage(names)];
  const [, name = "", file, ...deeper] = path.split("/").map(decodeURIComponent);
  if (!names.includes(name) || file === undefined || deeper.length > 0) return null;
  if (REPORT_FILE.test(file) && folders.has(name)) return [extname(file), readFileSync(join(folders.get(name)!, file))];
  if (file !== "" && file !== "index.html") return null;
  // Building for each view also picks up readings that were taken since the last save.
  const { audits, errors } = await builder.build(name);
  return [
    ".html",
    audits[0] ? livePage(readFileSync(join(root, audits[0].html), "utf8"), audits[0]) : errorPage(root, errors[0]!),
  ];
}

/** Serves the reports on loopback, rebuilds an audit when it is saved, and has open pages reload. */
export async function preview({ workspace = ".", port = 0, onBuild }: PreviewOptions = {}): Promise<Preview> {
  const root = resolve(workspace);
  auditNames(root);
  const builder = new Builder(root);
  const listeners = new Set<ServerResponse>();
  const timers = new Map<string, NodeJS.Timeout>();

  async function respond({ url = "/", headers }: IncomingMessage, response: ServerResponse): Promise<void> {
    // Another site could point its own name at loopback, and read the drafts.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(headers.host ?? ""))
      return void response.writeHead(403).end("Forbidden");
    if (url === EVENTS_PATH) {
      response.writeHead(200, { "content-type": "text/event-stream" }).write(": open\n\n");
      listeners.add(response.on("close", () => listeners.delete(response)));
      return;
    }
    const found = await contentAt(url.split("?")[0]!, builder).catch(() => null);
    if (!found) return void response.writeHead(404).end("Not found");
    response.writeHead(200, { "content-type": TYPES[found[0]]!, "cache-control": "no-store" }).end(found[1]);
  }

  async function saved(kind: string, file: string): Promise<void> {
    if (kind === "sources") builder.forget();
    else if (/^[^.].*\.md$/i.test(file) && existsSync(join(root, kind, file))) {
      const result = await builder.build(file.slice(0, -3));
      onBuild?.(result);
    } else return;
    for (const listener of listeners) listener.write("data: reload\n\n");
  }

  const server = createServer(respond).listen(port, "127.0.0.1");
  await once(server, "listening").catch((error: unknown) => {
    throw codeOf(error) === "EADDRINUSE"
      ? new EloAuditError(`Port ${port} is in use. Choose another with ${option("port")}.`)
      : error;
  });
  const watchers = ["audits", "sources"]
    .filter((kind) => existsSync(join(root, kind)))
    .map((kind) =>
      watch(join(root, kind), (_, file) => {
        clearTimeout(timers.get(`${kind}/${file}`));
        timers.set(`${kind}/${file}`, setTimeout(saved, SETTLE_MS, kind, file ?? ""));
      }),
    );
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    async close(): Promise<void> {
      for (const watcher of watchers) watcher.close();
      for (const timer of timers.values()) clearTimeout(timer);
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
