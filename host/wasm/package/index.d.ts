/// <reference lib="esnext.disposable" />
import type { EngineOptions } from "./answers.js";
import type { Engine } from "./engine.js";

export * from "./answers.js";
export { Engine, Match, afterPlay, diagram, facts, legalPlays } from "./engine.js";

export interface LoadOptions extends EngineOptions {
  /** A .sbw file: its address, in Node.js its path, or its bytes. Without it, the strongest is used. */
  weights?: string | URL | Uint8Array;
}

/** Starts the module and gives an engine. In a browser, nothing else works before this has. */
export function load(options?: LoadOptions): Promise<Engine>;
