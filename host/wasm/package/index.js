// The entry for browsers and their workers.
import init, { Engine } from "./engine.js";

export { Engine, Match, afterPlay, diagram, facts, legalPlays } from "./engine.js";

/** @type {typeof import("./index.js").load} */
export async function load({ weights = new URL("desktop.sbw", import.meta.url), ...options } = {}) {
  const [bytes] = await Promise.all([weights instanceof Uint8Array ? weights : download(weights), init()]);
  return new Engine(bytes, options);
}

/** @param {string | URL} address */
async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`cannot fetch ${address}: status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}
