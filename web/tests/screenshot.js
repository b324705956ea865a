// Renews the picture that the READMEs show.
import { fileURLToPath } from "node:url";
import { DESKTOP, ROOT, serve, startChromium } from "./browser.js";

const [browser, { server, address }] = [await startChromium(), await serve()];
const page = await browser.newPage({ ...DESKTOP, reducedMotion: "reduce" });
await page.goto(`${address}?start=162573408&moves=l`);
await page.getByText("Shortest solution").click();
await page.locator("#hint").click();
await page.mouse.move(0, 0);
const path = fileURLToPath(new URL("docs/images/page.png", ROOT));
await page.locator("body").screenshot({ path });
await browser.close();
server.kill();
