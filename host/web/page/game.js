// The page shows what the server says and sends what is chosen. It holds no rule of the game.

/**
 * @typedef {"light" | "dark"} Side
 * @typedef {{name: string, side: Side, cells: number[], q: number | null}} Move
 * @typedef {{id: string, opponent: string, you: Side, cells: string, ply: number, placing: boolean,
 *   status: "playing" | "won" | "lost" | "drawn", moves: Move[], played: Move[], ring: number[],
 *   knowledge: {games: number, positions: number}}} Game
 */

const SIZE = 9;
const KEY = "pikkpakk-game";
/** @type {Record<string, string>} */
const KINDS = { w: "light", x: "dark", u: "target" };
/** For each distance from one cell of a slide to the next, its name and its arrow's angle. */
const WAYS = new Map([[1, ["right", "0deg"]], [SIZE, ["down", "90deg"]], [-1, ["left", "180deg"]], [-SIZE, ["up", "270deg"]]]);
const ENDINGS = {
  won: "You have won. It will remember how.",
  lost: "You have lost. It will remember how.",
  drawn: "The game is drawn.",
};
/** @type {Record<string, string>} */
const OPPONENTS = { learner: "Empty-headed", schooled: "Schooled", strong: "Strong" };
/** @type {Record<string, number[]>} The way of each arrow key, across and down. */
const ARROWS = { ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowUp: [0, -1] };
/** For an answer, in milliseconds. */
const PATIENCE = 20_000;
const PAUSE = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 430;

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const form = /** @type {HTMLFormElement} */ (part("terms"));
/** @type {Map<number, HTMLElement>} The marble in each cell. */
const marbles = new Map();
/** @type {Game | undefined} As the server last gave it. */
let current;

/** The server's own answer that it will not do something. */
class Refusal extends Error {
  /** @param {string} cause @param {number} status */
  constructor(cause, status) {
    super(cause);
    this.status = status;
  }
}

/** @param {HTMLElement} element @param {number} cell @param {number} [from] A neighbour to lean towards. */
function put(element, cell, from = cell) {
  element.style.setProperty("--x", String(0.74 * (cell % SIZE) + 0.26 * (from % SIZE)));
  element.style.setProperty("--y", String(0.74 * Math.floor(cell / SIZE) + 0.26 * Math.floor(from / SIZE)));
  return element;
}

/** @param {string} layer @param {string} tag @param {string} kind @param {number} cell */
function add(layer, tag, kind, cell) {
  return part(layer).appendChild(put(Object.assign(document.createElement(tag), { className: kind }), cell));
}

/** @param {string} mark @param {number[]} cells */
function markOnly(mark, cells) {
  marbles.forEach((marble, cell) => marble.classList.toggle(mark, cells.includes(cell)));
}

/** @param {string} words @param {string} status */
function say(words, status) {
  part("status").textContent = words;
  part("status").dataset.status = status;
}

/** @param {Move} move */
function wayOf({ cells }) {
  return WAYS.get(cells[cells.length - 1] - cells[cells.length - 2]);
}

/**
 * As in "row 3 right", or "c3".
 * @param {Move} move
 */
function nameOf(move) {
  const way = wayOf(move)?.[0];
  return way ? `${["left", "right"].includes(way) ? "row" : "column"} ${move.name[0]} ${way}` : move.name;
}

/** @param {Move} move */
async function act({ cells, side }) {
  if (cells.length === 1) marbles.set(cells[0], add("marbles", "div", side, cells[0]));
  for (let place = cells.length - 1; place > 0; place -= 1) {
    const marble = marbles.get(cells[place - 1]);
    marbles.delete(cells[place - 1]);
    if (marble) marbles.set(cells[place], put(marble, cells[place]));
  }
  await new Promise((done) => setTimeout(done, cells.length === 1 ? PAUSE / 3 : PAUSE));
}

