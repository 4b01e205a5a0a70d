// The player's files, in IndexedDB. One that the browser will not store is kept until the tab is closed.

import { describe, showError } from "./messages.js";

/**
 * @typedef {object} StoredFile
 * @property {string} path
 * @property {Blob | null} blob `null` stands for a removal.
 * @property {number} written In milliseconds since 1970.
 */

const TABLE = "files";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * The files of one group are stored together or not at all, since an autosave may only replace one that has been
 * copied. A large WAD stands alone, so that it holds nothing else up.
 * @param {StoredFile} file
 * @returns {string}
 */
function groupOf({ path }) {
  return path.startsWith("saves/") ? path.slice(0, path.lastIndexOf("/")) : path;
}

export class Files extends EventTarget {
  /** @type {Map<string, StoredFile>} */
  #present = new Map();
  /** @type {Map<string, StoredFile>} The changes that the database has refused. */
  #refused = new Map();
  /** @type {IDBDatabase | undefined} */
  #database;
  /** @type {unknown} Why there is no database. */
  #failure;
  #storing = Promise.resolve();
  /** Without this, two tabs would take each other's saves for free slots. */
  #otherTabs = new BroadcastChannel(`smelt ${new URL(".", location.href).pathname}`);

  /** @param {(file: StoredFile) => Promise<void>} restore Hears of each stored file, and of what other tabs change. */
  async open(restore) {
    /** @param {StoredFile[]} files */
    const take = async (files) => {
      await Promise.all(files.map(restore));
      this.#apply(files);
    };
    this.#otherTabs.onmessage = ({ data }) => take(data);
    try {
      const request = indexedDB.open("smelt", 1);
      request.onupgradeneeded = () => request.result.createObjectStore(TABLE, { keyPath: "path" });
      const database = await result(request);
      await take(await result(database.transaction(TABLE).objectStore(TABLE).getAll()));
      // What could not be read must not be written over.
      this.#database = database;
    } catch (error) {
      this.#failure = error;
      showError(`This browser refuses storage (${describe(error)}), so download your saves before you leave.`);
    }
  }

  /** @returns {StoredFile[]} */
  all() {
    return [...this.#present.values()];
  }

  /**
   * @param {string} path
   * @returns {Blob | undefined}
   */
  get(path) {
    return this.#present.get(path)?.blob ?? undefined;
  }

  /**
   * @param {string} path
   * @returns {boolean}
   */
  isRefused(path) {
    return this.#refused.has(path);
  }

  /** @param {{ path: string, blob: Blob | null }[]} changes */
  change(changes) {
    const files = changes.map((change) => ({ ...change, written: Date.now() }));
    this.#apply(files);
    const all = [...files, ...this.#refused.values()];
    // A removal may have made room for anything that was refused.
    for (const group of new Set((files.some((file) => !file.blob) ? all : files).map(groupOf))) {
      // They go in turn, so that a group's refusal is known before its next change is stored.
      this.#storing = this.#storing.then(() => this.#store(group, files));
    }
  }

  /** @param {StoredFile[]} files */
  #apply(files) {
    for (const file of files) {
      this.#refused.delete(file.path);
      if (file.blob) this.#present.set(file.path, file);
      else this.#present.delete(file.path);
    }
    this.dispatchEvent(new Event("change"));
  }

  /**
   * Stores those `changes` that are of a group, with whatever of that group was refused before.
   * @param {string} group
   * @param {StoredFile[]} changes
   */
  async #store(group, changes) {
    const isLatest = (/** @type {StoredFile} */ file) => (this.#present.get(file.path) ?? null) === (file.blob && file);
    const files = [...this.#refused.values(), ...changes].filter((file) => groupOf(file) === group);
    try {
      await this.#transact(files);
      for (const file of files) this.#refused.delete(file.path);
      this.#otherTabs.postMessage(files);
    } catch (error) {
      for (const file of files.filter(isLatest)) this.#refused.set(file.path, file);
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      const names = [...this.#refused.keys()].map((path) => path.split("/").pop()).join(", ");
      if (this.#database) {
        const cause = isFull ? "the browser's storage is full" : describe(error);
        showError(
          `Cannot store ${names}: ${cause}. What was stored is unharmed. The rest lasts until you leave.`,
          "storage",
        );
      }
    }
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @param {StoredFile[]} files
   * @returns {Promise<void>}
   */
  #transact(files) {
    return new Promise((resolve, reject) => {
      if (!this.#database) throw this.#failure;
      const transaction = this.#database.transaction(TABLE, "readwrite");
      transaction.oncomplete = () => resolve();
      transaction.onabort = () => reject(transaction.error);
      const table = transaction.objectStore(TABLE);
      for (const file of files) {
        if (file.blob) table.put(file);
        else table.delete(file.path);
      }
      transaction.commit();
    });
  }
}
