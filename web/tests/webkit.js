// Drives WebKitGTK, Safari's engine, over WebDriver, with those of Puppeteer's calls that a game needs.
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout } from "node:timers/promises";
import { DESKTOP, firstLine, start } from "./browser.js";

const KEYS = { Enter: "\ue007", ArrowUp: "\ue013" };

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function startWebKit() {
  // It has no headless mode.
  const screen = start("Xvfb", [
    "-displayfd",
    "1",
    "-screen",
    "0",
    "1280x1024x24",
    "-extension",
    "GLX",
  ]);
  const DISPLAY = `:${await firstLine(screen)}`;
  const env = { ...process.env, DISPLAY, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  const port = await freePort();
  const driver = start("WebKitWebDriver", [`--port=${port}`], { env, stdio: "ignore" });
  const origin = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${origin}/status`).catch(() => false))) await setTimeout(50);

  async function post(path, body = {}) {
    const response = await fetch(origin + path, { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }
  const session = `/session/${(await post("/session", { capabilities: {} })).sessionId}`;
  const act = (type, ...actions) =>
    post(`${session}/actions`, { actions: [{ type, id: type, actions }] });
  const run = (script, ...args) => post(`${session}/execute/sync`, { script, args });
  await post(`${session}/window/rect`, DESKTOP.viewport);

  const page = {
    goto: (url) => post(`${session}/url`, { url }),
    reload: () => post(`${session}/refresh`),
    evaluate: (code, value) => run(`return (${code})(arguments[0])`, value),
    $eval: (css, code) => run(`return (${code})(document.querySelector(arguments[0]))`, css),
    $$eval: (css, code) =>
      run(`return (${code})([...document.querySelectorAll(arguments[0])])`, css),
    async click(value) {
      const [id] = Object.values(
        await post(`${session}/element`, { using: "css selector", value }),
      );
      await post(`${session}/element/${id}/click`);
    },
    keyboard: {
      press(key) {
        return act(
          "key",
          ...["keyDown", "keyUp"].map((type) => ({ type, value: KEYS[key] ?? key })),
        );
      },
    },
    mouse: {
      move: (x, y) => act("pointer", { type: "pointerMove", x: Math.round(x), y: Math.round(y) }),
      down: () => act("pointer", { type: "pointerDown", button: 0 }),
      up: () => act("pointer", { type: "pointerUp", button: 0 }),
    },
  };
  async function close() {
    await fetch(origin + session, { method: "DELETE" });
    driver.kill();
    screen.kill();
  }
  return { page, close };
}
