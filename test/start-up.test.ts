import { expect, test } from "vitest";
import { newFolder } from "./support/folder.ts";

const WATCH_SCRIPTS = `const vm = require("node:vm");
vm.Script = class extends vm.Script {
  constructor(code, options) {
    super(code, options);
    console.error(this.cachedDataRejected === false ? "stored" : "compiled");
  }
};`;

test("V8 takes the stored bytecode of every chunk, also of those that a command loads late", async () => {
  const folder = newFolder({ "watch.cjs": WATCH_SCRIPTS, "board.csv": "name,rating\nAsh,1180\nElm,1100\n" });
  folder.env = { NODE_OPTIONS: "--require ./watch.cjs" };
  const { code, stderr } = await folder.run("extract", "board.csv");
  expect(code).toBe(0);
  expect(new Set(stderr.trim().split("\n"))).toEqual(new Set(["stored"]));
});
