// What surrounds the board: the rules, whose turn it is, the analysis and the moves so far.

/** @import {Table} from "./table.js" */
/** @import {Analysis, Blunder, Review, View} from "./types.js" */

import { button, byId, capitalised, classes, counted, fill, input, make, sentence, shortened, span, valueName } from "./dom.js";
import { drawResult, wordsFor } from "./moves.js";

const NAMES = { human: "You", computer: "Computer" };
const OUTCOMES = {
  N: "You can force a win.",
  P: "The computer can force a win.",
  D: "With best play, neither side wins.",
};

const CERTAINTIES = ["It could not solve the position in time, so its move is an estimate.", "It had solved the position."];

/** @type {[View, Review | null] | []} What the list of moves so far was last drawn from. */
let recorded = [];

/** @param {Table} table */
export function drawPanels(table) {
  const { view } = table;
  document.title = `${view.title} · grundy`;
  byId("title").textContent = view.title;
  byId("rules").textContent = view.rules.join(" ");
  const convention = view.convention === "misere" ? "Misère play" : "Normal play";
  fill(byId("goal"), make("strong", {}, convention), " ", sentence(view.goal), view.side && ` You are ${capitalised(view.side)}.`);
  byId("terms").textContent = `${capitalised(view.level)} level · seed ${view.seed}`;
  byId("match").dataset.side = view.side ?? "";
  byId("earlier").hidden = !table.origin.hasEarlier;
  button("undo").disabled = !table.canUndo;
  button("redo").disabled = table.undone === null;
  input("analyse").checked = table.wantsAnalysis;
  byId("waiting").hidden = !table.isWaiting;
  byId("match").ariaBusy = String(table.isWaiting);
  drawProblem(table.problem, table.halt === "failed" || table.unopened !== null);
  drawStatus(table);
  drawAnalysis(table);
  drawEnding(table);
  if (recorded[0] !== view || recorded[1] !== table.review) drawHistory(table);
}

/**
 * @param {string | null} problem
 * @param {boolean} isStuck Whether play cannot go on until the request succeeds.
 */
export function drawProblem(problem, isStuck) {
  byId("problem").hidden = problem === null;
  byId("problem-text").textContent = problem && sentence(problem);
  byId("retry").hidden = !isStuck;
  byId("dismiss").hidden = isStuck;
}

/** @param {Table} table */
function drawStatus({ view, isComputersTurn, halt }) {
  const last = view.turns.at(-1);
  const headline =
    view.winner === "human" ? "You win!"
    : view.winner ? "The computer wins"
    : !isComputersTurn ? "Your move"
    : halt ? "The computer’s move"
    : "Thinking…";
  const detail = last ? `${NAMES[last.by]}: ${wordsFor(last, last.gap)}` : view.winner ? "There is no move to make." : "The first move of the match";
  const certainty = view.winner ? "" : view.isSure === false ? "Computer: unsure" : view.isSure && view.level === "tough" ? "Computer: sure" : "";
  const status = byId("status");
  status.dataset.state = view.winner ? `${view.winner}-won` : isComputersTurn && halt ? "computer-stuck" : view.toMove;
  // Setting the same text again would make a screen reader repeat it.
  if (status.textContent === headline + certainty + detail) return;
  const tag = certainty !== "" && make("span", { id: "certainty", className: classes({ tag: true, sure: view.isSure }), title: CERTAINTIES[Number(view.isSure)] }, certainty);
  fill(status, make("strong", {}, headline, tag), span("muted", detail));
}

/** @param {Table} table */
function drawAnalysis({ view, analysis, wantsAnalysis, isComputersTurn }) {
  byId("analysis").hidden = !wantsAnalysis || view.winner !== null;
  if (analysis) fill(byId("findings"), ...findings(view, analysis));
  else fill(byId("findings"), span("muted", isComputersTurn ? "It follows the computer’s move." : "Working it out…"));
}

/**
 * @param {View} view
 * @param {Analysis} analysis
 */
