// Opens the app: one tab only, installed for use offline, updated between games, with Python beside the client.
import { client, startClient } from "./client.js";
import * as cover from "./cover.js";
import * as installer from "./install.js";
import { Records } from "./records.js";
import { takeOver, takeTheApp } from "./tabs.js";
import * as updates from "./updates.js";

const SAFE = "Your saved games are safe.";
let python = null, downloaded = 0, started = false, records = null;
// What Python's thread cannot do by itself.
const JOBS = {
  installer: (job) => installer[job](),
  records: (writer, job, ...given) => (records ??= new Records(writer))[job](...given),
};

function elsewhere() {
  python?.terminate();
  const why = "It runs in one place at a time, so that no move is lost.";
  cover.stop("The app is open in another tab or window.", `${why} ${SAFE}`, "Use it here", takeOver);
}

function failed(reason) {
  python?.terminate();
  if (started) return cover.stop("The app has stopped.", `${SAFE} ${reason}`, "Start it again", () => location.reload());
  cover.stop("The app could not start.", `${SAFE} ${reason}`, "Try again", async () => {
    // A build that cannot start is no use to a game in progress either.
    if (updates.canInstall) await updates.download(client).catch(() => {});
    if (updates.canInstall && await updates.updateWaits()) await updates.applyUpdate();
    location.reload();
  });
}

// Resolves to what the player should be told once the app is up, if anything.
async function prepare() {
  if (!updates.canInstall) return "This address is not https, so the app cannot be kept for use offline.";
  if (!await updates.installed().catch(() => false)) {
    const hint = "This happens once. After it, the app works with no network.";
    try {
      await updates.install(client, (share) => cover.progress(downloaded = 0.6 * share, "Downloading…", hint));
    } catch (error) {
      return `The app is not yet kept for use offline. ${error.message}`;
    }
    return "Ready to use offline.";
  }
  // A forced reload passes the service worker by, and may have brought the page of another build.
  const bypassed = !navigator.serviceWorker.controller && !sessionStorage.reloaded;
  const updating = await updates.updateMayInstall();
  if (bypassed || updating) {
    if (updating) await updates.applyUpdate();
    sessionStorage.reloaded = updating ? "updated" : "bypassed";
    location.reload();
    return new Promise(() => {});
  }
  const updated = sessionStorage.reloaded === "updated";
  delete sessionStorage.reloaded;
  return updated ? "The app has been updated. Your games are as you left them." : null;
}

function reached(step) {
  return new Promise((resolve) => python.addEventListener("message", ({ data }) => data.step === step && resolve()));
}

async function start() {
  const show = (share, doing) => cover.progress(downloaded + (1 - downloaded) * share, doing);
  python = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  python.onerror = (event) => failed(event.message ?? "Some of its files could not be fetched.");
  python.onmessage = ({ data, ports: [reply] }) => {
    if (data.failed) failed(data.failed);
    JOBS[data.job]?.(...data.given).then(
      (answer) => reply.postMessage({ answer }),
      ({ name, message }) => reply.postMessage({ error: { name, message } }),
    );
  };
  const [running, ready, shown] = ["python", "ready", "shown"].map(reached);
  reached("idle").then(() => new Worker(new URL("snapshot.js", import.meta.url), { type: "module" }));
  show(0.1, "Starting…");
  running.then(() => show(0.4, "Reading the rules…"));
  ready.then(() => show(0.8, "Setting the table…"));
  await Promise.all([startClient(python, ready), shown]);
  started = true;
  requestAnimationFrame(cover.lift);
}

const tell = (news) => python.postMessage({ news });

async function lookForUpdate() {
  const known = await updates.updateWaits();
  await updates.download(client).catch(() => {});  // Being offline is the usual case.
  if (!known && await updates.updateMayInstall()) {
    tell("An update is ready. It installs the next time you open the app, between games.");
  }
}

async function keepUpToDate() {
  if (!updates.canInstall || !await updates.installed()) return;
  document.addEventListener("visibilitychange", () => document.hidden || lookForUpdate());
  await lookForUpdate();
  await updates.ask("tidy");
}

async function main() {
  if (!window.WebAssembly || !window.DecompressionStream) {
    return cover.stop("This browser is too old for the app.", "Update it, or try another.", "Try again", takeOver);
  }
  if (!await takeTheApp(elsewhere)) return elsewhere();
  const news = await prepare();
  if (cover.stopped) return;  // Another tab took over in the meantime.
  await start();
  if (news) tell(news);
  // The app is up, and plays on whatever becomes of these.
  await Promise.allSettled([installer.keepQuietly(), keepUpToDate()]);
}

main().catch((error) => failed(error.message));
