// Type-checked against the installed package, and never run.
import { type BoardLike, Table, TableError } from "tilebase";

const table = Table.fromBytes(new Uint8Array(), { rows: 3, cols: 2 });
const boards: BoardLike[] = ["123450", [1, 2, 3, 4, 5, null], [[1, 2]], new Int32Array(6)];
export const distance: number | null = table.distance(boards[0], boards[1]);
export const isCut = (error: unknown) => error instanceof TableError && error.code === "truncated";

// @ts-expect-error The goal may be unreachable.
export const moves: string = table.solve("123450");
// @ts-expect-error A number is no board: it would lose a leading 0.
table.distance(123450);
// @ts-expect-error There is no such move.
table.slide("123450", "up");
// @ts-expect-error Tables come from fromBytes.
new Table(new Uint8Array());
