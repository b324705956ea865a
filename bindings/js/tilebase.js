// tilebase 2.0.0: the fewest moves between any two boards of a sliding-tile puzzle.
// Reads a table file (docs/format.md). SPDX-License-Identifier: MIT OR Apache-2.0

/**
 * Text such as `"123456780"` or `"1 2 3/4 5 6/7 8 x"`, the cells in reading order, or the rows.
 * @typedef {string | ArrayLike<Cell> | ArrayLike<ArrayLike<Cell>>} BoardLike
 */
/** @typedef {number | bigint | string | null} Cell A tile from 1, or a blank: 0, -1, null, "x". */
/** @typedef {"u" | "d" | "l" | "r"} Move The way the blank goes. */
/** @typedef {string | readonly [number, number] | { rows: number, cols: number }} SizeLike */

/** Cells or text that are not a board of the table's size. */
export class BoardError extends Error {
  /** @override */
  name = "BoardError";
}

/** Bytes that are not a usable table. */
export class TableError extends Error {
  /** @override */
  name = "TableError";

  /**
   * @param {"empty" | "foreign" | "newer" | "truncated" | "damaged" | "wrong-size"} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    /** @readonly */
    this.code = code;
  }
}

const MOVES = /** @type {const} */ (["u", "d", "l", "r"]);
const MAX_DISTANCE = 80;
const FACTORIALS = [1, 1, 2, 6, 24, 120, 720, 5040, 40320, 362880, 3628800, 39916800, 479001600];

/**
 * The distances of one size. A `goal` that is left out has the tiles in order and the blank last.
 * Methods throw a {@link BoardError} for a bad board, and never change their arguments.
 */
export class Table {
  #entries;
  #rows;
  #cols;
  #frames;
  #defaultGoal;

  /**
   * Checks a table file's bytes, and keeps a copy of them.
   * @param {Uint8Array | ArrayBuffer} bytes
   * @param {SizeLike} [size] The boards' size, such as `"3x2"`: the file's or its transpose.
   * @throws {TableError}
   */
  static fromBytes(bytes, size) {
    return new Table(bytes, size);
  }

  /** @private @param {Uint8Array | ArrayBuffer} bytes @param {SizeLike} [size] */
  constructor(bytes, size) {
    const file = readFile(bytes);
    const [rows, cols] = size == null ? [file.rows, file.cols] : readSize(size);
    if (Math.min(rows, cols) !== file.rows || Math.max(rows, cols) !== file.cols) {
      const message = `the table is for ${file.rows}x${file.cols} boards, not ${rows}x${cols}`;
      throw new TableError("wrong-size", message);
    }
    const cells = range(rows * cols);
    this.#entries = file.entries;
    this.#rows = rows;
    this.#cols = cols;
    this.#frames = cells.map((goalBlank) => new Frame(rows, cols, goalBlank, file.homes));
    this.#defaultGoal = cells.map((cell) => (cell + 1) % cells.length);
  }

  /** The rows of this table's boards. */
  get rows() {
    return this.#rows;
  }

  /** The columns of this table's boards. */
  get cols() {
    return this.#cols;
  }

