// Starts Python with the app's files, and the bytecode of earlier starts, already in its file system.
import { loadPyodide } from "./pyodide/pyodide.mjs";

const here = (name) => new URL(name, import.meta.url).href;
const SHELF = `bytecode ${here(".")}`, SOURCES = "/python", BYTECODE = "/bytecode";
// The standard library comes unpacked, because Python keeps no bytecode for a zip file.
const EMPTY_ZIP = "data:;base64,UEsFBgAAAAAAAAAAAAAAAAAAAAAAAA==";

async function download(name) {
  const response = await fetch(here(name));
  if (!response.ok) throw new Error(`${name} could not be fetched (${response.status})`);
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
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

export const forgetBytecode = () => globalThis.caches?.delete(SHELF);

export async function startPython() {
  const sources = Promise.all(["python.bin", "app.bin"].map(async (name) => filesOf(await download(name))));
  const bytecode = keptBytecode();
  const loading = loadPyodide({
    indexURL: here("pyodide/"),
    stdLibURL: EMPTY_ZIP,
    env: { PYTHONPATH: SOURCES, PYTHONPYCACHEPREFIX: BYTECODE, PYDANTIC_DISABLE_PLUGINS: "1" },
    async fsInit(FS) {
      // With its checksum for a date, a file that an update changed never matches its old bytecode.
      unpack(FS, SOURCES, (await sources).flat(), (file) => file.checksum * 1000);
      unpack(FS, BYTECODE, await bytecode, () => 0);
    },
  });
  const [pyodide] = await Promise.all([loading, sources]);
  pyodide.runPython("import sys; sys.dont_write_bytecode = False");
  return pyodide;
}
