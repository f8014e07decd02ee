// Keeps the link to the server, and asks after every tap until it is answered. `docs/phones.md` has the protocol.
// While the link is down, a cover says so and takes the taps that could not be delivered.
(() => {
  const BEAT_MS = 250, REST_MS = 1000, COVER_BEATS = 10, PROBE_MS = 2900, BYTES_A_BEAT = 100_000;
  const KEPT = "companion.unanswered", KEPT_MS = 30 * 60_000;
  const NOTE = [1, 255, 255, 255, 255];  // A frame on the data channel of `host/notes.py`.
  const Socket = WebSocket;
  let line = null, everUp = false, timer = 0, lastBeat = 0;
  let { lastLink, unanswered } = recall();

  // A tap that is left open when the page closes is asked after by the next one.
  function recall() {
    try {
      const kept = JSON.parse(localStorage.getItem(KEPT));
      if (Date.now() - kept.at < KEPT_MS) return kept;
    } catch { /* Nothing is kept. */ }
    return { lastLink: "", unanswered: [] };
  }

  function keep() {
    try {
      if (unanswered.length) localStorage.setItem(KEPT, JSON.stringify({ lastLink, unanswered, at: Date.now() }));
      else localStorage.removeItem(KEPT);
    } catch { /* This page still knows. */ }
  }

  function cover(shown) {
    document.getElementById("link").hidden = !(shown && everUp);
    document.getElementById("link-saved").hidden = unanswered.length > 0;
    document.getElementById("link-unsure").hidden = unanswered.length === 0;
  }

  // What Flet takes for a socket. Flet would wait twice as long after each failure, so this one dials until it is through.
  class Line extends EventTarget {
    readyState = Socket.CONNECTING;
    protocol = "";
    #url;
    #socket = null;
    #accounted = false;
    #silence = 0;  // Beats since the server last answered one.
    #signs = 0;  // Of life, so far.
    #excused = 0;  // Beats for which a large message explains the silence.

    constructor(url) {
      super();
      this.#url = url;
      line = this;
      this.#dial();
      pace();
    }

    send(data) {
      let touch = null;
      const message = taps.stamped(data, (made) => { touch = made; });
      this.#socket?.send(message);
      this.#excuse(data.byteLength);
      if (!touch) return;
      unanswered.push(touch);
      keep();
      this.#note("tapped", [touch]);
      pace();
    }

    // A dead socket would wait a minute for a reply to its goodbye, so Flet is told at once. It then makes a new line.
    close() {
      const socket = this.#socket;
      this.#socket = null;
      socket?.close();
      if (this.readyState !== Socket.OPEN) return;
      this.readyState = Socket.CLOSED;
      cover(true);
      this.dispatchEvent(new CloseEvent("close", { code: 1006 }));
    }

    get atRest() {
      const waiting = this.#silence + this.#excused + unanswered.length;
      return this.readyState === Socket.OPEN && this.#accounted && waiting === 0;
    }

    beat() {
      if (this.readyState === Socket.OPEN) this.#note("beat");
      if (this.#excused > 0) this.#excused -= 1;
      else if (++this.#silence % 2 === 0) this.#probe();
      if (this.#silence > COVER_BEATS) cover(true);
    }

    // A sleeping phone or a dead router leaves a socket looking open. It is stuck if two requests in a row overtake it.
    async #probe() {
      const signs = this.#signs, overtaken = async () => await serverAnswers() && signs === this.#signs;
      if (!await overtaken() || (this.#socket && !await overtaken())) return;
      this.close();
      if (this.readyState === Socket.CONNECTING) this.#dial();
    }

    #dial() {
      const name = taps.newName(), socket = new Socket(`${this.#url}?link=${name}&after=${lastLink}`);
      const on = (kind, then) => socket.addEventListener(kind, (event) => { if (socket === this.#socket) then(event); });
      this.#socket = socket;
      this.#alive();
      socket.binaryType = "arraybuffer";
      on("open", () => {
        lastLink = name;
        this.#alive();
        this.readyState = Socket.OPEN;
        this.dispatchEvent(new Event("open"));
      });
      on("close", () => this.close());
      on("message", ({ data }) => {
        const frame = new Uint8Array(data);
        if (NOTE.some((byte, at) => frame[at] !== byte)) this.dispatchEvent(new MessageEvent("message", { data }));
        else this.#heard(...JSON.parse(new TextDecoder().decode(frame.subarray(NOTE.length))));
      });
    }

    #note(kind, touches = []) {
      this.#socket?.send(new Uint8Array([...NOTE, ...new TextEncoder().encode(JSON.stringify([kind, touches]))]));
    }

    #heard(kind, about) {
      if (kind === "heavy") return this.#excuse(about);
      this.#alive();
      if (kind === "hello") {
        this.#note("back", unanswered);
      } else if (kind === "back") {
        everUp = this.#accounted = true;
        document.getElementById("splash")?.remove();
        taps.heard();
      } else if (kind === "tapped") {
        taps.heard(about[0][0]);
      }
      if (about.length) {
        unanswered = unanswered.filter(([, , name]) => !about.some((touch) => touch[2] === name));
        keep();
      }
      if (this.#accounted) cover(false);
    }

    #alive() {
      this.#silence = 0;
      this.#signs += 1;
    }

    #excuse(bytes) { this.#excused += Math.floor(bytes / BYTES_A_BEAT); }
  }

  // A browser has six connections to a host, so a request gives up before a seventh would have to wait.
  async function serverAnswers() {
    const patience = new AbortController();  // iOS 15 has no `AbortSignal.timeout`.
    setTimeout(() => patience.abort(), PROBE_MS);
    try {
      const answer = await fetch("alive", { cache: "no-store", signal: patience.signal });
      if (answer.status === 403) location.reload();  // The key was renewed: show the page that says so.
      return answer.ok;
    } catch {
      return false;
    }
  }

  // Quick only while an answer is awaited, and not at all while nobody can see the page.
  function pace() {
    clearTimeout(timer);
    if (!line || document.hidden) return;
    const pause = line.atRest ? REST_MS : BEAT_MS;
    if (performance.now() - lastBeat >= pause) {
      lastBeat = performance.now();
      line.beat();
      timer = setTimeout(pace, BEAT_MS);
    } else {
      timer = setTimeout(pace, lastBeat + pause - performance.now() + 1);
    }
  }

  window.WebSocket = Line;
  document.addEventListener("visibilitychange", pace);
})();