  /**
   * The board's cells in reading order, with 0 for the blank.
   * @param {BoardLike} board
   * @returns {number[]}
   */
  parse(board) {
    return readBoard(board, this.#rows, this.#cols);
  }

  /**
   * The fewest moves from `start` to `goal`, or null if it is unreachable.
   * @param {BoardLike} start @param {BoardLike} [goal]
   * @returns {number | null}
   */
  distance(start, goal) {
    return this.#lookUp(this.parse(start), this.#goal(goal));
  }

  /**
   * Every move that begins a shortest solution, such as `"ul"`, or null if there is no solution.
   * @param {BoardLike} start @param {BoardLike} [goal]
   * @returns {string | null}
   * @throws {TableError} If the table's distances contradict each other.
   */
  hint(start, goal) {
    const steps = this.#stepsCloser(this.parse(start), this.#goal(goal));
    return steps && steps.map((step) => step.move).join("");
  }

  /**
   * The first shortest solution in the order `udlr`, or null if there is no solution.
   * @param {BoardLike} start @param {BoardLike} [goal]
   * @returns {string | null}
   * @throws {TableError} If the table's distances contradict each other.
   */
  solve(start, goal) {
    const target = this.#goal(goal);
    let steps = this.#stepsCloser(this.parse(start), target);
    let moves = "";
    for (; steps?.length; steps = this.#stepsCloser(steps[0].board, target)) moves += steps[0].move;
    return steps && moves;
  }

  /**
   * The cells after one move, or null if the blank would leave the board.
   * @param {BoardLike} board @param {Move} move
   * @returns {number[] | null}
   */
  slide(board, move) {
    if (!MOVES.includes(move)) throw new RangeError(`a move is u, d, l or r, not ${show(move)}`);
    return this.#slide(this.parse(board), move);
  }

  /**
   * How many boards lie at each distance from `goal`, from 0 to the farthest.
   * @param {BoardLike} [goal]
   * @returns {number[]}
   */
  histogram(goal) {
    const section = this.#frames[this.#goal(goal).indexOf(0)].section(this.#entries);
    const counts = new Uint32Array(256);
    for (let index = 0; index < section.length; index++) counts[section[index]]++;
    return [...counts.subarray(0, counts.findLastIndex(Boolean) + 1)];
  }

  /**
   * A uniformly random board exactly `distance` moves from `goal`, or null if there is none.
   * @param {number} distance @param {BoardLike} [goal]
   * @param {() => number} [random] Like `Math.random`, which is the default.
   * @returns {number[] | null}
   */
  sample(distance, goal, random = Math.random) {
    if (!Number.isInteger(distance)) throw new RangeError(`${show(distance)} is not a distance`);
    const target = this.#goal(goal);
    const count = this.histogram(target)[distance];
    if (!count) return null;
    const choice = Math.floor(random() * count);
    if (!(choice >= 0 && choice < count)) throw new RangeError("random() must be in [0, 1)");
    const frame = this.#frames[target.indexOf(0)];
    const section = frame.section(this.#entries);
    let index = -1;
    for (let seen = 0; seen <= choice; seen++) index = section.indexOf(distance, index + 1);
    return frame.boardAt(index, target);
  }

  /** @param {BoardLike} [goal] */
  #goal(goal) {
    return goal == null ? this.#defaultGoal : this.parse(goal);
  }

  /** @param {number[]} start @param {number[]} goal */
  #lookUp(start, goal) {
    const frame = this.#frames[goal.indexOf(0)];
    const index = frame.indexOf(start, goal);
    return index === null ? null : this.#entries[frame.sectionStart + index];
  }

  /** @param {number[]} board @param {Move} move */
  #slide(board, move) {
    const blank = board.indexOf(0);
    const row = Math.floor(blank / this.#cols) + Number(move === "d") - Number(move === "u");
    const col = (blank % this.#cols) + Number(move === "r") - Number(move === "l");
    if (row < 0 || row >= this.#rows || col < 0 || col >= this.#cols) return null;
    const target = row * this.#cols + col;
    return board.with(blank, board[target]).with(target, 0);
  }

  /** Every step is checked, so no table can lead a walk astray. */
  #stepsCloser(/** @type {number[]} */ from, /** @type {number[]} */ goal) {
    const distance = this.#lookUp(from, goal);
    if (distance === null) return null;
    const steps = MOVES.flatMap((move) => {
      const board = this.#slide(from, move);
      return board && this.#lookUp(board, goal) === distance - 1 ? [{ move, board }] : [];
    });
    const isGoal = (/** @type {number[]} */ board) => board.every((tile, i) => tile === goal[i]);
    const isLastStep = distance === 1;
    const leadsOn = steps.length > 0 && steps.every(({ board }) => isGoal(board) === isLastStep);
    if (isGoal(from) ? distance === 0 : leadsOn && distance <= MAX_DISTANCE) return steps;
    throw damaged("a distance contradicts its neighbours");
  }
}

/** The index, as seen from the goals that have their blank on one cell. */
class Frame {
  /** @param {number} rows @param {number} cols @param {number} goalBlank @param {number[]} homes */
  constructor(rows, cols, goalBlank, homes) {
    const turned = range(rows * cols).map((cell) => turn(rows, cols, goalBlank, cell));
    /** For each cell of the turned board, the caller's cell. */
    this.cells = range(rows * cols).map((cell) => turned.indexOf(cell));
    this.cols = Math.max(rows, cols);
    this.home = turned[goalBlank];
    this.sectionLength = FACTORIALS[rows * cols] / 2;
    this.perBlank = this.sectionLength / (rows * cols);
    this.sectionStart = homes.indexOf(this.home) * this.sectionLength;
  }

  section(/** @type {Uint8Array} */ entries) {
    return entries.subarray(this.sectionStart, this.sectionStart + this.sectionLength);
  }

  /** The start's place in the section, or null if it cannot reach the goal. */
  indexOf(/** @type {number[]} */ start, /** @type {number[]} */ goal) {
    const blank = this.cells.indexOf(start.indexOf(0));
    const unused = this.#tiles(goal);
    let rank = 0;
    let sum = this.cols % 2 ? 0 : Math.floor(blank / this.cols) + Math.floor(this.home / this.cols);
    for (const tile of this.#tiles(start)) {
      // A tile's place among the goal's unused tiles is its Lehmer digit.
      const digit = unused.indexOf(tile);
      unused.splice(digit, 1);
      rank += digit * FACTORIALS[unused.length];
      sum += digit;
    }
    return sum % 2 ? null : blank * this.perBlank + Math.floor(rank / 2);
  }

  /** Undoes `indexOf`. Of the two ranks that share an index, one is reachable. */
  boardAt(/** @type {number} */ index, /** @type {number[]} */ goal) {
    const [even, odd] = [0, 1].map((lastBit) => {
      const rank = 2 * (index % this.perBlank) + lastBit;
      const unused = this.#tiles(goal);
      const tiles = range(unused.length).flatMap(() => {
        return unused.splice(Math.floor(rank / FACTORIALS[unused.length - 1]) % unused.length, 1);
      });
      tiles.splice(Math.floor(index / this.perBlank), 0, 0);
      return goal.map((_, cell) => tiles[this.cells.indexOf(cell)]);
    });
    return this.indexOf(even, goal) === null ? odd : even;
  }

  #tiles(/** @type {number[]} */ board) {
    return this.cells.map((cell) => board[cell]).filter((tile) => tile !== 0);
  }
}

/**
 * Where `cell` goes when the board is turned to bring `goalBlank` onto a home.
 * @type {(rows: number, cols: number, goalBlank: number, cell: number) => number}
 */
function turn(rows, cols, goalBlank, cell) {
  let [r, c, row, col] = [goalBlank, cell].flatMap((at) => [Math.floor(at / cols), at % cols]);
  if (rows > cols) return turn(cols, rows, c * rows + r, col * rows + row);
  if (2 * r + 1 < rows) [r, row] = [rows - 1 - r, rows - 1 - row];
  if (2 * c + 1 < cols) [c, col] = [cols - 1 - c, cols - 1 - col];
  return rows === cols && r < c ? col * cols + row : row * cols + col;
}

// ---- Reading a file ----

const HEADER_LENGTH = 64;
const BLOCK_LENGTH = 65536;
/** @type {Record<string, number[] | undefined>} */
const HOMES = {
  "2x2": [3],
  "2x3": [5, 4],
  "2x4": [7, 6],
  "3x3": [8, 7, 4],
  "2x5": [9, 8, 7],
  "3x4": [11, 10, 7, 6],
  "2x6": [11, 10, 9],
};
const CRC_OF_BYTE = Int32Array.from(range(256), (byte) => {
  return range(8).reduce((crc) => (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0), byte);
});

function crc32(/** @type {Uint8Array} */ bytes) {
  let crc = -1;
  for (let i = 0; i < bytes.length; i++) crc = (crc >>> 8) ^ CRC_OF_BYTE[(crc ^ bytes[i]) & 255];
  return ~crc >>> 0;
}

function damaged(/** @type {string} */ cause) {
  return new TableError("damaged", `the table is damaged: ${cause}`);
}

function newer(/** @type {string} */ what) {
  const limit = "distance tables of up to 12 cells, not the pattern tables of 4x4 and 5x5";
  return new TableError("newer", `the table uses ${what}, but this module reads only ${limit}`);
}

/** Checks a private copy of the bytes, in the order that names the real cause. */
function readFile(/** @type {Uint8Array | ArrayBuffer} */ source) {
  // Unlike instanceof, the tag also holds for bytes from another frame or a test sandbox.
  const type = source?.[Symbol.toStringTag];
  if (type !== "Uint8Array" && type !== "ArrayBuffer") {
    throw new TypeError(`a table's bytes are a Uint8Array or an ArrayBuffer, not ${show(source)}`);
  }
  const bytes = new Uint8Array(type === "ArrayBuffer" ? source.slice(0) : source);
  const view = new DataView(bytes.buffer);
  const need = (/** @type {number} */ length) => {
    const message = `the table is truncated: expected ${length} bytes, found ${bytes.length}`;
    if (bytes.length < length) throw new TableError("truncated", message);
  };

  if (bytes.length === 0) throw new TableError("empty", "the table file is empty");
  if (!"TILEBASE".startsWith(String.fromCharCode(...bytes.subarray(0, 8)))) {
    throw new TableError("foreign", 'not a tilebase table: it does not begin with "TILEBASE"');
  }
  need(HEADER_LENGTH);
  const version = view.getUint32(8, true);
  const [rows, cols, metric, sections, ...homes] = bytes.subarray(12, 20);
  if (version > 1) throw newer(`format version ${version}`);
  const isIntact = crc32(bytes.subarray(0, 20)) === view.getUint32(20, true);
  if (!isIntact || bytes.subarray(24, HEADER_LENGTH).some(Boolean)) {
    throw damaged("its header fails its checksum");
  }
  if (metric !== 1) throw newer(`move metric ${metric}`);
  const known = HOMES[`${rows}x${cols}`];
  const isKnown = known?.length === sections && homes.every((home, s) => home === (known[s] ?? 0));
  if (version !== 1 || !isKnown) throw damaged("its header makes no sense");

  const end = HEADER_LENGTH + (sections * FACTORIALS[rows * cols]) / 2;
  const entries = bytes.subarray(HEADER_LENGTH, end);
  const blocks = Math.ceil((end - HEADER_LENGTH) / BLOCK_LENGTH);
  const length = end + 4 * blocks;
  need(length);
  if (bytes.length > length) throw damaged(`it should end after ${length} bytes, but goes on`);
  for (let block = 0, at = 0; block < blocks; block++, at += BLOCK_LENGTH) {
    if (crc32(entries.subarray(at, at + BLOCK_LENGTH)) !== view.getUint32(end + 4 * block, true)) {
      throw damaged(`the block at byte ${HEADER_LENGTH + at} fails its checksum`);
    }
  }
  return { rows, cols, homes, entries };
}

function readSize(/** @type {SizeLike} */ size) {
  const { rows, cols } = Object(size);
  const text = rows === undefined ? String(size) : `${rows}x${cols}`;
  const sides = /^(\d+)[xX×,](\d+)$/.exec(text);
  if (!sides) throw new RangeError('a size is written ROWSxCOLS, such as "3x4"');
  return sides.slice(1).map(Number);
}

// ---- Reading a board ----

/** @param {BoardLike} board @param {number} rows @param {number} cols */
function readBoard(board, rows, cols) {
  const count = rows * cols;
  const kind = `a ${rows}x${cols} board`;
  const shownRows = typeof board === "string" ? splitText(board, rows, cols) : splitList(board);
  const found = shownRows.flatMap((row) => Array.from(row, readCell));
  const cells = found.includes(0) ? found : found.map((tile) => (tile === count ? 0 : tile));
  const missing = range(count).filter((tile) => !cells.includes(tile));
  const cellsIn = (/** @type {ArrayLike<unknown>} */ { length }) => {
    return length === 1 ? "1 cell" : `${length} cells`;
  };

  if (cells.length === count - 1 && missing.join() === "0") {
    throw new BoardError("every tile is there, but the blank is missing");
  }
  if (cells.length !== count) {
    throw new BoardError(`found ${cellsIn(cells)}, but ${kind} has ${count}`);
  }
  const oddRow = shownRows.find((row) => row.length !== cols);
  if (oddRow && shownRows.length > 1 && shownRows.length !== count) {
    throw new BoardError(`found a row of ${cellsIn(oddRow)}, but ${kind} has rows of ${cols}`);
  }
  if (missing.length === 0) return cells;
  const repeated = cells.find((tile, cell) => tile < count && cells.indexOf(tile) < cell);
  if (repeated === undefined) {
    const largest = Math.max(...cells);
    throw new BoardError(`${kind} has no tile ${largest}: its tiles are 1 to ${count - 1}`);
  }
  // Whoever wrote the number of cells twice may not know that it can stand for the blank.
  const blank = found.includes(0) ? "the blank" : count;
  const twice = repeated === 0 ? blank : `tile ${repeated}`;
  throw new BoardError(`${twice} appears twice and ${missing[0] || "the blank"} is missing`);
}

/** @returns {ArrayLike<unknown>[]} */
function splitList(/** @type {unknown} */ board) {
  if (!isList(board)) throw new TypeError(`a board is a string or an array, not ${show(board)}`);
  const items = Array.from(board);
  return items.every(isList) ? items : [items];
}

/** @param {unknown} value @returns {value is ArrayLike<unknown>} */
function isList(value) {
  return typeof value === "object" && value !== null && "length" in value;
}

/** @param {string} text @param {number} rows @param {number} cols */
function splitText(text, rows, cols) {
  const plain = text
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .replace(/[！-～]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replace(/\b(array|tensor|matrix|np\.\w{1,9})(?=\()|dtype=[\w.]*/g, "")
    .replace(/,(?= *,)/g, ",0");
  const [byStrongBreak, byWeakBreak] = [/[/\])}\r\n]/, /[/\])}\r\n;|]/].map((rowBreak) => {
    const words = plain.split(rowBreak).map((row) => row.match(/[^\s,;|"'`[({]+/g) ?? []);
    return words.filter((row) => row.length > 0);
  });
  const words = byStrongBreak.flat();
  const isRunTogether = rows * cols <= 10 && words.length <= rows;
  if (isRunTogether) return words.map((word) => [...word]);
  // An empty field is the blank only in a board that is one cell short without it.
  const fields = splitFields(plain);
  const isOneShort = words.length === rows * cols - 1 && fields.flat().length === rows * cols;
  if (isOneShort && `${fields.flat().filter(Boolean)}` === `${words}`) return fields;
  return byStrongBreak.length > 1 ? byStrongBreak : byWeakBreak;
}

/** CSV, or a spreadsheet's range, whose line ends a one-line input turns into spaces. */
function splitFields(/** @type {string} */ text) {
  const lines = text.split(text.includes("\t") ? /[ \r\n]/ : /[/\r\n]/).filter(Boolean);
  return lines.map((line) => line.split(/[,\t]/).map((field) => field.trim()));
}

function readCell(/** @type {unknown} */ cell) {
  const isText = typeof cell === "string";
  if (cell === null || (isText && /^([x._*#-]|none|null|)$/i.test(cell))) return 0;
  const isNumber = isText
    ? /^-?\d+(\.\d*)?(e[+-]?\d+)?$/i.test(cell)
    : typeof cell === "number" || typeof cell === "bigint";
  const tile = isNumber ? Number(cell) : NaN;
  if (Number.isInteger(tile) && tile >= -1) return Math.max(tile, 0);
  throw new BoardError(`${show(cell)} is not a tile or a blank`);
}

function show(/** @type {unknown} */ value) {
  if (typeof value === "string") return `'${value.length > 20 ? `${value.slice(0, 20)}…` : value}'`;
  return Object(value) === value ? "an object" : String(value);
}

function range(/** @type {number} */ length) {
  return Array.from({ length }, (_, index) => index);
}
