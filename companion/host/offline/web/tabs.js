// One tab runs the app at a time, since each holds its games in memory.
const NAME = "oblivion-companion";
const PATIENCE_MS = 1000;  // A page that is being reloaded takes a moment to let go.

// Resolves to false if another tab has the app. Otherwise this one has it, until `displaced` is called.
export async function takeTheApp(displaced) {
  // Plain http has no locks. There the newest tab wins, and tells the others.
  if (navigator.locks && !await hold(displaced)) return false;
  const others = new BroadcastChannel(NAME);
  others.onmessage = displaced;
  others.postMessage("taken");
  return true;
}

function hold(displaced) {
  return new Promise((resolve) => {
    let held = false;
    const patience = new AbortController(), waiting = setTimeout(() => patience.abort(), PATIENCE_MS);
    navigator.locks.request(NAME, { signal: patience.signal }, () => {
      clearTimeout(waiting);
      resolve(held = true);
      return new Promise(() => {});
    }).catch((error) => held ? displaced() : resolve(error.name !== "AbortError"));
  });
}

export async function takeOver() {
  await navigator.locks?.request(NAME, { steal: true }, () => {});
  location.reload();
}
