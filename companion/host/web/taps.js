// Tells Python when each tap was made and when it was last heard from, in place of the event's own data.
// Flet sends no time with a tap, and the time of arrival says little on a slow link or beside a busy worker.
window.taps = (() => {
  const bytes = (text) => Array.from(text, (letter) => letter.charCodeAt(0));
  // In MessagePack: "name": "click", "data": and "name": "tap", "data":
  const ENDINGS = ["\xa4name\xa5click\xa4data", "\xa4name\xa3tap\xa4data"].map(bytes);
  const LONGEST = 200;
  let made = 0, heard = 0;

  for (const name of ["pointerup", "click", "keydown"]) {
    addEventListener(name, (event) => { made = event.timeStamp; }, true);
  }

  function dataAt(message) {
    for (const ending of ENDINGS) {
      const at = message.findIndex((_, from) => ending.every((byte, step) => message[from + step] === byte));
      if (at >= 0) return at + ending.length;
    }
    return -1;
  }

  return {
    heard() { heard = performance.now(); },
    stamped(data) {
      if (!(data.byteLength <= LONGEST)) return data;
      const message = new Uint8Array(data.buffer ?? data, data.byteOffset ?? 0, data.byteLength), at = dataAt(message);
      if (at < 0) return data;
      const stamped = new Uint8Array(at + 19), numbers = new DataView(stamped.buffer);
      stamped.set([...message.subarray(0, at), 0x92, 0xcb]);  // A list of two, each a 64-bit float.
      stamped[at + 10] = 0xcb;
      numbers.setFloat64(at + 2, performance.timeOrigin + made);
      numbers.setFloat64(at + 11, performance.timeOrigin + heard);
      return stamped;
    },
  };
})();
