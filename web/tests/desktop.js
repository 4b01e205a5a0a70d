// The desktop program, and files for it and the page, in a folder of their own.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { variable } from "./browser.js";

export class Desktop {
  folder = mkdtempSync(join(tmpdir(), "smelt-web-"));

  /**
   * @param {string} name
   * @returns {string}
   */
  path(name) {
    return join(this.folder, name);
  }

  /**
   * @param {string} name
   * @param {string | Uint8Array} contents
   * @returns {string} Its path.
   */
  write(name, contents) {
    writeFileSync(this.path(name), contents);
    return this.path(name);
  }

  /**
   * @param {string} name
   * @param {Record<string, string>} members
   * @returns {string} Its path.
   */
  zip(name, members) {
    const paths = Object.entries(members).map(([member, text]) => this.write(member, text));
    this.#run("zip", ["--junk-paths", name, ...paths]);
    return this.path(name);
  }

  /**
   * @param {string} words
   * @returns {string} What it printed. It throws if the program fails.
   */
  smelt(words) {
    return this.#run(variable("SMELT_PROGRAM"), words.split(" "));
  }

  /**
   * Plays in a window until a tic.
   * @param {string} words
   */
  play(words) {
    this.#run("xvfb-run", [
      "--auto-servernum",
      variable("SMELT_PROGRAM"),
      ...`${words} -nosound -geometry 320x200w`.split(" "),
    ]);
  }

  remove() {
    rmSync(this.folder, { recursive: true });
  }

  /**
   * @param {string} program
   * @param {string[]} words
   * @returns {string}
   */
  #run(program, words) {
    const { PATH, DOOMWADDIR } = process.env;
    const env = { PATH, DOOMWADDIR, HOME: this.folder, XDG_RUNTIME_DIR: this.folder };
    return execFileSync(program, words, { cwd: this.folder, env, encoding: "utf8", stdio: "pipe", timeout: 120_000 });
  }
}