/** @param {Game} game @param {Move} move */
function offer(game, move) {
  const [empty, last] = [...move.cells].reverse();
  const way = wayOf(move);
  const button = add("moves", "button", way ? "slide" : "place", empty);
  if (way) button.style.setProperty("--turn", way[1]);
  // Two lines can lead into the same cell.
  if (game.moves.filter((other) => other.cells[other.cells.length - 1] === empty).length > 1) {
    put(button, empty, last).classList.add("shared");
  }
  const value = button.appendChild(document.createElement("span"));
  value.textContent = move.q === null ? "new" : `${move.q > 0 ? "+" : ""}${move.q.toFixed(2)}`;
  value.className = move.q ? (move.q > 0 ? "good" : "bad") : "";
  button.setAttribute("aria-label", `${way ? "Slide" : "Place on"} ${nameOf(move)}`);
  button.dataset.move = move.name;
  button.dataset.cell = String(empty);
  button.onpointerenter = button.onfocus = () => markOnly("lit", move.cells);
  button.onpointerleave = button.onblur = () => markOnly("lit", []);
  button.onclick = () => attempt(() => play(game, move));
}

/** @param {Game} game @param {Move} move */
async function play(game, move) {
  part("moves").replaceChildren();
  markOnly("lit", []);
  markOnly("last", []);
  const acted = act(move);
  const sent = ask(`games/${game.id}/moves`, { move: move.name, ply: game.ply });
  // The move may have been made even though its answer is lost.
  const next = await sent
    .catch(async (fault) => {
      const now = await ask(`games/${game.id}`).catch(() => game);
      if (now.ply === game.ply) throw fault;
      return now;
    })
    .finally(() => acted);
  for (const reply of next.played.filter(({ side }) => side !== game.you)) await act(reply);
  return next;
}

/**
 * The marbles in words, for a screen reader.
 * @param {string} cells
 */
function describe(cells) {
  const rows = Array.from({ length: SIZE }, (_, row) => {
    const kinds = [...cells.slice(SIZE * row, SIZE * (row + 1))].map((letter) => KINDS[letter] ?? "empty");
    return Object.assign(document.createElement("li"), { textContent: `Row ${row + 1}, from a to i: ${kinds.join(", ")}.` });
  });
  part("rows").replaceChildren(...rows);
}

/** @param {Game} game */
function show(game) {
  current = game;
  marbles.clear();
  part("marbles").replaceChildren();
  part("moves").replaceChildren();
  [...game.cells].forEach((letter, cell) => KINDS[letter] && marbles.set(cell, add("marbles", "div", KINDS[letter], cell)));
  markOnly("last", game.played.slice(-1).flatMap((move) => move.cells));
  markOnly("ring", game.ring);
  describe(game.cells);
  game.moves.forEach((move) => offer(game, move));
  const reply = game.played.slice(-1).find(({ side }) => side !== game.you);
  const news = reply ? `It ${wayOf(reply) ? "slid" : "placed on"} ${nameOf(reply)}. ` : "";
  const turn = game.placing ? "Place a marble." : "Slide a line.";
  say(news + (game.status === "playing" ? turn : ENDINGS[game.status]), game.status);
  part("players").textContent = `You are ${game.you === "light" ? "Light" : "Dark"}, against ${OPPONENTS[game.opponent]}`;
  part("games").textContent = game.knowledge.games.toLocaleString("en");
  part("positions").textContent = game.knowledge.positions.toLocaleString("en");
  part("board").dataset.ply = String(game.ply);
  sessionStorage.setItem(KEY, game.id);
  localStorage.setItem(KEY, game.id);
}

