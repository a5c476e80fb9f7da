import { readFileSync } from "node:fs";
import { cached } from "../../base/collections.ts";
import { packaged } from "../../base/package.ts";
import { escapeMarkup } from "./escape.ts";
import { slot } from "./slots.ts";

const assets = new Map<string, string>();

/** A style sheet or script of ours, as bundled. It goes inside the page, which then stands alone. */
function asset(name: string): string {
  return cached(assets, name, () => readFileSync(packaged("dist/browser", name), "utf8").trim());
}

interface PageParts {
  title: string;
  description: string;
  /** HTML. */
  main: string;
  footer?: string;
  scripts?: string[];
}

export function htmlPage({ title, description, main, footer, scripts = [] }: PageParts): string {
  const [name, about] = [escapeMarkup(title), escapeMarkup(description)];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${name}</title>
<meta name="description" content="${about}">
<meta property="og:type" content="article">
<meta property="og:title" content="${name}">
<meta property="og:description" content="${about}">
<meta name="twitter:card" content="summary">
<link rel="icon" href="data:,">
${slot("head")}
<style>${asset("style.css")}</style>
</head>
<body>
${slot("navigation")}
<main>
${main}</main>
${footer ? `<footer>${footer}</footer>\n` : ""}${scripts.map((script) => `<script>${asset(script)}</script>\n`).join("")}</body>
</html>
`;
}
