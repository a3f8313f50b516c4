// The state of this tab's match, and every way to change it.

/** @import {Analysis, Change, Command, Memory, Redo, Review, Spot, Start, View} from "./types.js" */

import { messageOf, send } from "./api.js";
import { remember } from "./memory.js";
import { routesAt } from "./ways.js";

/** Long enough to see one's own move before the reply lands. */
const REPLY_PAUSE_MS = 450;

export class Table {
  /** @type {View} */
  view;
  /** @type {Spot | null} */
  spot = null;
  /** @type {number | null} The index of the move that awaits confirmation. */
  chosen = null;
  /** @type {string | null} Why what the player typed is no move. */
  refusal = null;
  /** @type {Analysis | null} */
  analysis = null;
  /** @type {Review | null} */
  review = null;
  /** @type {string | null} */
  problem = null;
  /** @type {Redo | null} */
  undone = null;
  wantsAnalysis = false;

  #onChange;
  /** @type {AbortController | null} Ends the request that the player has made, and waits for. */
  #wish = null;
  /** Ends the requests about a position that has been left. */
  #followUps = new AbortController();
  #analysing = new AbortController();
  /** @type {Map<number, Promise<Change[]>>} */
  #previews = new Map();

  /**
   * @param {View} view
   * @param {() => void} onChange
   */
  constructor(view, onChange) {
    this.view = view;
    this.#onChange = onChange;
  }

  get isWaiting() {
    return this.#wish !== null;
  }

  get canMove() {
    return this.view.moves.length > 0 && !this.isWaiting;
  }

  get canUndo() {
    return this.view.turns.some((turn) => turn.by === "human");
  }

  get isComputersTurn() {
    return this.view.toMove === "computer" && !this.view.winner;
  }

  /** The way in which the chosen move is made on its board, if it has one. */
  get route() {
    return (this.spot && routesAt(this.view, this.spot).find(({ move }) => move === this.chosen)) ?? null;
  }

  /** @param {number | null} part */
  picksIn(part) {
    return this.spot?.part === part ? this.spot.picks : [];
  }

  /** @param {number} move */
  wins(move) {
    const verdict = this.analysis?.moves[move];
    return verdict?.outcome === "P" && !verdict.isSlowWin;
  }

  /**
   * @param {Spot | null} spot
   * @param {number | null} chosen
   * @param {string | null} refusal
   */
  select(spot, chosen, refusal = null) {
    if (!this.canMove) return;
    Object.assign(this, { spot, chosen, refusal });
    this.#onChange();
  }

  /**
   * Chooses a move by its name, and shows it on its board.
   * @param {number} move
   */
  choose(move) {
    const { part, ways } = this.view.moves[move];
    const way = ways.at(-1);
    this.select(way ? { part, picks: way.picks } : null, move);
  }

