// Prints the tics a second at which the page simulates a demo: the first time, and then once it is warm.
// The arguments are flags, as for the desktop.

import { existsSync } from "node:fs";
import { basename } from "node:path";
import { launch, Visitor } from "./browser.js";

const browser = await launch();
const visitor = await Visitor.of(browser);
const query = new URLSearchParams();
let flag = "file";
for (const word of process.argv.slice(2)) {
  if (word.startsWith("-")) {
    flag = word.slice(1);
    continue;
  }
  query.append(flag, basename(word));
  if (existsSync(word)) await visitor.host(word);
}

await visitor.visit();
const rates = await visitor.page.evaluate(async (query) => {
  // Without frames, a CPU that draws does not compete with the simulation.
  window.requestAnimationFrame = () => 0;
  const replay = await /** @type {any} */ (window).player.smelt.replay(query);
  await new Promise((resolve) => setTimeout(resolve, 1000));
  const time = () => {
    const start = performance.now();
    return (1000 * replay.simulate()) / (performance.now() - start);
  };
  // Chromium compiles a function when it is first called, and optimises it only after it has run for a while.
  const warmAt = performance.now() + 2000;
  const first = time();
  while (performance.now() < warmAt) replay.simulate();
  return [first, time()];
}, query.toString());
console.log(rates.join(" "));
await browser.close();
