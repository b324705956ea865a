// The rules of one game, with no page in them.
/** @import { Move, Table } from "../../bindings/js/tilebase.js" */

/** @type {Move[]} */
const MOVES = ["u", "d", "l", "r"];

export class Game {
  #table;
  #boards;

  /** @param {Table} table @param {number[]} start @param {number[]} goal */
  constructor(table, start, goal) {
    this.#table = table;
    this.#boards = [start];
    this.goal = goal;
    this.histogram = table.histogram(goal);
    /** The fewest moves from the start. */
    this.par = this.distance;
  }

  get board() {
    return this.#boards[this.played];
  }

  get played() {
    return this.#boards.length - 1;
  }

  /** The fewest moves left, or null if the goal is unreachable. */
  get distance() {
    return this.#table.distance(this.board, this.goal);
  }

  /** Whether the last move led away from the goal. A move never leaves the distance as it was. */
  get lostGround() {
    const before =
      this.played > 0 ? this.#table.distance(this.#boards[this.played - 1], this.goal) : null;
    return before !== null && this.distance === before + 1;
  }

  /** The moves that begin a shortest solution. */
  get bestMoves() {
    return /** @type {Move[]} */ ([...(this.#table.hint(this.board, this.goal) ?? "")]);
  }

  /** The tile that `move` would slide, if any. */
  tileMovedBy(/** @type {Move} */ move) {
    return this.#table.slide(this.board, move)?.[this.board.indexOf(0)];
  }

  /** The move that would slide `tile`, if any. */
  moveOf(/** @type {number} */ tile) {
    return MOVES.find((move) => this.tileMovedBy(move) === tile);
  }

  /** Makes the move if it is possible, and tells whether it was. */
  play(/** @type {Move} */ move) {
    const next = this.#table.slide(this.board, move);
    if (next) this.#boards.push(next);
    return next !== null;
  }

  undo() {
    if (this.played > 0) this.#boards.pop();
  }

  /** How many pairs of tiles are read in the opposite order on the board and in the goal. */
  get pairsOutOfOrder() {
    const places = this.board.filter(Boolean).map((tile) => this.goal.indexOf(tile));
    return places.flatMap((place, i) => places.slice(i).filter((later) => later < place)).length;
  }
}