/** @param {string} path @param {object} [body] @returns {Promise<Game>} */
async function ask(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/${path}`, { ...(body && post), signal: AbortSignal.timeout(PATIENCE) }).catch(() => {
    throw new Error("the server cannot be reached");
  });
  // A proxy's page, or a network's login page, is no JSON.
  const answer = await response.json().catch(() => ({}));
  if (typeof answer?.error === "string") throw new Refusal(answer.error, response.status);
  if (!response.ok || !answer?.id) throw new Error(`something other than the game has answered (status ${response.status})`);
  return answer;
}

function begin() {
  const terms = new FormData(form);
  return ask("games", { opponent: terms.get("opponent"), you: terms.get("you"), placing: terms.has("placing") });
}

/** This tab's game, or else the browser's last. A new one begins only if the server has no such game. */
async function resume() {
  const id = sessionStorage.getItem(KEY) || localStorage.getItem(KEY);
  if (!id) return begin();
  return ask(`games/${encodeURIComponent(id)}`).catch(async (fault) => {
    if (!(fault instanceof Refusal && fault.status === 404)) throw fault;
    const game = await begin();
    part("notice").textContent = "Your last game has expired, so this is a new one.";
    return game;
  });
}

/**
 * Does one thing at a time. After a failure it shows the game as the server last gave it.
 * @param {() => Promise<Game>} work
 */
async function attempt(work) {
  if (part("board").hasAttribute("aria-busy")) return;
  part("board").setAttribute("aria-busy", "true");
  part("retry").hidden = true;
  part("notice").textContent = "";
  const focused = /** @type {HTMLElement | null} */ (part("moves").querySelector(":focus-visible"));
  const slow = setTimeout(() => say("Waiting for the server…", "waiting"), 2 * PAUSE + 300);
  try {
    show(await work());
  } catch (fault) {
    if (current) show(current);
    say(`That did not work: ${/** @type {Error} */ (fault).message}.`, "failed");
    part("retry").hidden = false;
  }
  clearTimeout(slow);
  part("board").removeAttribute("aria-busy");
  if (focused) nearest(focused, [0, 0])?.focus();
}

/**
 * The move that is nearest to another, among those that lie some way from it, or else among all.
 * @param {HTMLElement} from @param {number[]} way
 */
function nearest(from, [across, down]) {
  const place = (/** @type {HTMLElement} */ button) => [Number(button.dataset.cell) % SIZE, Math.floor(Number(button.dataset.cell) / SIZE)];
  const [column, row] = place(from);
  const gaps = [...part("moves").querySelectorAll("button")].map((button) => {
    const [x, y] = place(button);
    const ahead = (x - column) * across + (y - row) * down;
    const distance = Math.abs(x - column) + Math.abs(y - row);
    // A step aside counts for more than any distance straight ahead.
    return { button, ahead, cost: distance + SIZE * (distance - ahead) };
  });
  return gaps.filter(({ ahead }) => ahead > 0 || (!across && !down)).sort((a, b) => a.cost - b.cost)[0]?.button;
}

/**
 * Follows the grid while marbles are placed, and else goes round the slides.
 * @param {number[]} way
 */
function moveFocus(way) {
  const buttons = [...part("moves").querySelectorAll("button")];
  const now = buttons.findIndex((button) => button === document.activeElement);
  const round = buttons[(now + way[0] + way[1] + buttons.length) % buttons.length];
  (now < 0 ? buttons[0] : current?.placing ? nearest(buttons[now], way) : round)?.focus();
}

/** Has the choices in the form and beside it outlast a reload. */
function rememberChoices() {
  const inputs = [...document.querySelectorAll("input")];
  const keyOf = (/** @type {HTMLInputElement} */ input) => `pikkpakk-${input.name}-${input.value}`;
  for (const input of inputs) input.checked = (localStorage.getItem(keyOf(input)) ?? String(input.checked)) === "true";
  document.addEventListener("change", () => inputs.forEach((input) => localStorage.setItem(keyOf(input), String(input.checked))));
}

document.addEventListener("keydown", (event) => {
  if (!(event.key in ARROWS) || event.altKey || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  moveFocus(ARROWS[event.key]);
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const isUnderWay = current?.status === "playing" && current.ply > 1;
  if (isUnderWay && !confirm("Leave this game unfinished, and start another?")) return;
  attempt(begin).then(() => part("status").scrollIntoView({ block: "nearest" }));
});

part("retry").addEventListener("click", () => attempt(resume));
for (let cell = 0; cell < SIZE * SIZE; cell += 1) add("hollows", "div", "", cell);
rememberChoices();
attempt(resume);
