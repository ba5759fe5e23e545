// Run by `cargo test` in a folder where the packed module is installed.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import test from "node:test";
import { gzipSync } from "node:zlib";
import { Match, afterPlay, diagram, facts, legalPlays, load } from "sheshbesh";

const engine = await load();
const quick = await load({ ply: 0 });
const inCheckout = (path) => `${process.env.CHECKOUT}/${path}`;
const MATCH = inCheckout("tests/fuzz/seeds/matches/match.mat");
const RACE = "XGID=-ABC------------------cba-:0:0:1:00:0:0:0:0:10";

const printed = (...words) => execFileSync(process.env.SHESHBESH, [...words, "--json"], { encoding: "utf8" });
const command = (...words) => JSON.parse(printed(...words).split("\n")[0]);

test("the answers are those of the program", () => {
  assert.deepEqual(legalPlays("start 66"), command("moves", "start", "66").plays);
  assert.deepEqual(engine.plays("start 43"), command("hint", "start", "43").plays);
  assert.deepEqual(engine.cube(RACE), command("hint", RACE).cube);
  assert.deepEqual(engine.rollout("start 43", { trials: 36 }), command("rollout", "start", "43", "--trials", "36"));
  assert.deepEqual({ ...engine.analyze(Match.read(readFileSync(MATCH))), file: MATCH }, command("analyze", MATCH));
});

test("the vector kernel has the fingerprint of the program", () => {
  const { kernel, fingerprint } = engine.bench();
  assert.deepEqual([kernel, fingerprint], ["simd128", command("bench").fingerprint]);
});

test("the module is no more than 400 KB gzipped", () => {
  assert.ok(gzipSync(readFileSync("node_modules/sheshbesh/engine_bg.wasm")).length <= 400000);
});

test("other weights are taken as a path or as bytes", async () => {
  const path = inCheckout("weights/tiny.sbw");
  const expected = command("hint", "start", "43", "--weights", "tiny").plays;
  assert.deepEqual((await load({ weights: path })).plays("start 43"), expected);
  assert.deepEqual((await load({ weights: readFileSync(path) })).plays("start 43"), expected);
});

test("files of every format and encoding are read", () => {
  for (const name of ["match.xg", "gnubg.sgf"]) {
    const path = inCheckout(`tests/fuzz/seeds/matches/${name}`);
    assert.deepEqual(Match.read(readFileSync(path)).summary(), command("replay", path));
  }
  const match = new Match({ length: 1, names: ["Zoë", "Ben"] });
  while (!match.summary().winner) quick.act(match);
  const text = match.toMat().replaceAll("\n", "\r\n");
  for (const bytes of [Buffer.from(text), Buffer.from(text, "latin1"), Buffer.from(`\ufeff${text}`, "utf16le")]) {
    assert.deepEqual(Match.read(bytes).summary(), match.summary());
  }
});

test("a match is played by hand", () => {
  const match = new Match({ length: 5, real_dice: true });
  match.roll("31");
  match.play("8/5 6/5");
  assert.equal(match.position.position_id, afterPlay("start 31", "8/5 6/5").position_id);
  match.double();
  match.take();
  assert.ok(match.undo());
  match.drop();
  match.nextGame();
  match.roll("12");
  match.resign("gammon");
  assert.deepEqual(match.summary().score, [2, 1]);
});

test("bad input throws an error that names it, and the module goes on", async () => {
  assert.throws(() => facts("nonsense"), /bad Position ID/);
  assert.throws(() => engine.plays("start"), /dice are missing/);
  assert.throws(() => engine.plays("start 31", { tpo: 1 }), /unknown field `tpo`/);
  assert.throws(() => engine.plays("start 31", { top: -1 }), /bad options/);
  assert.throws(() => diagram("start 31", "24/18"), /cannot play/);
  assert.throws(() => new Match().take(), Error);
  assert.throws(() => quick.act(new Match(), "god"), /the levels are/);
  await assert.rejects(load({ ply: 4 }), /from 0 to 3/);
  await assert.rejects(load({ weights: new Uint8Array(9) }), Error);
  assert.equal(facts("start").pips[0], 167);
});

test("long work tells its progress", () => {
  const shares = [];
  quick.report(Match.read(readFileSync(MATCH)), (share) => shares.push(share));
  assert.ok(shares.length > 10 && shares.at(-1) === 1);
});

test("real answers are written for the type checker", async () => {
  const match = Match.read(readFileSync(MATCH));
  const answers = {
    Facts: facts("start 31"),
    Cube: engine.cube(RACE),
    Play: (await load({ deep: true })).plays("start 43")[0],
    Rollout: quick.rollout("start", { trials: 2 }),
    Summary: match.summary(),
    Analysis: quick.analyze(match),
    Bench: quick.bench(),
  };
  const lines = Object.entries(answers).map(([type, answer]) => `export const a${type}: types.${type} = ${JSON.stringify(answer)};`);
  writeFileSync("answers.ts", ['import type * as types from "sheshbesh";', ...lines].join("\n"));
  assert.ok(answers.Cube.exact && answers.Play.trials);
});
