// The lists beside the game: games and mods to play, and files to load, download or delete.

import { element, make } from "./dom.js";
import { showError } from "./messages.js";

/** @import { Files, StoredFile } from "./files.js" */
/** @import { Player } from "./player.js" */

/**
 * @typedef {object} Row
 * @property {string} title
 * @property {string} detail
 * @property {string[]} [paths] What choosing it starts.
 * @property {string} [download] The path of the file that it stands for.
 * @property {string[]} removes
 * @property {boolean} isPlaying
 * @property {boolean} isRefused
 */

/** @type {Record<string, string>} What the files of each folder are, in the order that they are listed. */
const KINDS = {
  saves: "Save",
  demos: "Demo",
  screenshots: "Screenshot",
  wipes: "Wipe",
  filters: "Filter",
  "": "Settings",
};
const REFUSED = "Not stored";

export class Lists {
  #player;
  #files;
  /** @type {Map<HTMLElement, string>} What each list shows, so that one is not made anew under a click. */
  #shown = new Map();

  /**
   * @param {Player} player
   * @param {Files} files
   */
  constructor(player, files) {
    this.#player = player;
    this.#files = files;
    files.addEventListener("change", () => this.#update());
    player.addEventListener("started", () => this.#update());
    addEventListener("beforeunload", (event) => {
      const isWork = (/** @type {StoredFile} */ { path }) =>
        /^(saves|demos)\//.test(path) && !path.endsWith("/auto.save");
      if (files.all().some((file) => isWork(file) && files.isRefused(file.path))) event.preventDefault();
    });
  }

  #update() {
    const fileRows = this.#fileRows();
    element("files-section", HTMLElement).hidden = fileRows.length === 0;
    this.#fill(element("files", HTMLElement), fileRows);
    try {
      this.#fill(element("games", HTMLElement), this.#gameRows());
    } catch (error) {
      showError(error);
    }
  }

  /** @returns {Row[]} */
  #gameRows() {
    const playing = this.#player.game.paths.join("\n");
    return this.#player.smelt.entries().map((entry) => {
      const { title, detail, paths, ownPaths } = entry;
      entry.free();
      const isRefused = ownPaths.some((path) => this.#files.isRefused(path));
      return { title, detail, paths, removes: ownPaths, isPlaying: paths.join("\n") === playing, isRefused };
    });
  }

  /** @returns {Row[]} */
  #fileRows() {
    const newestFirst = this.#files.all().sort((one, other) => other.written - one.written);
    return Object.entries(KINDS).flatMap(([folder, kind]) => {
      const own = newestFirst.filter(({ path }) => (folder ? path.startsWith(`${folder}/`) : path.endsWith(".toml")));
      return own.map(({ path }) => {
        const parts = path.split("/");
        return {
          title: parts.at(-1) ?? path,
          detail: [kind, parts.slice(1, -1).join(" + ")].filter(Boolean).join(": "),
          paths: folder === "saves" || folder === "demos" ? [path] : undefined,
          download: path,
          removes: path === "settings.toml" ? [] : [path],
          isPlaying: false,
          isRefused: this.#files.isRefused(path),
        };
      });
    });
  }

  /**
   * @param {HTMLElement} list
   * @param {Row[]} rows
   */
  #fill(list, rows) {
    const wanted = JSON.stringify(rows);
    if (this.#shown.get(list) !== wanted) list.replaceChildren(...rows.map((row) => this.#item(row)));
    this.#shown.set(list, wanted);
  }

  /**
   * @param {Row} row
   * @returns {HTMLLIElement}
   */
  #item(row) {
    const { title, paths, download } = row;
    const player = this.#player;
    const start = () => player.switchTo((running) => player.smelt.choose(paths ?? [], running));
    const name = make("button", { className: "name", title, disabled: !paths, onclick: start });
    name.append(make("span", {}, title), make("small", {}, row.isRefused ? REFUSED : row.detail));

    const item = make("li", { className: row.isRefused ? "unstored" : "", ariaCurrent: `${row.isPlaying}` }, name);
    /** @type {(label: string, sign: string, onclick: () => void) => void} */
    const tool = (label, sign, onclick) =>
      item.append(make("button", { className: "tool", title: label, ariaLabel: label, onclick }, sign));
    if (download) tool(`Download ${title}`, "↓", () => this.#download(download, title));
    if (row.removes.length > 0) tool(`Delete ${title}`, "×", () => this.#remove(row));
    return item;
  }

  /**
   * @param {string} path
   * @param {string} name
   */
  #download(path, name) {
    const href = URL.createObjectURL(new Blob([this.#files.get(path) ?? ""], { type: "application/octet-stream" }));
    make("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /** @param {Row} row */
  #remove({ title, download, removes }) {
    if (!confirm(`Delete ${title} from this browser?${download ? "" : " Its saves are kept."}`)) return;
    if (download) this.#player.smelt.remove(download);
    else this.#player.smelt.removeEntry(removes);
    this.#player.storeChanges();
  }
}
