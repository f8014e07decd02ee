// The thread that Python runs in. Flet's messages pass through as bytes; ours are objects.
import { forgetBytecode, keepBytecode, startPython } from "./python.js";
import { Records } from "./records.js";

const flet = { documentUrl: new URL(".", location).href };
const news = new TransformStream(), [newsIn, newsOut] = [news.writable.getWriter(), news.readable.getReader()];
onmessage = ({ data }) => data.news ? newsIn.write(data.news) : flet.send(data);

async function start() {
  const records = new Records();
  // On a full device the app must still open, to show the games and back them up.
  const claimed = records.claim().catch((error) => { if (error.name !== "QuotaExceededError") throw error; });
  const [pyodide] = await Promise.all([startPython(), claimed]);
  postMessage({ step: "python" });
  pyodide.registerJsModule("flet_js", flet);
  pyodide.globals.set("worker", {
    records,
    keepBytecode: (packed) => keepBytecode(packed.toJs()),
    news: async () => (await newsOut.read()).value,
    shown: () => postMessage({ step: "shown" }),
  });
  await pyodide.runPythonAsync("from companion.host.offline.app import run; run(worker)");
  await flet.start_connection((message) => {
    const bytes = message.toJs();
    postMessage(bytes, [bytes.buffer]);
  });
  postMessage({ step: "ready" });
}

start().catch(async (error) => {
  console.error(error);
  await forgetBytecode();
  postMessage({ failed: String(error).trim().split("\n").pop() });
});
