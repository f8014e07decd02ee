// The thread that Python runs in. Flet's messages pass through as bytes; ours are objects.
import { forgetEarlierStarts, keepBytecode, startPython } from "./python.js";
import { isLost, Records } from "./records.js";

const flet = { documentUrl: new URL(".", location).href };
const news = new TransformStream(), [newsIn, newsOut] = [news.writable.getWriter(), news.readable.getReader()];
onmessage = ({ data }) => data.news ? newsIn.write(data.news) : flet.send(data);

// Has the page do one of its `JOBS`.
async function ask(job, ...given) {
  const { port1, port2 } = new MessageChannel();
  postMessage({ job, given }, [port2]);
  const { data } = await new Promise((resolve) => { port1.onmessage = resolve; });
  port1.close();
  if (data.error) throw Object.assign(new Error(), data.error);
  return data.answer;
}

// Storage that is lost to this thread is reached through the page from then on.
const own = new Records();
let lost = false;
const JOBS = Object.getOwnPropertyNames(Records.prototype).filter((name) => name !== "constructor");
const records = Object.fromEntries(JOBS.map((job) => [job, async (...given) => {
  try {
    if (!lost) return await own[job](...given);
  } catch (error) {
    if (!isLost(error)) throw error;
    lost = true;
  }
  return ask("records", own.writer, job, ...given);
}]));

async function start() {
  // On a full device the app must still open, to show the games and back them up.
  const claimed = records.claim().catch((error) => { if (error.name !== "QuotaExceededError") throw error; });
  const [pyodide] = await Promise.all([startPython(), claimed]);
  postMessage({ step: "python" });
  pyodide._api.on_fatal = (error) => postMessage({ failed: error.message });
  pyodide.registerJsModule("flet_js", flet);
  pyodide.globals.set("worker", {
    records,
    ask,
    keepBytecode: (packed) => keepBytecode(packed.toJs()),
    idle: () => postMessage({ step: "idle" }),
    news: async () => (await newsOut.read()).value,
    shown: () => postMessage({ step: "shown" }),
  });
  await pyodide.runPythonAsync("import gc; gc.disable(); from companion.host.offline.app import run; run(worker)");
  await flet.start_connection((message) => {
    const bytes = message.toJs();
    postMessage(bytes, [bytes.buffer]);
  });
  postMessage({ step: "ready" });
}

start().catch(async (error) => {
  console.error(error);
  await forgetEarlierStarts();
  postMessage({ failed: String(error).trim().split("\n").pop() });
});
