import assert from "node:assert/strict";
import { test } from "node:test";
import { openData, permutations, searchFrom, seededRandom, vectors } from "./support.js";

const table = openData("3x3.tbl");

test("answers the vectors", () => {
  assert.ok(vectors.length > 100);
  for (const { table: name, rows, cols, start, goal, distance, hint, solution } of vectors) {
    const sized = openData(name, { rows, cols });
    assert.equal(sized.distance(start, goal), distance < 0 ? null : distance);
    assert.equal(sized.hint(start, goal), hint);
    assert.equal(sized.solve(start, goal), solution);
  }
});

test("the default goal has the tiles in order and the blank last", () => {
  assert.equal(table.distance("123456780"), 0);
  assert.equal(table.distance("867254301", null), 31);
  assert.equal(openData("2x3.tbl", "3x2").solve("12/30/54"), "d");
});

for (const size of ["2x3", "3x2"]) {
  test(`${size} agrees with a breadth-first search, wherever the goal's blank is`, () => {
    const small = openData("2x3.tbl", size);
    for (let blank = 0; blank < 6; blank++) {
      const goal = [4, 1, 5, 3, 2].toSpliced(blank, 0, 0);
      const distances = searchFrom(goal, small.cols);
      for (const start of permutations(goal)) {
        assert.equal(small.distance(start, goal), distances.get(String(start)) ?? null);
      }
      // Even steps through [0, 1) must draw every board once.
      const drawn = small.histogram(goal).flatMap((count, distance) => {
        const draw = (_, nth) => small.sample(distance, goal, () => (nth + 0.5) / count);
        return Array.from({ length: count }, draw).map((board) => [String(board), distance]);
      });
      assert.equal(drawn.length, distances.size);
      assert.deepEqual(new Map(drawn), distances);
    }
  });
}

test("2x4 and 4x2, whose parity counts the blank's row, agree with a search", () => {
  const goal = [3, 7, 0, 1, 6, 2, 5, 4];
  const starts = permutations(goal).filter((_, index) => index % 37 === 0);
  for (const sized of [openData("2x4.tbl"), openData("2x4.tbl", "4x2")]) {
    const distances = searchFrom(goal, sized.cols);
    for (const start of starts) {
      assert.equal(sized.distance(start, goal), distances.get(String(start)) ?? null);
    }
  }
});

test("the 3x3 histogram has the published counts", () => {
  const counts = table.histogram();
  assert.deepEqual(counts.slice(0, 8), [1, 2, 4, 8, 16, 20, 39, 62]);
  assert.deepEqual(counts.slice(29), [760, 221, 2]);
  assert.deepEqual(table.histogram("123804765").slice(29), [472, 148]);
});

test("samples lie at the distance asked for, under every symmetry", () => {
  const random = seededRandom(1);
  for (let blank = 0; blank < 9; blank++) {
    const goal = [8, 3, 1, 6, 2, 7, 5, 4].toSpliced(blank, 0, 0);
    for (const distance of [0, 1, 17, 30]) {
      assert.equal(table.distance(table.sample(distance, goal, random), goal), distance);
    }
  }
});

test("sample says when it has no board to give", () => {
  for (const distance of [-1, 32, 256]) assert.equal(table.sample(distance), null);
  for (const distance of [1.5, NaN, "3"]) assert.throws(() => table.sample(distance), RangeError);
  for (const draw of [-1, 1, NaN])
    assert.throws(() => table.sample(3, null, () => draw), RangeError);
});

test("slide moves the blank, and leaves its argument alone", () => {
  const board = Object.freeze([1, 2, 3, 4, 5, 0, 7, 8, 6]);
  const after = [..."udlr"].map((move) => table.slide(board, move)?.join(""));
  assert.deepEqual(after, ["120453786", "123456780", "123405786", undefined]);
  assert.throws(() => table.slide(board, "U"), RangeError);
});