function findings(view, { parts, value, outcome, partizan, moves, cutShort }) {
  const winning = moves.filter((move) => move.outcome === "P").length;
  /** @type {(figure: unknown, name: string) => HTMLElement} */
  const stat = (figure, name) => span("stat", make("strong", {}, String(figure ?? "?")), span("muted", name));
  /** @param {string} text */
  const aside = (text) => make("p", { className: "muted" }, text);
  const addends = view.scenes.flatMap(({ part }) => (part === null ? [] : [shortened(parts[part]?.value ?? "?")]));
  const total = shortened(value ?? "?");
  // A long canonical form is no figure, and has only its line.
  const first = (!view.side || total.length <= 10) && stat(value, valueName(view));
  return [
    make("div", { className: "stats" }, first, stat(view.side ? partizan?.outcome : outcome, "outcome"), stat(moves.length ? winning : null, "winning ★")),
    partizan && make("p", { className: "form" }, `${capitalised(valueName(view))} ${shortened(value ?? "?", 400)}${partizan.mean === null ? "" : `, mean ${partizan.mean}, temperature ${partizan.temperature}`}`),
    outcome && make("p", {}, make("strong", {}, OUTCOMES[outcome])),
    cutShort && make("p", { className: "notice" }, `The analysis is incomplete: ${cutShort}. You can play on.`),
    parts.length > 1 && aside(view.side ? `${capitalised(valueName(view))}s add: ${addends.join(" + ")} = ${total}.` : `${capitalised(valueName(view))}s add by XOR: ${addends.join(" ⊕ ")} = ${total}.`),
    parts.some((part) => part.suffixes.length) && aside(`Under each digit is the ${valueName(view)} of the string from there on.`),
    view.scenes.some((scene) => scene.diagram) && moves.length > 0 && aside(`A note on the board is the ${valueName(view)} that the move there leaves. Where that is long, or the move takes another click, ✗ marks a loss.`),
    moves.some((move) => move.outcome === "D") && aside("An = marks a move that draws."),
    view.side && view.convention === "normal" && aside("Left wins by moving to a value of at least 0, and Right to one of at most 0."),
    moves.some((move) => move.isSlowWin) && aside("A ☆ keeps the win, but only a ★ is sure to bring it nearer."),
    view.convention === "misere" && aside("The outcome and the stars follow the misère rule."),
  ];
}

/** @param {Table} table */
function drawEnding({ view, review }) {
  byId("ending").hidden = view.winner === null;
  byId("verdict").textContent = review ? judgement(view, review) : "Reviewing the match…";
}

/**
 * @param {View} view
 * @param {Review} review
 */
function judgement({ turns, winner }, { blunders, cutShort, unreviewed }) {
  if (cutShort && unreviewed === turns.length) return `The match could not be reviewed: ${cutShort}.`;
  const slips = blunders.filter(({ turn }) => turns[turn].by !== winner).sort((a, b) => a.turn - b.turn);
  const loser = winner === "human" ? "The computer" : "You";
  const last = slips.at(-1);
  const gap = cutShort ? ` The first ${unreviewed > 1 ? `${unreviewed} moves were` : "move was"} too hard to review.` : "";
  if (!last) return cutShort ? `${loser} had no winning move after move ${unreviewed}.${gap}` : `${loser} never had a winning move.`;
  const others = slips.length > 1 ? `, after missing ${counted(slips.length - 1, "earlier chance")}` : "";
  return `${loser} threw away the ${last.lost} on move ${last.turn + 1}${others}.${gap}`;
}

/** @param {Table} table */
function drawHistory(table) {
  const { view, review } = table;
  recorded = [view, review];
  const blunders = new Map(review?.blunders.map((blunder) => [blunder.turn, blunder]));
  const rows = view.turns.map((played, turn) => {
    const { by, to, gap } = played;
    const blunder = blunders.get(turn);
    return make(
      "li",
      { className: classes({ [`by-${by}`]: true, blunder }) },
      span("number", String(turn + 1)),
      make(
        "div",
        {},
        span("who", NAMES[by]),
        ` ${wordsFor(played, gap)}`,
        drawResult(view, { to }),
        blunder && drawBlunder(table, blunder),
      ),
    );
  });
  const list = byId("history");
  fill(list, make("li", {}, span("number", "·"), make("div", {}, span("who", "Start"), span("result", view.start))), ...rows);
  const decisive = rows.findLast((_, turn) => blunders.has(turn));
  list.scrollTop = decisive ? decisive.offsetTop - list.clientHeight / 3 : list.scrollHeight;
}

/**
 * @param {Table} table
 * @param {Blunder} blunder
 */
function drawBlunder(table, { turn, lost, better, to }) {
  const isMine = table.view.turns[turn].by === "human";
  return make(
    "div",
    { className: "lesson" },
    make("strong", {}, `?? Threw away the ${lost}`),
    span("", `${lost === "win" ? "Winning" : "Drawing"} was: ${better}`, drawResult(table.view, { to })),
    isMine && make("button", { onclick: () => table.undo(turn) }, "Play on from here"),
  );
}
