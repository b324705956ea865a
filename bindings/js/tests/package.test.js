// Follows the README in a scratch copy of the repository, then tries what it installed.
import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

const fromRoot = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
const readme = readFileSync(fromRoot("bindings/js/README.md"), "utf8");
const block = (language) => readme.split(`\`\`\`${language}\n`)[1].split("```")[0];

const scratch = mkdtempSync(join(tmpdir(), "tilebase-"));
const game = join(scratch, "game");
after(() => rmSync(scratch, { recursive: true }));

test("the README shows example.js", () => {
  assert.equal(block("js"), readFileSync(fromRoot("bindings/js/example.js"), "utf8"));
});

test("the README's commands print what it shows", () => {
  const isSource = (path) => !/bindings.js.(node_modules|3x3\.tbl|LICENSE)/.test(path);
  for (const path of ["bindings/js", "data", "LICENSE-APACHE", "LICENSE-MIT"]) {
    cpSync(fromRoot(path), join(scratch, path), { recursive: true, filter: isSource });
  }
  const env = { ...process.env, npm_config_offline: "true", npm_config_audit: "false" };
  const commands = block("console").match(/(?<=^\$ ).*/gm);
  const run = (command) => `$ ${command}\n${execSync(command, { cwd: scratch, env })}`;
  assert.equal(commands.map(run).join(""), block("console"));
});

test("the package holds only what users need", () => {
  assert.equal(
    readdirSync(join(game, "node_modules/tilebase")).sort().join(" "),
    "3x3.tbl LICENSE-APACHE LICENSE-MIT README.md package.json tilebase.d.ts tilebase.js",
  );
});

test("the package's types accept right calls and refuse wrong ones", () => {
  cpSync(fromRoot("bindings/js/tests/consumer.mts"), join(game, "consumer.mts"));
  const config = { compilerOptions: { strict: true, noEmit: true, module: "nodenext" } };
  writeFileSync(join(game, "tsconfig.json"), JSON.stringify(config));
  execFileSync(fromRoot("bindings/js/node_modules/.bin/tsc"), { cwd: game, stdio: "inherit" });
});

test("the public surface is as promised", async () => {
  const exported = await import("../tilebase.js");
  assert.deepEqual(Object.keys(exported), ["BoardError", "Table", "TableError"]);
  assert.equal(
    Object.getOwnPropertyNames(exported.Table.prototype).sort().join(" "),
    "cols constructor distance hint histogram parse rows sample slide solve",
  );
});
