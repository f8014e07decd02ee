// The service worker. The builder puts BUILD, the list of files with their checksums, above this line.
// It goes on serving an older build for as long as that is marked "running" (see updates.js).
const SCOPE = registration.scope, CLIENT = location.search.slice(1);
const BUILDS = `build ${SCOPE} `, MINE = `${BUILDS}${BUILD.version} ${CLIENT}`;
const MARKS = `marks ${SCOPE}`, FONTS = `fonts ${SCOPE}`;
// Browsers refuse code that is served as anything else, and not every host knows these endings.
const TYPES = {
  css: "text/css", html: "text/html", js: "text/javascript", mjs: "text/javascript", wasm: "application/wasm",
};

const mark = async (name) => (await caches.match(SCOPE + name, { cacheName: MARKS }))?.text();
const setMark = async (name, build) => (await caches.open(MARKS)).put(SCOPE + name, new Response(build));
const isComplete = async (build) => Boolean(build && await caches.match(`${SCOPE}complete`, { cacheName: build }));

async function tell(message) {
  for (const page of await clients.matchAll({ includeUncontrolled: true })) page.postMessage(message);
}

async function isWhole(name, response, received = () => {}) {
  if (!response?.ok) return false;
  const chunks = [], reader = response.clone().body.getReader();
  for (let read; !(read = await reader.read()).done;) {
    chunks.push(read.value);
    received(read.value.length);
  }
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await new Blob(chunks).arrayBuffer()));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") === BUILD.files[name][0];
}

// A file that has not changed since the last build is not downloaded again.
async function obtain(name, received, signal) {
  const kept = await caches.match(SCOPE + name, { ignoreVary: true });
  if (await isWhole(name, kept)) {
    received(BUILD.files[name][1]);
    return kept;
  }
  const response = await fetch(SCOPE + name, { cache: "no-cache", signal });
  if (!await isWhole(name, response, received)) throw new Error(`The host's ${name} is missing or has been altered.`);
  const type = TYPES[name.split(".").pop()];
  const usable = !response.redirected && (!type || response.headers.get("content-type")?.startsWith(type));
  return usable ? response : new Response(response.body, { headers: type ? { "content-type": type } : {} });
}

async function download() {
  const names = [...BUILD.common, ...BUILD.clients[CLIENT]];
  const total = names.reduce((sum, name) => sum + BUILD.files[name][1], 0);
  let done = 0, told = 0;
  function received(bytes) {
    done += bytes;
    if (done - told > total / 100) tell({ share: (told = done) / total });
  }
  const cache = await caches.open(MINE), giveUp = new AbortController();
  const files = names.map(async (name) => cache.put(SCOPE + name, await obtain(name, received, giveUp.signal)));
  try {
    await Promise.all(files);
    await cache.put(`${SCOPE}complete`, new Response());
    await setMark("newest", MINE);
    if (!await isComplete(await mark("running"))) await setMark("running", MINE);
  } catch (error) {
    giveUp.abort();
    await Promise.allSettled(files);
    if (!await isComplete(MINE)) await caches.delete(MINE);
    const known = { QuotaExceededError: "There is no room left on this device.", TypeError: "The network is gone." };
    await tell({ problem: known[error.name] ?? error.message });
    throw error;
  }
}

async function tidy() {
  const names = await caches.keys(), wanted = [await mark("running"), await mark("newest"), MINE];
  if (registration.installing) return;  // Its build is not marked yet.
  for (const name of names) if (name.startsWith(BUILDS) && !wanted.includes(name)) await caches.delete(name);
}

// Flutter asks for a family in many pieces. Each is answered with one whole font, kept from its first use.
async function font(family) {
  const name = BUILD.fallback[family] ?? BUILD.fallback.other;
  if (!name) return new Response(null, { status: 404 });
  return navigator.locks.request(FONTS, async () => {
    const kept = await caches.match(SCOPE + name, { cacheName: FONTS, ignoreVary: true });
    if (kept) return kept;
    const response = await fetch(SCOPE + name);
    if (response.ok) await caches.open(FONTS).then((cache) => cache.put(SCOPE + name, response.clone())).catch(() => {});
    return response;
  });
}

async function answer(request, name) {
  const [, family] = name.match(/^assets\/fonts\/([^/]+)\//) ?? [];
  if (family) return font(family);
  const kept = await caches.match(SCOPE + name, { cacheName: await mark("running") ?? MINE, ignoreVary: true });
  return kept ?? fetch(request);
}

// No `skipWaiting`: Chrome can leave a page hanging that loads while one worker displaces another. Any worker serves
// any build, so this one can wait until the app is closed.
addEventListener("install", (event) => event.waitUntil(download()));
addEventListener("activate", (event) => event.waitUntil(clients.claim().then(tidy)));

addEventListener("message", (event) => {
  const job = { download, tidy }[event.data];
  event.waitUntil(job().then(() => true, () => false).then((well) => event.ports[0].postMessage(well)));
});

addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  if (event.request.method === "GET" && address.startsWith(SCOPE)) {
    event.respondWith(answer(event.request, address.slice(SCOPE.length) || "index.html"));
  }
});
