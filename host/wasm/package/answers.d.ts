// Options, and answers with the fields that the command prints with `--json`.
// A pair is by seat. Chances and equities are those of the player who decides; a pass is worth 1.

export interface EngineOptions {
  /** Rolls to look ahead, from 0 to 3. It is 2 unless given. */
  ply?: number;
  /** Settles close decisions by rollouts, which takes some 25 times as long. */
  deep?: boolean;
  /** With false, races are left to the network. */
  bearoff?: boolean;
}

export interface HintOptions {
  /** The most plays to list. Without it, all are. */
  top?: number;
  /** Judges as if the cube could not be turned again. */
  cubeless?: boolean;
}

export interface RolloutOptions extends HintOptions {
  /** Games for each line: 1,296 unless given. */
  trials?: number;
  /** How many of the best plays: 3 unless given. */
  top?: number;
  /** These plays, in place of the best. */
  plays?: string[];
  /** Rolls that the players look ahead: 0 unless given. */
  ply?: number;
  /** Stops each game after so many rolls. */
  truncate?: number;
  /** Drops a play once it is clearly not the best. */
  stop_early?: boolean;
  seed?: number;
}

export interface MatchOptions {
  /** The points that win it. Without it, play is for money. */
  length?: number;
  names?: [string, string];
  variant?: "backgammon" | "nackgammon" | "tavla";
  jacoby?: boolean;
  beavers?: boolean;
  /** Fixes the dice. Without it, they have a secret seed. */
  seed?: string;
  /** You give each roll. */
  real_dice?: boolean;
}

/** Is told how much of long work is done, from 0 to 1. */
export type Progress = (share: number) => void;

export type Seat = "first" | "second";

export interface Facts {
  xgid: string;
  gnubg_id: string;
  position_id: string;
  phase: "opening" | "to_roll" | "to_move" | "doubled" | "over";
  on_roll: Seat;
  to_act: Seat;
  dice: string | null;
  /** By point, counted from each seat's own side: 0 is off, and 25 the bar. */
  checkers: [number[], number[]];
  pips: [number, number];
  length: number;
  score: [number, number];
  crawford_game: boolean;
  cube: number;
  cube_owner: Seat | null;
  may_double: boolean;
}

export interface LegalPlay {
  play: string;
  /** What it leaves, with the opponent on roll. */
  position_id: string;
}

/** Wins include gammons, and gammons include backgammons. */
export interface Chances {
  win: number;
  win_gammon: number;
  win_backgammon: number;
  lose_gammon: number;
  lose_backgammon: number;
}

export interface Judged {
  chances: Chances;
  ply: number;
  /** If it was rolled out. */
  trials?: number;
  exact?: true;
}

export interface Play extends LegalPlay, Judged {
  equity: number;
}

/** For the player on roll. If that player may not double, only `no_double` counts. */
export interface Cube extends Judged {
  no_double: number;
  double_take: number;
  double_pass: number;
  action: string;
}

export interface Estimate {
  mean: number;
  standard_error: number;
  samples: number;
}

export interface Line {
  line: string;
  /** With the luck taken out. */
  equity: Estimate;
  plain_equity: Estimate;
  /** In the order of the fields of `Chances`. */
  chances: Estimate[];
}

export interface Rollout {
  trials: number;
  truncate: number | null;
  lines: Line[];
}

export interface Summary {
  games: number;
  score: [number, number];
  names: [string, string];
  length: number;
  winner: Seat | null;
  /** What was skipped or is unusual in a file. */
  notices: string[];
}

/** A rating (PR) is 500 times the equity lost per decision. */
export interface Performance {
  rating: number;
  decisions: number;
  cube_decisions: number;
  checker_rating: number;
  cube_rating: number;
  checker_loss: number;
  cube_loss: number;
  doubtful: number;
  errors: number;
  blunders: number;
  luck: number;
}

export interface Decision {
  made: string;
  best: string;
  loss: number;
  grade: "doubtful" | "error" | "blunder" | null;
  /** Whether it goes into the rating. */
  counts: boolean;
  plays?: Play[];
  cube?: Cube;
}

export interface Moment {
  game: number;
  move: number;
  seat: Seat;
  xgid: string;
  roll?: { dice: string; luck: number };
  decision?: Decision;
}

export interface Analysis {
  names: [string, string];
  score: [number, number];
  ply: number;
  deep: boolean;
  players: [Performance, Performance];
  notices: string[];
  moments: Moment[];
}

export interface Bench {
  kernel: string;
  /** At 0, 1 and 2-ply. */
  decisions_per_second: [number, number, number];
  fingerprint: string;
}
