import type { Cube, Facts, Play } from "../index.js";

/** What the page asks of its worker. */
export type Question = { position: string } | { file: File };

/** Each play comes with its own drawing. */
export interface Advice {
  facts: Facts;
  board: string;
  plays: (Play & { board: string })[];
  cube: Cube;
}

export type Reply = { advice: Advice } | { report: string } | { share: number } | { error: string };
