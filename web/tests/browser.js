// Serves the repository with the README's own command, and starts Chromium and Firefox.
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

export const ROOT = new URL("../../", import.meta.url);
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1000, height: 760 } };

/** Starts a program that ends with this one at the latest. */
export function start(program, args, options) {
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "ignore"], ...options });
  process.on("exit", () => child.kill());
  return child;
}

export async function firstLine(child) {
  const [line] = await once(createInterface(child.stdout), "line");
  return line;
}

export async function serve() {
  const readme = readFileSync(new URL("web/README.md", ROOT), "utf8");
  const [, command] = /```sh\n(.*)\n```/.exec(readme);
  const address = new URL(/<(http:.*?)>/.exec(readme)[1]);
  const [program, ...args] = command.replace(address.port, "0").split(" ");
  const server = start(program, args, {
    cwd: ROOT,
    env: { ...process.env, PYTHONUNBUFFERED: "1" },
  });
  const [, host, port] = /^Serving HTTP on (\S+) port (\d+)/.exec(await firstLine(server));
  address.port = port;
  return { server, host, address };
}

function locate(...programs) {
  return `${execSync(programs.map((program) => `command -v ${program}`).join(" || "))}`.trim();
}

/** The headless shell is the same engine, and loads a page in a third of the time. */
export function startChromium() {
  const executablePath = process.env.CHROMIUM ?? locate("chromium-headless-shell", "chromium");
  return chromium.launch({ executablePath, args: ["--disable-quic"] });
}

/** Playwright needs a build of its own, where Puppeteer drives the Firefox that people have. */
export async function startFirefox() {
  const { launch } = await import("puppeteer-core");
  const executablePath = process.env.FIREFOX ?? locate("firefox-esr");
  const browser = await launch({
    browser: "firefox",
    executablePath,
    timeout: 0,
    defaultViewport: DESKTOP.viewport,
  });
  const [page] = await browser.pages();
  page.setDefaultTimeout(0);
  return { page, close: () => browser.close() };
}
