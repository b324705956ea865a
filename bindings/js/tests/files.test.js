import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { Table, TableError } from "../tilebase.js";
import { HEADER_LENGTH, readData, seal, seededRandom, vectors } from "./support.js";

const good = readData("2x3.tbl");
const damaged = { constructor: TableError, name: "TableError", code: "damaged" };

function assertRefused(bytes, code, size) {
  assert.throws(() => Table.fromBytes(bytes, size), { ...damaged, code });
}

/** A table with right checksums, whose entries are whatever `forge` makes of them. */
function forged(forge) {
  const file = Buffer.from(good);
  const entries = file.subarray(HEADER_LENGTH, -4);
  entries.set(entries.map(forge));
  return Table.fromBytes(seal(file));
}

test("takes bytes in any usual form, and is immune to later changes in them", () => {
  const view = Uint8Array.of(0, ...good).subarray(1);
  const foreign = runInNewContext("Uint8Array").from(good);
  for (const bytes of [Buffer.from(good), view, foreign, Uint8Array.from(good).buffer]) {
    const table = Table.fromBytes(bytes);
    new Uint8Array(bytes.buffer ?? bytes, bytes.byteOffset, bytes.byteLength).fill(0);
    assert.equal(table.distance("450123"), 21);
  }
  for (const bytes of ["2x3.tbl", 788, undefined, [...good], Uint16Array.from(good)]) {
    assert.throws(() => Table.fromBytes(bytes), TypeError);
  }
});

test("the size is the file's or its transpose", () => {
  const sizeOf = ({ rows, cols }) => [rows, cols];
  assert.deepEqual(sizeOf(Table.fromBytes(good)), [2, 3]);
  for (const size of ["3x2", [3, 2], { rows: 3, cols: 2 }]) {
    assert.deepEqual(sizeOf(Table.fromBytes(good, size)), [3, 2]);
  }
  for (const size of ["3x3", "2x2", [1, 6]]) assertRefused(good, "wrong-size", size);
  for (const size of ["big", 3, [2.5, 3], { rows: 2 }]) {
    assert.throws(() => Table.fromBytes(good, size), RangeError);
  }
});

test("refuses every wrong length", () => {
  assertRefused(new Uint8Array(), "empty");
  assertRefused(Uint8Array.of(...good, 0), "damaged");
  for (let cut = 1; cut < good.length; cut++) assertRefused(good.subarray(0, cut), "truncated");
});

test("refuses damage to any byte", () => {
  good.forEach((byte, at) => {
    const code = at < 8 ? "foreign" : at < 12 ? "newer" : "damaged";
    assertRefused(good.with(at, byte ^ (2 << (at % 7))), code);
  });
});

test("says that it reads no pattern tables, whatever their length, checksum or size", () => {
  for (const [version, size] of Object.entries({ 2: "4x4", 3: "5x5" })) {
    const message = RegExp(`version ${version}, but .* only distance tables of up to 12.*${size}`);
    for (const length of [HEADER_LENGTH, good.length, 2 * good.length]) {
      const file = Buffer.concat([good.with(8, version)], length);
      assertRefused(file, "newer", size);
      assert.throws(() => Table.fromBytes(file), { code: "newer", message });
    }
  }
});

test("names the damaged block", () => {
  const file = readData("3x3.tbl");
  for (let at = HEADER_LENGTH; at < file.length; at += 65536) {
    const message = `the table is damaged: the block at byte ${at} fails its checksum`;
    assert.throws(() => Table.fromBytes(file.with(at + 9, 255)), { message });
  }
});

test("refuses senseless headers with right checksums", () => {
  for (let at = 8; at < 20; at++) {
    for (const value of [0, 1, 2, 3, 4, 5, 6, 255].filter((other) => other !== good[at])) {
      const isNewer = (at < 12 && value > 0) || at === 14;
      assertRefused(seal(Buffer.from(good.with(at, value))), isNewer ? "newer" : "damaged");
    }
  }
});

test("walks stop on a table of one value", () => {
  for (const value of [0, 1, 2, 80, 81, 255]) {
    const table = forged(() => value);
    assert.equal(table.distance("412503"), value);
    assert.throws(() => table.hint("412503"), damaged);
    assert.throws(() => table.solve("412503"), damaged);
    assert.equal(table.histogram()[value], 360);
    assert.equal(table.distance(table.sample(value)), value);
  }
});

test("walks stop on a slope that is too high or ends at the wrong height", () => {
  assert.throws(() => forged((entry) => entry + 1).solve("450123"), damaged);
  assert.throws(() => forged((entry) => Math.max(0, entry - 1)).solve("450123"), damaged);
  assert.throws(() => forged((entry) => Math.max(0, entry - 1)).hint("120453"), damaged);
  assert.equal(forged((entry) => entry + 59).hint("450123"), "dl");
  assert.throws(() => forged((entry) => entry + 60).hint("450123"), damaged);
});

test("on a table with random lies, a solution is refused or reaches the goal", () => {
  const random = seededRandom(7);
  const pairs = vectors.filter(
    ({ rows, cols, distance }) => rows === 2 && cols === 3 && distance > 0,
  );
  const outcomes = new Set();
  for (let round = 0; round < 50; round++) {
    const table = forged((entry) => (random() < 0.1 ? random() * 22 : entry));
    for (const { start, goal } of pairs) {
      try {
        const moves = [...table.solve(start, goal)];
        assert.deepEqual(
          moves.reduce((board, move) => table.slide(board, move), start),
          goal,
        );
        outcomes.add("solved");
      } catch (error) {
        if (!(error instanceof TableError)) throw error;
        outcomes.add(error.code);
      }
    }
  }
  assert.deepEqual(outcomes, new Set(["solved", "damaged"]));
});
