// Dropping files, saving, coming back, and going between the page and the desktop.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { shareOf, Visitor, variable } from "./browser.js";
import { scenario } from "./scenario.js";

const MOD = { "umapinfo.txt": 'map MAP01 { levelname = "<b>Ours</b>" }', "fix.deh": "Thing 12\nHit points = 1\n" };

scenario(
  "a dropped zip, its save and the settings outlast a reload, and go to the desktop",
  async (visitor, desktop) => {
    const { page } = visitor;
    await visitor.visit();
    await visitor.drop(desktop.zip("mod.zip", MOD));
    await page.locator("#games [aria-current=true]", { hasText: "mod.zip" }).waitFor();
    await visitor.press("Escape Enter Enter");
    await visitor.logs("the wipe has ended on MAP01");
    assert.equal(await page.locator("#caption").textContent(), "MAP01: <b>Ours</b>");
    await visitor.press("F8 F6");
    await visitor.logs("quick.save");
    await visitor.screenshot("mod");

    await visitor.visit();
    assert.deepEqual(await visitor.game("paths"), ["free/freedoom2.zip", "games/mod.zip"]);
    await visitor.press("F9");
    await visitor.logs("loaded saves/freedoom2/mod+fix/quick.save");
    assert.equal(visitor.requests.filter((address) => address.endsWith("freedoom2.zip")).length, 1);
    assert.deepEqual(
      visitor.requests.filter((address) => !address.startsWith(variable("SMELT_PAGE"))),
      [],
    );

    assert.match(readFileSync(await visitor.download("settings.toml", desktop.folder), "utf8"), /^messages = false/m);
    await visitor.download("quick.save", desktop.folder);
    desktop.play("-iwad freedoom2 mod.zip -loadgame quick.save --stop-after 1");
  },
);

scenario("the desktop's saves and demos open in the page, with the game that they need", async (visitor, desktop) => {
  desktop.play("-iwad freedoom2 -warp 5 -save . --wipe none --stop-after 5");
  desktop.smelt("-iwad freedoom1 -nodraw -recordfromto demo1 run.lmp --stop-after 2000");
  await visitor.visit();
  await visitor.page.locator("#picker").setInputFiles(desktop.path("auto.save"));
  await visitor.logs("loaded saves/dropped/auto.save");
  await visitor.until("its map is played", async () => (await visitor.game("caption")).startsWith("MAP05"));
  await visitor.drop(desktop.path("run.lmp"));
  await visitor.until("the demo plays", async () => (await visitor.game("mode")) === "demo");
  await visitor.waitTics(70);
  assert.deepEqual(await visitor.game("paths"), ["free/freedoom1.zip"]);
  assert.equal(await visitor.page.locator("#log li").count(), 0);
});

scenario("Freedoom is a click away, with a progress bar and its licence", async (visitor) => {
  const { page } = visitor;
  await visitor.visit();
  const session = await page.context().newCDPSession(page);
  const slow = { offline: false, latency: 0, downloadThroughput: 4e6, uploadThroughput: -1 };
  await session.send("Network.enable");
  await session.send("Network.emulateNetworkConditions", slow);
  await page.getByRole("button", { name: "Phase 2" }).click();
  await page.locator("#progress-bar[value]").waitFor();
  await page.locator("#games [aria-current=true]", { hasText: "Phase 2" }).waitFor();
  await page.getByText("its own licence").click();
  await page.getByText("Redistribution and use").waitFor();
});

scenario("a bad file is named as text, and the game goes on", async (visitor, desktop) => {
  await visitor.visit();
  await visitor.drop(desktop.write("<img src=x>.wad", "<html>Not found</html>"));
  await visitor.isTold("<img src=x>.wad: it is neither a WAD nor a zip");
  await visitor.drop(desktop.write("broken.wgsl", "fn wipe(place: vec2f) -> vec3f {\n  return nothing;\n}"));
  await visitor.isTold("broken.wgsl:2");
  await visitor.drop(desktop.folder);
  await visitor.isTold("If it is a folder, drop a zip of it");
  await visitor.waitTics(5);
  await visitor.screenshot("bad-file");
  assert.equal(await visitor.page.locator("#games li").count(), 3);
});

scenario("a dropped wipe plays, in WGSL and in GLSL, and is remembered", async (visitor, desktop) => {
  const wipes = [
    desktop.write("pink.wgsl", "fn wipe(place: vec2f) -> vec3f { return vec3f(1.0, 0.0, 1.0); }"),
    desktop.write("rose.glsl", "vec4 transition(vec2 uv) { return vec4(1.0, 0.0, 1.0, 1.0); }"),
  ];
  const isPink = async () => shareOf(await visitor.picture(), (red, green, blue) => red - green + blue === 510) > 0.9;
  await visitor.visit();
  await visitor.logs("the wipe has ended");
  for (const wipe of wipes) {
    await visitor.drop(wipe);
    await visitor.until("it is previewed", isPink);
    await visitor.logs("the wipe has ended");
  }
  await visitor.visit("?warp=2&showcase");
  await visitor.until("it opens the map", isPink);
});

scenario("a second tab hears of the first one's saves and deletions", async (visitor) => {
  const other = new Visitor(await visitor.page.context().newPage());
  await other.visit();
  await visitor.visit();
  await visitor.logs("the wipe has ended");
  await visitor.press("F6");
  await other.page.getByLabel("Delete quick.save").click();
  await visitor.page.getByLabel("Delete quick.save").waitFor({ state: "detached" });
  assert.equal(await other.page.getByLabel("Delete quick.save").count(), 0);
});
