// Opens the first match and connects the page's controls to it.

/** @import {Catalog, Memory, View} from "./types.js" */

import { fetchCatalog, messageOf, send } from "./api.js";
import { drawBoard } from "./board.js";
import { drawDock } from "./dock.js";
import { byId, input } from "./dom.js";
import { connectKeyboard, keepingFocus } from "./keyboard.js";
import { recall, remember } from "./memory.js";
import { connectMoves, drawMoves } from "./moves.js";
import { drawPanels, drawProblem } from "./panels.js";
import { connectSetup } from "./setup.js";
import { download, sameStart, showLink, takeLink } from "./sharing.js";
import { Table } from "./table.js";

/**
 * The match of a link, else the one that this tab had, else the command line's.
 * @param {Catalog} catalog
 * @returns {Promise<{view: View, memory?: Memory, problem?: string, needsSetup?: boolean}>}
 */
async function openingMatch({ games, opening }) {
  const link = takeLink();
  const memory = recall();
  let problem;
  try {
    if (link) return { view: await send(typeof link === "string" ? { command: "show", saved: link } : { command: "new", ...link }) };
  } catch (error) {
    problem = `cannot open the link: ${messageOf(error)}`;
  }
  try {
    if (memory) return { view: await send({ command: "show", saved: memory.saved }), memory, problem };
  } catch (error) {
    problem ??= `cannot go on with this tab’s last match: ${messageOf(error)}`;
  }
  return { view: await send({ command: "new", start: opening ?? games[0].name }), problem, needsSetup: !problem && !opening };
}

/** @param {Table} table */
function draw(table) {
  keepingFocus(() => {
    drawPanels(table);
    drawDock(table);
    drawMoves(table);
    drawBoard(table);
  });
}

/**
 * @param {Table} table
 * @param {() => void} openSetup
 */
function connectControls(table, openSetup) {
  /** @type {(task: string) => (error: unknown) => void} */
  const failedTo = (task) => (error) => table.report(`cannot ${task}: ${messageOf(error)}`);
  /**
   * These buttons appear where Confirm was, so the second half of a double click must not press them.
   * @type {(act: () => void) => (click: MouseEvent) => void}
   */
  const deliberately = (act) => (click) => click.detail <= 1 && act();
  const clicks = {
    new: openSetup,
    another: deliberately(openSetup),
    again: deliberately(() => table.begin(sameStart(table.view)).catch(failedTo("start again"))),
    confirm: () => table.confirm(),
    cancel: () => table.cancel(),
    stop: () => table.cancel(),
    undo: () => table.undo(),
    redo: () => table.redo(),
    retry: () => table.show(),
    dismiss: () => table.report(null),
    save: () => download(table.view),
    load: () => byId("file").click(),
    share: () => showLink(table.view),
  };
  for (const [id, onclick] of Object.entries(clicks)) byId(id).onclick = onclick;

  input("analyse").onchange = () => table.setAnalysis(input("analyse").checked);
  document.onvisibilitychange = () => table.analyse();
  input("file").onchange = async () => {
    const file = input("file").files?.[0];
    // Otherwise choosing the same file again would be no change.
    input("file").value = "";
    await file?.text().then((saved) => table.load(saved)).catch(failedTo(`load ${file.name}`));
  };
  window.onpopstate = () => {
    const link = takeLink();
    if (!link && history.state) return table.resume(history.state).catch(failedTo("go back to that match"));
    remember(table);
    if (link) (typeof link === "string" ? table.load(link) : table.begin(link)).catch(failedTo("open the link"));
  };
}

try {
  const catalog = await fetchCatalog();
  const { view, memory, problem, needsSetup } = await openingMatch(catalog);
  /** @type {Table} */
  const table = new Table(view, () => draw(table));
  const openSetup = connectSetup(catalog, table, Boolean(needsSetup));
  connectControls(table, openSetup);
  connectKeyboard(table);
  connectMoves(() => draw(table));
  byId("match").hidden = false;
  if (memory) table.restore(view, memory);
  else table.show();
  if (problem) table.report(problem);
  if (needsSetup) openSetup();
} catch (error) {
  drawProblem(messageOf(error), true);
  byId("retry").onclick = () => location.reload();
}
byId("opening").hidden = true;
