// The page shows what the server says and sends what is chosen. It holds no rule of the game.

/**
 * @typedef {"light" | "dark"} Side
 * @typedef {{name: string, side: Side, cells: number[], q: number | null}} Move
 * @typedef {{id: string, opponent: string, you: Side, cells: string, ply: number, placing: boolean,
 *   status: "playing" | "won" | "lost" | "drawn", moves: Move[], played: Move[],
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
const PAUSE = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 430;

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const form = /** @type {HTMLFormElement} */ (part("terms"));
/** @type {Map<number, HTMLElement>} The marble in each cell. */
const marbles = new Map();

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
  const way = WAYS.get(empty - last);
  const button = add("moves", "button", way ? "slide" : "place", empty);
  const line = move.name[0];
  const words = way ? `Slide ${Math.abs(empty - last) === 1 ? "row" : "column"} ${line} ${way[0]}` : `Place on ${move.name}`;
  if (way) button.style.setProperty("--turn", way[1]);
  // Two lines can lead into the same cell.
  if (game.moves.filter((other) => other.cells[other.cells.length - 1] === empty).length > 1) {
    put(button, empty, last).classList.add("shared");
  }
  const value = button.appendChild(document.createElement("span"));
  value.textContent = move.q === null ? "new" : `${move.q > 0 ? "+" : ""}${move.q.toFixed(2)}`;
  value.className = move.q ? (move.q > 0 ? "good" : "bad") : "";
  button.setAttribute("aria-label", words);
  button.dataset.move = move.name;
  button.onpointerenter = button.onfocus = () => markOnly("lit", move.cells);
  button.onpointerleave = button.onblur = () => markOnly("lit", []);
  button.onclick = () => attempt(async () => {
    part("moves").replaceChildren();
    markOnly("lit", []);
    markOnly("last", []);
    const [next] = await Promise.all([ask(`games/${game.id}/moves`, { move: move.name, ply: game.ply }), act(move)]);
    for (const reply of next.played.slice(1)) await act(reply);
    return next;
  });
}

/** @param {Game} game */
function show(game) {
  marbles.clear();
  part("marbles").replaceChildren();
  part("moves").replaceChildren();
  [...game.cells].forEach((letter, cell) => KINDS[letter] && marbles.set(cell, add("marbles", "div", KINDS[letter], cell)));
  markOnly("last", game.played.slice(-1).flatMap((move) => move.cells));
  game.moves.forEach((move) => offer(game, move));
  const turn = `You are ${game.you === "light" ? "Light" : "Dark"}. ${game.placing ? "Place a marble." : "Slide a line."}`;
  say(game.status === "playing" ? turn : ENDINGS[game.status], game.status);
  part("games").textContent = game.knowledge.games.toLocaleString("en");
  part("positions").textContent = game.knowledge.positions.toLocaleString("en");
  part("board").dataset.ply = String(game.ply);
  sessionStorage.setItem(KEY, game.id);
  localStorage.setItem(KEY, game.id);
}

/** @param {string} path @param {object} [body] @returns {Promise<Game>} */
async function ask(path, body) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/${path}`, body && options);
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** This tab's game, or else the browser's last. */
function resume() {
  const id = sessionStorage.getItem(KEY) || localStorage.getItem(KEY);
  return id ? ask(`games/${encodeURIComponent(id)}`) : Promise.reject(new Error("there is no game yet"));
}

function begin() {
  const terms = new FormData(form);
  say("Setting up…", "playing");
  return ask("games", { opponent: terms.get("opponent"), you: terms.get("you"), placing: terms.has("placing") });
}

/**
 * Does one thing at a time. After a failure it shows the game as the server has it.
 * @param {() => Promise<Game>} work
 */
async function attempt(work) {
  if (part("board").hasAttribute("aria-busy")) return;
  part("board").setAttribute("aria-busy", "true");
  const hadFocus = part("moves").querySelector(":focus-visible") !== null;
  try {
    show(await work());
  } catch (fault) {
    await resume().then(show, () => {});
    say(`That did not work: ${fault instanceof TypeError ? "the server cannot be reached" : /** @type {Error} */ (fault).message}.`, "failed");
  }
  part("board").removeAttribute("aria-busy");
  if (hadFocus) focusBy(1);
}

/**
 * Goes round the moves.
 * @param {number} step
 */
function focusBy(step) {
  const buttons = [...part("moves").querySelectorAll("button")];
  const now = buttons.findIndex((button) => button === document.activeElement);
  if (buttons.length > 0) buttons[now < 0 ? 0 : (now + step + buttons.length) % buttons.length].focus();
}

document.addEventListener("keydown", (event) => {
  if (!event.key.startsWith("Arrow") || event.altKey || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  focusBy(["ArrowRight", "ArrowDown"].includes(event.key) ? 1 : -1);
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(begin).then(() => part("status").scrollIntoView({ block: "nearest" }));
});

for (let cell = 0; cell < SIZE * SIZE; cell += 1) add("hollows", "div", "", cell);
attempt(async () => {
  const game = await resume().catch(begin);
  for (const input of form.querySelectorAll("input")) {
    if (input.type === "radio") input.checked = [game.opponent, game.you].includes(input.value);
  }
  return game;
});
