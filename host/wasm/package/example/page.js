/** @typedef {import("./messages.js").Advice} Advice */
/** @typedef {import("./messages.js").Reply} Reply */

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const input = (id) => /** @type {HTMLInputElement} */ (element(id));
const progress = /** @type {HTMLProgressElement} */ (element("progress"));
const report = /** @type {HTMLIFrameElement} */ (element("report"));

let worker = startWorker();
let isBusy = false;

function startWorker() {
  const started = new Worker("worker.js", { type: "module" });
  started.addEventListener("message", ({ data }) => receive(data));
  started.addEventListener("error", () => receive({ error: "The engine could not be loaded." }));
  return started;
}

/**
 * A question that is still being answered is given up, along with its worker.
 * @param {import("./messages.js").Question} question
 */
function ask(question) {
  if (isBusy) {
    worker.terminate();
    worker = startWorker();
  }
  isBusy = true;
  say("file" in question ? `Analysing ${question.file.name}…` : "Thinking…");
  worker.postMessage(question);
}

/** @param {string} words */
function say(words, isError = false) {
  element("status").textContent = words.charAt(0).toUpperCase() + words.slice(1);
  element("status").classList.toggle("error", isError);
}

/** @param {Reply} reply */
function receive(reply) {
  progress.hidden = !("share" in reply);
  if ("share" in reply) {
    progress.value = reply.share;
    return;
  }
  isBusy = false;
  say("error" in reply ? reply.error : "", "error" in reply);
  element("advice").hidden = !("advice" in reply);
  report.hidden = !("report" in reply);
  if ("advice" in reply) {
    element("board").innerHTML = reply.advice.board;
    (reply.advice.facts.dice ? showPlays : showCube)(reply.advice);
  } else if ("report" in reply) {
    URL.revokeObjectURL(report.src);
    report.src = URL.createObjectURL(new Blob([reply.report], { type: "text/html" }));
  }
}

/** @param {number} equity */
const signed = (equity) => (equity < 0 ? "−" : "+") + Math.abs(equity).toFixed(3);
/** @param {number} chance */
const percent = (chance) => `${(100 * chance).toFixed(1)}%`;

/**
 * @param {string} verdict
 * @param {string[]} heads
 * @param {string[][]} rows
 */
function showTable(verdict, heads, rows) {
  /** @type {(tag: string, texts: string[]) => HTMLElement[]} */
  const cells = (tag, texts) => texts.map((textContent) => Object.assign(document.createElement(tag), { textContent }));
  const lines = rows.map((texts) => {
    const line = document.createElement("tr");
    line.append(...cells("td", texts));
    return line;
  });
  element("verdict").textContent = verdict;
  element("heads").replaceChildren(...cells("th", rows.length ? heads : []));
  element("rows").replaceChildren(...lines);
  return lines;
}

/** @param {Advice} advice */
function showPlays({ facts, plays }) {
  const rows = plays.map(({ play, equity, chances, ply, exact }, rank) => [
    play,
    signed(equity),
    rank ? signed(equity - plays[0].equity) : "",
    percent(chances.win),
    percent(chances.win_gammon),
    exact ? "exact" : `${ply}-ply`,
  ]);
  const verdict = plays.length ? `${facts.dice} to play` : `${facts.dice} cannot be played`;
  const lines = showTable(verdict, ["Play", "Equity", "Behind", "Wins", "Gammons", "Depth"], rows);
  /** @param {number} rank */
  const point = (rank) => {
    element("board").innerHTML = plays[rank].board;
    lines.forEach((line, other) => line.classList.toggle("shown", other === rank));
  };
  lines.forEach((line, rank) => {
    line.tabIndex = 0;
    line.addEventListener("focus", () => point(rank));
  });
  if (plays.length) point(0);
}

/** @param {Advice} advice */
function showCube({ facts, cube }) {
  const doubles = [
    ["Double, take", signed(cube.double_take)],
    ["Double, pass", signed(cube.double_pass)],
  ];
  const hasChoice = facts.may_double || facts.phase === "doubled";
  showTable(hasChoice ? cube.action : "No double is possible", ["", "For the player on roll"], [
    ["No double", signed(cube.no_double)],
    ...(hasChoice ? doubles : []),
    ["Wins", percent(cube.chances.win)],
    ["Wins a gammon", percent(cube.chances.win_gammon)],
    ["Loses a gammon", percent(cube.chances.lose_gammon)],
  ]);
}

function askAboutPosition() {
  ask({ position: `${input("position").value} ${input("dice").value}` });
}

/** @param {FileList | null | undefined} files */
function askAboutMatch(files) {
  if (files?.length) ask({ file: files[0] });
}

element("question").addEventListener("submit", (event) => {
  event.preventDefault();
  askAboutPosition();
});
// The engine finds the ID in a pasted diagram, which the field would first squeeze into one line.
input("position").addEventListener("paste", (event) => {
  const pasted = event.clipboardData?.getData("text") ?? "";
  event.preventDefault();
  input("position").value = pasted.trim().replace(/\s+/g, " ");
  input("dice").value = "";
  ask({ position: pasted });
});
element("open").addEventListener("click", () => input("file").click());
input("file").addEventListener("change", () => {
  askAboutMatch(input("file").files);
  input("file").value = "";
});
document.addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.add("dragged");
});
document.addEventListener("dragleave", () => document.body.classList.remove("dragged"));
document.addEventListener("drop", (event) => {
  event.preventDefault();
  document.body.classList.remove("dragged");
  askAboutMatch(event.dataTransfer?.files);
});
askAboutPosition();
