export type BoardLike = string | ArrayLike<Cell> | ArrayLike<ArrayLike<Cell>>;
export type Cell = number | bigint | string | null;
export type Move = "u" | "d" | "l" | "r";
export type SizeLike =
  | string
  | readonly [number, number]
  | {
      rows: number;
      cols: number;
    };
/**
 * Text such as `"123456780"` or `"1 2 3/4 5 6/7 8 x"`, the cells in reading order, or the rows.
 * @typedef {string | ArrayLike<Cell> | ArrayLike<ArrayLike<Cell>>} BoardLike
 */
/** @typedef {number | bigint | string | null} Cell A tile from 1, or a blank: 0, -1, null, "x". */
/** @typedef {"u" | "d" | "l" | "r"} Move The way the blank goes. */
/** @typedef {string | readonly [number, number] | { rows: number, cols: number }} SizeLike */
/** Cells or text that are not a board of the table's size. */
export declare class BoardError extends Error {
  /** @override */
  name: string;
}
/** Bytes that are not a usable table. */
export declare class TableError extends Error {
  /** @readonly */
  readonly code: "damaged" | "empty" | "foreign" | "newer" | "truncated" | "wrong-size";
  /** @override */
  name: string;
  /**
   * @param {"empty" | "foreign" | "newer" | "truncated" | "damaged" | "wrong-size"} code
   * @param {string} message
   */
  constructor(
    code: "empty" | "foreign" | "newer" | "truncated" | "damaged" | "wrong-size",
    message: string,
  );
}
/**
 * The distances of one size. A `goal` that is left out has the tiles in order and the blank last.
 * Methods throw a {@link BoardError} for a bad board, and never change their arguments.
 */
export declare class Table {
  #private;
  /**
   * Checks a table file's bytes, and keeps a copy of them.
   * @param {Uint8Array | ArrayBuffer} bytes
   * @param {SizeLike} [size] The boards' size, such as `"3x2"`: the file's or its transpose.
   * @throws {TableError}
   */
  static fromBytes(bytes: Uint8Array | ArrayBuffer, size?: SizeLike): Table;
  /** @private @param {Uint8Array | ArrayBuffer} bytes @param {SizeLike} [size] */
  private constructor();
  /** The rows of this table's boards. */
  get rows(): number;
  /** The columns of this table's boards. */
  get cols(): number;
  /**
   * The board's cells in reading order, with 0 for the blank.
   * @param {BoardLike} board
   * @returns {number[]}
   */
  parse(board: BoardLike): number[];
  /**
   * The fewest moves from `start` to `goal`, or null if it is unreachable.
   * @param {BoardLike} start @param {BoardLike} [goal]
   * @returns {number | null}
   */
  distance(start: BoardLike, goal?: BoardLike): number | null;
  /**
   * Every move that begins a shortest solution, such as `"ul"`, or null if there is no solution.
   * @param {BoardLike} start @param {BoardLike} [goal]
   * @returns {string | null}
   * @throws {TableError} If the table's distances contradict each other.
   */
  hint(start: BoardLike, goal?: BoardLike): string | null;
  /**
   * The first shortest solution in the order `udlr`, or null if there is no solution.
   * @param {BoardLike} start @param {BoardLike} [goal]
   * @returns {string | null}
   * @throws {TableError} If the table's distances contradict each other.
   */
  solve(start: BoardLike, goal?: BoardLike): string | null;
  /**
   * The cells after one move, or null if the blank would leave the board.
   * @param {BoardLike} board @param {Move} move
   * @returns {number[] | null}
   */
  slide(board: BoardLike, move: Move): number[] | null;
  /**
   * How many boards lie at each distance from `goal`, from 0 to the farthest.
   * @param {BoardLike} [goal]
   * @returns {number[]}
   */
  histogram(goal?: BoardLike): number[];
  /**
   * A uniformly random board exactly `distance` moves from `goal`, or null if there is none.
   * @param {number} distance @param {BoardLike} [goal]
   * @param {() => number} [random] Like `Math.random`, which is the default.
   * @returns {number[] | null}
   */
  sample(distance: number, goal?: BoardLike, random?: () => number): number[] | null;
}
