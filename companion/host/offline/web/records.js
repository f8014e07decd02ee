// Named records in IndexedDB, each replaced whole or not at all. `companion/store/browser.py` is the Python side.
const DATABASE = "oblivion-companion";
// Stamps are apart from contents, so that listing the games reads none of them.
const STORES = ["contents", "stamps", "writer"];

const result = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});
const unique = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export const isLost = (error) => ["InvalidStateError", "UnknownError"].includes(error.name);

// Once WebKit has lost its storage process, a page and its workers never reach the new one. A new frame does.
function freshStorage() {
  if (!globalThis.document) return indexedDB;
  const frame = Object.assign(document.createElement("iframe"), { hidden: true });
  return document.head.appendChild(frame).contentWindow.indexedDB;
}

export class Records {
  #storage = indexedDB;
  #database = null;

  // Given another's `writer`, this one goes on in its name.
  constructor(writer = { id: unique(), claimed: false }) {
    this.writer = writer;
  }

  // From now on only this writer may write. A tab that slept through being replaced can then spoil nothing.
  async claim() {
    await this.#transact("readwrite", ({ writer }) => result(writer.put(this.writer.id, "id")));
    this.writer.claimed = true;
  }

  read(name) {
    return this.#transact("readonly", ({ contents }) => result(contents.get(name)));
  }

  write(name, content) {
    return this.#change(({ contents, stamps }) => {
      contents.put(content, name);
      stamps.put(`${Date.now()}:${unique()}`, name);
    });
  }

  remove(name) {
    return this.#change(({ contents, stamps }) => [contents, stamps].forEach((store) => store.delete(name)));
  }

  async #change(work) {
    if (!this.writer.claimed) await this.claim();
    await this.#transact("readwrite", async (stores) => {
      if (await result(stores.writer.get("id")) !== this.writer.id) throw new DOMException("Another tab", "TakenOver");
      work(stores);
    });
  }

  // Pairs of a name and a stamp. A stamp begins with the time of writing.
  stamps(folder) {
    const within = IDBKeyRange.bound(`${folder}/`, `${folder}/\uffff`);
    return this.#transact("readonly", async ({ stamps }) => {
      const [names, values] = await Promise.all([result(stamps.getAllKeys(within)), result(stamps.getAll(within))]);
      return names.map((name, place) => [name, values[place]]);
    });
  }

  #transact(mode, work) {
    return this.#attempt(mode, work).catch((error) => {
      // Phones cut the connection while the app sleeps. Every change here is safe to repeat.
      if (!isLost(error)) throw error;
      this.#storage = freshStorage();
      this.#database = null;
      return this.#attempt(mode, work);
    }).catch(({ name, message }) => {
      // IndexedDB's own errors have no stack, and Python would wait for ever on one of those.
      throw Object.assign(new Error(message), { name });
    });
  }

  async #attempt(mode, work) {
    this.#database ??= await this.#open();
    const transaction = this.#database.transaction(STORES, mode, { durability: "strict" });
    const safe = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new DOMException("Cut short", "AbortError"));
    });
    const stores = Object.fromEntries(STORES.map((name) => [name, transaction.objectStore(name)]));
    return (await Promise.all([work(stores), safe]))[0];
  }

  async #open() {
    const request = this.#storage.open(DATABASE, 1);
    request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
    const database = await result(request);
    database.onversionchange = () => database.close();
    return database;
  }
}
