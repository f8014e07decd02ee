// Installing and updating. The service worker downloads a build and marks it "newest"; it serves the one marked
// "running". Only this file moves that second mark, so a browser restarted in mid-game never changes the build.
import { Records } from "./records.js";

const SCOPE = new URL(".", import.meta.url).href, MARKS = `marks ${SCOPE}`;
const STALE_MS = 12 * 3600 * 1000;  // As on the home screen: a game left for longer is no longer being played.

export const canInstall = "serviceWorker" in navigator;
const mark = async (name) => (await caches.match(SCOPE + name, { cacheName: MARKS }))?.text();
const isComplete = async (build) => Boolean(build && await caches.match(`${SCOPE}complete`, { cacheName: build }));

let problem = null, progress = () => {};
if (canInstall) {
  navigator.serviceWorker.onmessage = ({ data }) => data.problem ? problem = data.problem : progress(data.share);
}

async function failure() {
  // The reason may arrive just after the news that it failed.
  if (!problem) await new Promise((resolve) => setTimeout(resolve, 1000));
  const error = new Error(problem ?? "The download was cut short.");
  problem = null;
  return error;
}

// Has the service worker do one of its jobs, and resolves to whether that went well.
export async function ask(job) {
  const { active, waiting } = await navigator.serviceWorker.ready, { port1, port2 } = new MessageChannel();
  (waiting ?? active).postMessage(job, [port2]);
  return new Promise((resolve) => { port1.onmessage = ({ data }) => resolve(data); });
}

// Downloads the build on the server, unless it is here already.
export async function download(client) {
  const registration = await navigator.serviceWorker.register(`${SCOPE}sw.js?${client}`, { updateViaCache: "none" });
  if (!registration.installing) await registration.update();
  // The first worker goes on to take charge. A later one waits.
  const worker = registration.installing, done = registration.active ? "installed" : "activated";
  while (worker && ![done, "activated", "redundant"].includes(worker.state)) {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  if (worker?.state === "redundant") throw await failure();
}

export async function installed() {
  const [running, registration] = await Promise.all([mark("running"), navigator.serviceWorker.getRegistration(SCOPE)]);
  return registration?.scope === SCOPE && registration.active !== null && isComplete(running);
}

export async function install(client, onProgress) {
  progress = onProgress;
  try {
    await download(client);
    // The browser may have thrown the files away and kept the service worker.
    if (!await installed() && !await ask("download")) throw await failure();
  } finally {
    progress = () => {};
  }
}

export async function updateWaits() {
  const newest = await mark("newest");
  return newest !== await mark("running") && isComplete(newest);
}

export async function updateMayInstall() {
  return await updateWaits() && !await gameUnderWay();
}

async function gameUnderWay() {
  const records = new Records();
  for (const [name, stamp] of await records.stamps("games")) {
    if (Date.now() - parseInt(stamp) > STALE_MS) continue;
    const header = headerOf(await records.read(name));
    const unfinished = header?.summary?.status === "playing" && !header.summary.sample && !header.deleted;
    if (unfinished && Date.now() - header.updated * 1000 < STALE_MS) return true;
  }
  return false;
}

function headerOf(content) {
  try {
    return Object.values(JSON.parse(new TextDecoder().decode(content)).header)[0];
  } catch {
    return null;  // The app reports a damaged game itself.
  }
}

// One write changes every file at once. The page must be reloaded after it.
export async function applyUpdate() {
  await (await caches.open(MARKS)).put(`${SCOPE}running`, new Response(await mark("newest")));
}
