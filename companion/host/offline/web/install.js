// The home screen, and the browser's promise to keep the games. `companion/ui/install.py` is their screen.
let offer = null, added = false;
addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();  // The browser's own banner would lie over the role buttons.
  offer = event;
});
addEventListener("appinstalled", () => {
  added = true;
  keepQuietly();
});

const onHomeScreen = matchMedia("(display-mode: standalone)").matches || Boolean(navigator.standalone);

export async function look() {
  return {
    address: new URL(".", import.meta.url).href,
    installed: onHomeScreen || added,
    offered: offer !== null,
    kept: Boolean(await navigator.storage?.persisted?.().catch(() => false)),
  };
}

export async function install() {
  const asked = offer;
  offer = null;  // An offer can be used once.
  const answer = await asked?.prompt().catch(() => null);
  added ||= answer?.outcome === "accepted";
  return look();
}

export async function keep() {
  await navigator.storage?.persist?.().catch(() => {});
  return look();
}

// Chrome and Safari decide by themselves. Firefox asks the player, so there it waits for the screen that explains.
export async function keepQuietly() {
  if (!navigator.userAgent.includes("Firefox/")) await keep();
}
