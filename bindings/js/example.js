import { readFileSync } from "node:fs";
import { Table } from "tilebase";

const table = Table.fromBytes(readFileSync(new URL(import.meta.resolve("tilebase/3x3.tbl"))));

console.log(table.distance("867254301"));
console.log(table.distance("2 3 4/1 5 x/7 6 8", [1, 0, 3, 4, 2, 5, 6, 7, 8]));
console.log(table.distance("213456780"));
console.log(table.hint("123405786"), table.solve("123405786"));
