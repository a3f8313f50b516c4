// A position that has no board: its text, and a button for each of its first moves.

/** @import {Table} from "./table.js" */
/** @import {Scene, Widget} from "./types.js" */

import { capitalised, classes, fill, group, make, span } from "./dom.js";
import { drawVerdict } from "./moves.js";

const MAX_BUTTONS = 24;

/**
 * @param {Table} table
 * @param {Scene} scene
 * @returns {Widget}
 */
export function buildWritten(table, { part, text }) {
  const { moves } = table.view;
  const own = [...moves.keys()].filter((move) => moves[move].part === part);
  const buttons = group("choices", "Moves", []);
  const rest = own.length > MAX_BUTTONS && make("p", { className: "muted" }, `${(own.length - MAX_BUTTONS).toLocaleString("en")} more are under All moves.`);
  /** @param {number} move */
  const drawButton = (move) =>
    make(
      "button",
      {
        id: `step-${move}`,
        className: classes({ step: true, wins: table.wins(move) }),
        ariaPressed: String(move === table.chosen),
        onclick: () => table.choose(move),
      },
      span("label", capitalised(moves[move].name)),
      drawVerdict(table, move),
    );
  const update = () => {
    const winnersFirst = own.length > MAX_BUTTONS ? own.toSorted((a, b) => Number(table.wins(b)) - Number(table.wins(a))) : own;
    fill(buttons, ...winnersFirst.slice(0, MAX_BUTTONS).map(drawButton));
  };
  return { element: make("div", { className: "plain" }, text !== "" && make("p", { className: "written" }, text), buttons, rest), update };
}
