// Flet's client: which of its two builds this browser gets, and how it is tied to Python.
const BASE = new URL(".", import.meta.url).pathname;
const BUILDS = {
  wasm: { compileTarget: "dart2wasm", renderer: "skwasm", mainWasmPath: "main.dart.wasm", jsSupportRuntimePath: "main.dart.mjs" },
  js: { compileTarget: "dart2js", renderer: "canvaskit", mainJsPath: "main.dart.js" },
};

// What Flutter asks of a browser before it uses its small, quick renderer.
function runsWasmClient() {
  const usesGarbageCollection = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 95, 1, 120, 0]);
  return navigator.vendor === "Google Inc." && "ImageDecoder" in window && Intl.v8BreakIterator && Intl.Segmenter
    && WebAssembly.validate(usesGarbageCollection) && document.createElement("canvas").getContext("webgl2");
}

export const client = runsWasmClient() ? "wasm" : "js";

// `python` is the worker, and `ready` resolves once it can take messages.
export function startClient(python, ready) {
  const config = {
    entrypointBaseUrl: BASE,
    assetBase: BASE,
    canvasKitBaseUrl: `${BASE}canvaskit/`,
    canvasKitVariant: "full",
    fontFallbackBaseUrl: `${BASE}assets/fonts/`,
  };
  window.flet = { ...config, pyodide: true, noCdn: true, multiView: false, routeUrlStrategy: "hash" };
  window.jsConnect = async (_app, _args, receive) => {
    python.addEventListener("message", ({ data }) => {
      if (!(data instanceof Uint8Array)) return;
      taps.heard();
      receive(data);
    });
    await ready;
  };
  window.jsSend = async (_app, data) => {
    const message = taps.stamped(data);
    python.postMessage(message, [message.buffer]);
  };
  window.jsDisconnect = async () => {};
  _flutter.buildConfig = { builds: [BUILDS[client]] };
  return _flutter.loader.load({
    config,
    async onEntrypointLoaded(initializer) {
      const engine = await initializer.initializeEngine(config);
      // Started sooner, the client would draw a spinner under the cover, and slow Python down.
      await ready;
      await engine.runApp();
    },
  });
}
