// The engine thinks here, so that the page never freezes.
import { Match, diagram, facts, load } from "../index.js";

const PLAYS_SHOWN = 8;
const loading = load();

/** @param {import("./messages.js").Reply} reply */
const tell = (reply) => self.postMessage(reply);

/** @param {import("./messages.js").Question} question */
async function answer(question) {
  const engine = await loading;
  if ("file" in question) {
    const match = Match.read(new Uint8Array(await question.file.arrayBuffer()));
    return tell({ report: engine.report(match, (share) => tell({ share })) });
  }
  const { position } = question;
  const found = facts(position);
  const best = found.dice ? engine.plays(position, { top: PLAYS_SHOWN }) : [];
  const plays = best.map((play) => ({ ...play, board: diagram(position, play.play) }));
  tell({ advice: { facts: found, board: diagram(position), plays, cube: engine.cube(position) } });
}

self.addEventListener("message", ({ data }) => {
  answer(data).catch((error) => tell({ error: "file" in data ? `${data.file.name}: ${error.message}` : error.message }));
});
