import { existsSync, readFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { Table } from "../tilebase.js";

export const HEADER_LENGTH = 64;
const BLOCK_LENGTH = 65536;

const inData = (name) => new URL(`../../../data/${name}`, import.meta.url);
export const readData = (name) => readFileSync(inData(name));
export const openData = (name, size) => Table.fromBytes(readData(name), size);
export const vectors = JSON.parse(readData("vectors.json")).filter(({ table }) => {
  return existsSync(inData(table));
});

/** Makes every checksum of a file right, whatever it holds. */
export function seal(file) {
  const blocks = Math.ceil((file.length - HEADER_LENGTH) / (BLOCK_LENGTH + 4));
  const end = file.length - 4 * blocks;
  file.writeUInt32LE(crc32(file.subarray(0, 20)), 20);
  for (let block = 0, at = HEADER_LENGTH; block < blocks; block++, at += BLOCK_LENGTH) {
    file.writeUInt32LE(crc32(file.subarray(at, Math.min(end, at + BLOCK_LENGTH))), end + 4 * block);
  }
  return file;
}

/** A repeatable stand-in for Math.random. */
export function seededRandom(seed) {
  return () => (seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff;
}

/** A Map from each board that can reach `goal`, as `String(cells)`, to its distance. */
export function searchFrom(goal, cols) {
  const distances = new Map([[String(goal), 0]]);
  for (const [key, distance] of distances) {
    const board = key.split(",").map(Number);
    const blank = board.indexOf(0);
    board.forEach((tile, cell) => {
      const gap = Math.abs(cell - blank);
      const sharesRow = Math.floor(cell / cols) === Math.floor(blank / cols);
      if (gap !== cols && !(gap === 1 && sharesRow)) return;
      const next = String(board.with(blank, tile).with(cell, 0));
      if (!distances.has(next)) distances.set(next, distance + 1);
    });
  }
  return distances;
}

export function permutations(items) {
  if (items.length < 2) return [items];
  return items.flatMap((item, i) => permutations(items.toSpliced(i, 1)).map((p) => [item, ...p]));
}
