// The entry for Node.js, where files are read and not fetched.
import { readFileSync } from "node:fs";
import { Engine, initSync } from "./engine.js";

export { Engine, Match, afterPlay, diagram, facts, legalPlays } from "./engine.js";

initSync({ module: readFileSync(new URL("engine_bg.wasm", import.meta.url)) });

/** @type {typeof import("./index.js").load} */
export async function load({ weights = new URL("desktop.sbw", import.meta.url), ...options } = {}) {
  return new Engine(weights instanceof Uint8Array ? weights : readFileSync(weights), options);
}
