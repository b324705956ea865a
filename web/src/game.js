// The rules of one game, with no page in them.
/** @import { Move, Table } from "../../bindings/js/tilebase.js" */

/**
 * @typedef {object} Step
 * @property {Move} move
 * @property {number} tile The tile that slid.
 * @property {number[]} board The board afterwards.
 * @property {boolean} isHelp Whether Solve played it.
 */

/** @type {Move[]} */
export const MOVES = ["u", "d", "l", "r"];

export class Game {
  #table;
  /** @type {Step[]} */
  steps = [];

  /** @param {Table} table @param {number[]} start @param {number[]} goal */
  constructor(table, start, goal) {
    this.#table = table;
    this.start = start;
    this.goal = goal;
    this.histogram = table.histogram(goal);
    /** The fewest moves from the start. */
    this.par = this.distance;
  }

  get board() {
    return this.#boardAfter(this.played);
  }

  get played() {
    return this.steps.length;
  }

  /** The fewest moves left, or null if the goal is unreachable. */
  get distance() {
    return this.#table.distance(this.board, this.goal);
  }

  /** Whether the last move led away from the goal. A move never leaves the distance as it was. */
  get lostGround() {
    const before =
      this.played > 0 ? this.#table.distance(this.#boardAfter(this.played - 1), this.goal) : null;
    return before !== null && this.distance === before + 1;
  }

  /** The moves that begin a shortest solution. */
  get bestMoves() {
    return /** @type {Move[]} */ ([...(this.#table.hint(this.board, this.goal) ?? "")]);
  }

  /** A shortest solution from the board after `played` moves: no steps if there is none. */
  solutionAfter(/** @type {number} */ played) {
    let board = this.#boardAfter(played);
    const moves = /** @type {Move[]} */ ([...(this.#table.solve(board, this.goal) ?? "")]);
    return moves.map((move) => {
      const step = /** @type {Step} */ (this.#step(board, move, true));
      board = step.board;
      return step;
    });
  }

  /** The tile that `move` would slide, if any. */
  tileMovedBy(/** @type {Move} */ move) {
    return this.#step(this.board, move)?.tile;
  }

  /** The move that would slide `tile`, if any. */
  moveOf(/** @type {number} */ tile) {
    return MOVES.find((move) => this.tileMovedBy(move) === tile);
  }

  /** Makes the move if it is possible, and tells whether it was. */
  play(/** @type {Move} */ move, { isHelp = false } = {}) {
    const step = this.#step(this.board, move, isHelp);
    if (step) this.steps.push(step);
    return step !== null;
  }

  undo() {
    this.steps.pop();
  }

  /** How many pairs of tiles are read in the opposite order on the board and in the goal. */
  get pairsOutOfOrder() {
    const places = this.board.filter(Boolean).map((tile) => this.goal.indexOf(tile));
    return places.flatMap((place, i) => places.slice(i).filter((later) => later < place)).length;
  }

  #boardAfter(/** @type {number} */ played) {
    return played === 0 ? this.start : this.steps[played - 1].board;
  }

  /** @param {number[]} from @param {Move} move @returns {Step | null} */
  #step(from, move, isHelp = false) {
    const board = this.#table.slide(from, move);
    return board && { move, tile: board[from.indexOf(0)], board, isHelp };
  }
}
