// Tells Python when each tap was made, how far the screen had answered, and its name, in place of the event's own data.
// Flet sends no time with a tap, and the time of arrival says little on a slow link or beside a busy worker.
window.taps = (() => {
  const bytes = (text) => Array.from(text, (letter) => letter.charCodeAt(0));
  // In MessagePack: "name": "click", "data": and "name": "tap", "data":
  const ENDINGS = ["\xa4name\xa5click\xa4data", "\xa4name\xa3tap\xa4data"].map(bytes);
  const LONGEST = 200;
  let made = 0, answered = 0, touched = null;

  for (const name of ["pointerup", "click", "keydown"]) {
    addEventListener(name, (event) => { made = performance.timeOrigin + event.timeStamp; }, true);
  }

  addEventListener("pointerup", (event) => { touched = event; }, true);

  // On slow Wi-Fi this is the only sign that a tap was felt. The browser animates it, so Flutter draws no frame for it.
  function mark() {
    if (touched?.pointerType !== "touch") return;
    const ring = document.documentElement.appendChild(document.createElement("div"));
    ring.className = "touched";
    Object.assign(ring.style, { left: `${touched.clientX}px`, top: `${touched.clientY}px` });
    setTimeout(() => ring.remove(), 300);
    touched = null;
  }

  function dataAt(message) {
    for (const ending of ENDINGS) {
      const at = message.findIndex((_, from) => ending.every((byte, step) => message[from + step] === byte));
      if (at >= 0) return at + ending.length;
    }
    return -1;
  }

  function packed(number) {
    const float = new DataView(new ArrayBuffer(8));
    float.setFloat64(0, number);
    return [0xcb, ...new Uint8Array(float.buffer)];
  }

  const newName = () => Array.from(crypto.getRandomValues(new Uint8Array(12)), (n) => (n % 16).toString(16)).join("");

  return {
    newName,
    heard(upTo = performance.timeOrigin + performance.now()) { answered = upTo; },
    // Any other message is returned as it is.
    stamped(data, onTap = () => {}) {
      if (!(data.byteLength <= LONGEST)) return data;
      const message = new Uint8Array(data.buffer ?? data, data.byteOffset ?? 0, data.byteLength), at = dataAt(message);
      if (at < 0) return data;
      mark();
      const name = newName();
      onTap([made, answered, name]);
      const stamp = [0x93, ...packed(made), ...packed(answered), 0xa0 + name.length, ...bytes(name)];
      return new Uint8Array([...message.subarray(0, at), ...stamp]);
    },
  };
})();
