// Starts Python with the app's files, and the bytecode of earlier starts, already in its file system.
// If there is a snapshot of its memory, it goes on from there.
import { loadPyodide } from "./pyodide/pyodide.mjs";

const here = (name) => new URL(name, import.meta.url).href;
const SHELF = `bytecode ${here(".")}`, SOURCES = "/python", BYTECODE = "/bytecode";
// The standard library comes unpacked, because Python keeps no bytecode for a zip file.
const EMPTY_ZIP = "data:;base64,UEsFBgAAAAAAAAAAAAAAAAAAAAAAAA==";

const unzipped = (response) => new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();

async function download(name) {
  const response = await fetch(here(name));
  if (!response.ok) throw new Error(`${name} could not be fetched (${response.status})`);
  return unzipped(response);
}

// Reads what `pack.py` writes.
function filesOf(buffer) {
  const bytes = new Uint8Array(buffer);
  let at = bytes.indexOf(10) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  const files = index.map(([name, size, checksum]) => ({ name, checksum, content: bytes.subarray(at, at += size) }));
  if (at !== bytes.length) throw new Error("A packed file is cut short");
  return files;
}

function unpack(FS, folder, files, date) {
  FS.mkdirTree(folder);
  for (const file of files) {
    const path = `${folder}/${file.name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, file.content, { canOwn: true });
    FS.utime(path, date(file), date(file));
  }
}

async function keptBytecode() {
  try {
    return filesOf(await (await caches.match(here("bytecode"), { cacheName: SHELF })).arrayBuffer());
  } catch {
    return [];  // It is only a cache.
  }
}

export async function keepBytecode(packed) {
  try {
    await (await caches.open(SHELF)).put(here("bytecode"), new Response(packed));
  } catch (error) {
    console.warn("The next start will be slow too:", error);
  }
}

export const forgetEarlierStarts = () => globalThis.caches?.delete(SHELF);

// Gives a function that starts Python with further options, and tells the build by a checksum of its sources.
function starter() {
  const sources = Promise.all(["python.bin", "app.bin"].map(async (name) => filesOf(await download(name))));
  const bytecode = keptBytecode();
  return async (options) => {
    const loading = loadPyodide({
      ...options,
      indexURL: here("pyodide/"),
      stdLibURL: EMPTY_ZIP,
      env: { PYTHONPATH: SOURCES, PYTHONPYCACHEPREFIX: BYTECODE, PYDANTIC_DISABLE_PLUGINS: "1" },
      async fsInit(FS) {
        // With its checksum for a date, a file that an update changed never matches its old bytecode.
        unpack(FS, SOURCES, (await sources).flat(), (file) => file.checksum * 1000);
        unpack(FS, BYTECODE, await bytecode, () => 0);
      },
    });
    const [pyodide, files] = await Promise.all([loading, sources]);
    return { pyodide, build: files.flat().reduce((sum, file) => (31 * sum + file.checksum) % 2 ** 45, 0) };
  };
}

const keptSnapshot = () => globalThis.caches?.match(here("snapshot"), { cacheName: SHELF });

async function restored(start) {
  try {
    const kept = await keptSnapshot();
    if (!kept) return null;
    const { pyodide, build } = await start({ _loadSnapshot: unzipped(kept) });
    if (kept.headers.get("build") !== String(build)) throw new Error("It is of another build");
    pyodide.runPython("import importlib, random; importlib.invalidate_caches(); random.seed()");
    return pyodide;
  } catch (error) {
    console.warn("The snapshot is dropped:", error);
    await globalThis.caches?.open(SHELF).then((shelf) => shelf.delete(here("snapshot"))).catch(() => {});
    return null;
  }
}

// Pyodide takes one only of a Python that has done nothing else, so this needs a worker of its own.
export async function keepSnapshot() {
  if (!globalThis.caches || await keptSnapshot()) return;
  const { pyodide, build } = await starter()({ _makeSnapshot: true });
  pyodide.runPython("import companion.host.offline.snapshot");
  const zipped = new Response(pyodide.makeMemorySnapshot()).body.pipeThrough(new CompressionStream("gzip"));
  const whole = await new Response(zipped).arrayBuffer();
  await (await caches.open(SHELF)).put(here("snapshot"), new Response(whole, { headers: { build } }));
}

export async function startPython() {
  const start = starter(), pyodide = await restored(start) ?? (await start({})).pyodide;
  pyodide.runPython("import sys; sys.dont_write_bytecode = False");
  return pyodide;
}