  /** Stops waiting for the server if it is waiting, and otherwise drops the choice. */
  cancel() {
    if (!this.#wish) return this.select(null, null);
    this.#stopWaiting();
    this.#onChange();
  }

  /** @param {boolean} isWanted */
  setAnalysis(isWanted) {
    this.wantsAnalysis = isWanted;
    this.analysis = null;
    remember(this);
    this.#onChange();
    this.analyse();
  }

  /** @param {string | null} problem */
  report(problem) {
    this.problem = problem;
    this.#onChange();
  }

  /**
   * Says whether it started. It fails, leaving the present match alone, if the server refuses.
   * @param {Start} start
   */
  begin(start) {
    return this.#ask({ command: "new", ...start }, (view) => this.show(view, null));
  }

  /** @param {string} saved */
  load(saved) {
    return this.#ask({ command: "show", saved }, (view) => this.show(view, null));
  }

  /**
   * Goes back to what an entry of the tab's history remembers.
   * @param {Memory} memory
   */
  resume(memory) {
    // A reply to the match that is being left would be remembered in that entry.
    this.#followUps.abort();
    return this.#ask({ command: "show", saved: memory.saved }, (view) => this.restore(view, memory));
  }

  /**
   * @param {View} view
   * @param {Memory} memory
   */
  restore(view, { isSure, undone, wantsAnalysis }) {
    this.wantsAnalysis = wantsAnalysis;
    this.show({ ...view, isSure }, undone);
  }

  confirm() {
    if (this.canMove && this.chosen !== null) this.#advance({ command: "move", index: this.chosen, gap: this.route?.gap }, null);
  }

  /** @param {number} [turn] The first move to take back; by default the player's last. */
  undo(turn) {
    const { saved, stops } = this.undone ?? { saved: this.view.saved, stops: [] };
    if (this.canUndo) this.#advance({ command: "undo", turn }, { saved, stops: [...stops, this.view.turns.length] });
  }

  redo() {
    if (!this.undone) return;
    const { saved, stops } = this.undone;
    if (stops.length === 1) this.#advance({ command: "show", saved }, null);
    else this.#advance({ command: "undo", saved, turn: stops.at(-1) }, { saved, stops: stops.slice(0, -1) });
  }

  /**
   * Puts a position on the table, and asks for whatever should follow it.
   * @param {View} view
   * @param {Redo | null} undone
   */
  show(view = this.view, undone = this.undone) {
    this.#followUps.abort();
    this.#followUps = new AbortController();
    this.#previews = new Map();
    Object.assign(this, { view, undone });
    this.spot = this.chosen = this.refusal = this.analysis = this.review = this.problem = null;
    remember(this);
    this.#onChange();
    this.analyse();
    if (view.winner) this.#review();
    else if (this.isComputersTurn) this.#reply();
  }

  /**
   * What a move would change in its diagram. If the server does not say, only its picks are shown.
   * @param {number} index
   */
  preview(index) {
    const changes = this.#previews.get(index) ?? this.#followUp({ command: "preview", index }).then((answer) => answer.changes, () => []);
    this.#previews.set(index, changes);
    return changes;
  }

  /** Starts or stops the analysis. A tab that is out of sight leaves its connection to the others. */
  async analyse() {
    this.#analysing.abort();
    const { signal } = (this.#analysing = new AbortController());
    if (!this.wantsAnalysis || this.analysis || this.view.moves.length === 0 || document.hidden) return;
    const analysis = await send({ command: "analyse", saved: this.view.saved }, signal).catch((error) => (
      { parts: [], value: null, outcome: null, moves: [], cutShort: messageOf(error) }
    ));
    if (signal.aborted) return;
    this.analysis = analysis;
    this.#onChange();
  }

  /**
   * @param {Command} command
   * @param {Redo | null} undone
   */
  #advance(command, undone) {
    const asked = this.#ask({ saved: this.view.saved, ...command }, (view) => this.show(view, undone));
    asked.catch((error) => this.report(messageOf(error)));
  }

  /**
   * Waits for a view, and says whether it came. The server keeps nothing, so a request that is
   * cancelled has had no effect.
   * @param {Command} command
   * @param {(view: View) => void} adopt
   */
  async #ask(command, adopt) {
    this.#stopWaiting();
    const { signal } = (this.#wish = new AbortController());
    this.#onChange();
    try {
      const view = await send(command, signal);
      this.#wish = null;
      adopt(view);
      return true;
    } catch (error) {
      if (signal.aborted) return false;
      this.#wish = null;
      this.#onChange();
      throw error;
    }
  }

  #stopWaiting() {
    this.#wish?.abort();
    this.#wish = null;
  }

  /** @param {Command} command */
  #followUp(command) {
    return send({ saved: this.view.saved, ...command }, this.#followUps.signal);
  }

  async #reply() {
    const { signal } = this.#followUps;
    const pause = new Promise((resolve) => setTimeout(resolve, REPLY_PAUSE_MS));
    try {
      const [view] = await Promise.all([this.#followUp({ command: "reply" }), pause]);
      if (!signal.aborted) this.show(view);
    } catch (error) {
      if (!signal.aborted) this.report(messageOf(error));
    }
  }

  async #review() {
    const { signal } = this.#followUps;
    const unreviewed = this.view.turns.length;
    const review = await this.#followUp({ command: "review" }).catch((error) => ({ blunders: [], unreviewed, cutShort: messageOf(error) }));
    if (signal.aborted) return;
    this.review = review;
    this.#onChange();
  }
}
