import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { EloAuditError, messageOf } from "../base/errors.ts";
import type { Gate } from "./gate.ts";
import { USER_AGENT } from "./network.ts";
import type { Environment } from "./options.ts";

const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "chrome.exe"];
const MAC_APPS = ["Google Chrome", "Chromium"].map((name) => `Applications/${name}.app/Contents/MacOS/${name}`);
const WINDOWS_APPS = ["Google/Chrome/Application/chrome.exe", "Chromium/Application/chrome.exe"];

function within(folders: (string | undefined)[], names: string[]): string[] {
  // A relative folder on PATH would let a stranger's workspace supply the program.
  return names.flatMap((name) => folders.flatMap((folder) => (folder && isAbsolute(folder) ? join(folder, name) : [])));
}

/** The user's Chromium or Chrome: the one that ELO_AUDIT_BROWSER names, else on PATH, else where installers put it. */
export function findBrowser(env: Environment = process.env): string | null {
  const path = env.PATH?.split(delimiter) ?? [];
  const named = env.ELO_AUDIT_BROWSER;
  const candidates = named
    ? [...within(path, [named]), named]
    : [
        ...within([...path, "/opt/google/chrome", "/snap/bin"], COMMANDS),
        ...within(["/", homedir()], MAC_APPS),
        ...within([env.PROGRAMFILES, env["PROGRAMFILES(X86)"], env.LOCALAPPDATA], WINDOWS_APPS),
      ];
  return candidates.find((file) => existsSync(file) && statSync(file).isFile()) ?? null;
}

export const VIEWPORT = { width: 1280, height: 900 };

const INSTEAD = "or save the page from your own browser and store it with `elo-audit import`.";

/** They close each way to the network that is not the gate: the browser's own look-ups and proxy, and UDP. */
const SWITCHES = [
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  "--no-proxy-server",
  "--disable-quic",
  "--webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
];

export function requireBrowser(env: Environment): string {
  const program = findBrowser(env);
  if (program) return program;
  const cause = env.ELO_AUDIT_BROWSER ? "ELO_AUDIT_BROWSER names no program" : "none was found";
  throw new EloAuditError(
    `Rendering needs Chromium or Chrome, and ${cause}. Install one and name it in ELO_AUDIT_BROWSER, ${INSTEAD}`,
  );
}

export async function launchBrowser(executablePath: string): Promise<Browser> {
  const { chromium } = await import("playwright-core");
  // Chromium cannot start its sandbox as root.
  const chromiumSandbox = process.getuid?.() !== 0;
  return chromium.launch({ executablePath, chromiumSandbox, args: SWITCHES, timeout: 60_000 }).catch((error) => {
    const cause = /sandboxing failed|no usable sandbox/i.test(messageOf(error)) ? ": its sandbox cannot run here" : "";
    throw new EloAuditError(`The browser did not start${cause}. Name another in ELO_AUDIT_BROWSER, ${INSTEAD}`);
  });
}

/** A tab with no cookies or history, whose every connection goes through the gate. */
export async function openTab(browser: Browser, gate: Gate): Promise<Page> {
  const context = await browser.newContext({
    // Chromium reaches loopback and link-local addresses directly unless told not to.
    proxy: { server: gate.address, bypass: "<-loopback>" },
    userAgent: `Mozilla/5.0 (compatible) HeadlessChrome/${browser.version()} ${USER_AGENT}`,
    viewport: VIEWPORT,
    locale: "en-US",
    timezoneId: "UTC",
    acceptDownloads: false,
    serviceWorkers: "block",
  });
  return context.newPage();
}
