// Mends what Flet's client gets wrong in a phone's browser, for the served app and the offline one alike.
(() => {
  // Flet's client drops its file input while the picker is open, and WebKit then forgets the chosen file.
  HTMLInputElement.prototype.click = function () {
    window.latestPicker = this;
    HTMLElement.prototype.click.call(this);
  };

  // It reads a picked file whole, and a film would end the app. One byte too many is enough for a refusal.
  const MOST_BYTES = 50000000, { readAsArrayBuffer } = FileReader.prototype;
  FileReader.prototype.readAsArrayBuffer = function (file) {
    readAsArrayBuffer.call(this, file.slice(0, MOST_BYTES + 1));
  };

  // It withdraws a download at once, before Safari has asked what to do with it.
  const { revokeObjectURL } = URL;
  URL.revokeObjectURL = (address) => { setTimeout(revokeObjectURL, 120000, address); };

  // Safari brings a page back from its history with drawing stopped.
  addEventListener("pageshow", (event) => { if (event.persisted) location.reload(); });

  // A card's picture hides Flutter's own mark of the focus. Its accessibility tree tells where to draw a ring instead.
  const ring = Object.assign(document.createElement("div"), { className: "focused" });
  function followFocus() {
    const { left, top, width, height } = document.activeElement.getBoundingClientRect();
    ring.hidden = document.activeElement.getAttribute("role") !== "button";
    ring.style.cssText = `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
    if (ring.isConnected) setTimeout(followFocus, 50);  // A list scrolls to it without an event.
  }
  addEventListener("keydown", ({ key, target }) => {
    if (key !== "Tab" || ring.isConnected || target.tagName === "INPUT") return;
    const tree = document.querySelector("flt-semantics-placeholder"), box = tree?.getBoundingClientRect();
    tree?.dispatchEvent(new MouseEvent("click", { bubbles: true, clientX: box.x + box.width / 2, clientY: box.y + box.height / 2 }));
    document.documentElement.append(ring);
    followFocus();
  }, true);
  addEventListener("pointerdown", () => ring.remove(), true);

  // The splash owns up by itself after a while. An error makes it do so at once, with the reason.
  function ownUp(reason) {
    const note = document.getElementById("stuck");
    if (!note) return;
    note.style.visibility = "visible";
    note.querySelector("small").textContent = reason;
  }
  addEventListener("unhandledrejection", ({ reason }) => ownUp(String(reason)));
  addEventListener("error", ({ message, target }) => {
    if (message) ownUp(message);
    else if (target.tagName === "SCRIPT" && target.src.startsWith(location.origin)) {
      ownUp(`${target.src.split("/").pop()} could not be loaded.`);
    }
  }, true);

  if (!("standalone" in navigator)) return;  // Only Apple's browsers have it.

  // Before iOS 18.4 a home screen's app is granted a wake lock that does nothing. Without one, Flet plays a video.
  const [, major, minor] = navigator.userAgent.match(/(?:OS |Version\/)(\d+)[._](\d+)/) || [];
  if (navigator.standalone && 100 * major + Number(minor) < 1804) delete Navigator.prototype.wakeLock;

  // Flutter knows nothing of the notch and the home indicator. Safari tells their sizes only to a page that asks for
  // the whole screen, and Flutter replaces the tag that asks. It then draws in the body, as large as the root claims to be.
  const root = document.documentElement;
  root.classList.add("notched");
  new MutationObserver(() => {
    const tag = document.querySelector("meta[name=viewport]");
    if (tag && !tag.content.includes("viewport-fit")) tag.content += ", viewport-fit=cover";
  }).observe(document.head, { childList: true });
  for (const side of ["clientWidth", "clientHeight"]) {
    Object.defineProperty(root, side, { get: () => document.body[side] });
  }
})();
