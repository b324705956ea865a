// Serves the repository with the README's own command, and starts a browser.
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";

export const ROOT = new URL("../../", import.meta.url);
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1000, height: 760 } };

async function serve() {
  const readme = readFileSync(new URL("web/README.md", ROOT), "utf8");
  const [, command] = /```sh\n(.*)\n```/.exec(readme);
  const address = new URL(/<(http:.*?)>/.exec(readme)[1]);
  const [program, ...args] = command.replace(address.port, "0").split(" ");
  const env = { ...process.env, PYTHONUNBUFFERED: "1" };
  const server = spawn(program, args, { cwd: ROOT, env, stdio: ["ignore", "pipe", "ignore"] });
  process.on("exit", () => server.kill());
  const [greeting] = await once(createInterface(server.stdout), "line");
  const [, host, port] = /^Serving HTTP on (\S+) port (\d+)/.exec(greeting);
  address.port = port;
  return { server, host, address };
}

const locate = (program) => `${execSync(`command -v ${program}`)}`.trim();

function startChromium() {
  const executablePath = process.env.CHROMIUM ?? locate("chromium");
  return chromium.launch({ executablePath, args: ["--disable-quic"] });
}

/** Playwright needs a build of its own, where Puppeteer drives the Firefox that people have. */
export function startFirefox() {
  const executablePath = process.env.FIREFOX ?? locate("firefox-esr");
  return puppeteer.launch({
    browser: "firefox",
    executablePath,
    defaultViewport: DESKTOP.viewport,
  });
}

export async function launch(startBrowser = startChromium) {
  const browser = await startBrowser();
  const { server, host, address } = await serve();
  async function close() {
    await browser.close();
    server.kill();
  }
  return { browser, host, address, close };
}
