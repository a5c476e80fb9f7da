/**
 * Has V8 optimise only what stays hot. Building reports runs a great many functions a little each, and optimising them
 * all takes a third of the processor time, with the run over before it pays. Node 20's V8 alone has this setting.
 */
export async function optimiseLater(): Promise<void> {
  if (!process.versions.v8.startsWith("11.3.")) return;
  (await import("node:v8")).setFlagsFromString("--interrupt-budget=1000000");
}
