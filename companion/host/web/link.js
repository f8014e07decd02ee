// Watches the link to the server. While it is down, a cover says so and takes the taps that could not be delivered.
(() => {
  const BEAT_MS = 1000, PATIENCE_MS = 3000;
  let socket = null, everOpen = false, missed = false;

  const cover = (shown) => { document.getElementById("link").hidden = !shown; };

  window.WebSocket = class extends WebSocket {
    constructor(...options) {
      super(...options);
      socket = this;
      this.addEventListener("message", () => { everOpen = true; missed = false; cover(false); }, { once: true });
      this.addEventListener("close", () => { if (socket === this && everOpen) cover(true); });
      this.addEventListener("message", taps.heard);
    }

    send(data) { super.send(taps.stamped(data)); }
  };

  // A sleeping phone or a dead router leaves the socket looking open, so ask the server too.
  async function beat() {
    try {
      const answer = await fetch("alive", { cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) });
      if (answer.status === 403) return location.reload();  // The key was renewed: show the page that says so.
      if (missed && socket?.readyState === WebSocket.OPEN) hangUp();
      missed = false;
    } catch {
      if (everOpen) { missed = true; cover(true); }
    }
    setTimeout(beat, BEAT_MS);
  }

  // A dead socket would wait a minute for a reply to its goodbye. Told at once, Flet dials again.
  function hangUp() {
    const dead = socket;
    dead.close();
    dead.dispatchEvent(new CloseEvent("close", { code: 1006 }));
  }

  flet.flutterAppLoaded.then(() => setTimeout(beat, BEAT_MS));

  // A picked file is sent whole, and a huge one would drop the link. One byte too many is enough for a refusal.
  const { readAsArrayBuffer } = FileReader.prototype;
  FileReader.prototype.readAsArrayBuffer = function (file) { readAsArrayBuffer.call(this, file.slice(0, 50_000_001)); };

  // Safari brings a page back from its history with drawing stopped.
  addEventListener("pageshow", (event) => { if (event.persisted) location.reload(); });
})();
