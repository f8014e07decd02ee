// Named records in IndexedDB, each replaced whole or not at all. `companion/store/browser.py` is the Python side.
const DATABASE = "oblivion-companion";
// Stamps are apart from contents, so that listing the games reads none of them.
const STORES = ["contents", "stamps", "writer"];

const result = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});
const unique = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export class Records {
  #me = unique();
  #claimed = false;
  #database = null;

  // From now on only this object may write. A tab that slept through being replaced can then spoil nothing.
  async claim() {
    await this.#transact("readwrite", ({ writer }) => result(writer.put(this.#me, "id")));
    this.#claimed = true;
  }

  read(name) {
    return this.#transact("readonly", ({ contents }) => result(contents.get(name)));
  }

  async write(name, content) {
    if (!this.#claimed) await this.claim();
    await this.#transact("readwrite", async ({ contents, stamps, writer }) => {
      if (await result(writer.get("id")) !== this.#me) throw new DOMException("Another tab writes", "TakenOver");
      contents.put(content, name);
      stamps.put(`${Date.now()}:${unique()}`, name);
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
      if (!["InvalidStateError", "UnknownError"].includes(error.name)) throw error;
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
    const request = indexedDB.open(DATABASE, 1);
    request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
    const database = await result(request);
    database.onversionchange = () => database.close();
    return database;
  }
}
