// The kernel loads this in place of Pyodide's own module, so the course is there before any cell.

const STORE_EVERY_MS = 2000;
const BYTECODE = new URL("bytecode", import.meta.url);

async function get(name, options) {
  const response = await fetch(new URL(name, import.meta.url), options);
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response;
}

// A browser may refuse storage. The kernel then only starts more slowly.
const store = async () => caches.open("metrics-course");
const storedBytecode = async () => (await (await store()).match(BYTECODE))?.arrayBuffer();

function keepBytecode(pyodide, source, stored) {
  const globals = pyodide.toPy({ __name__: "bytecode" });
  pyodide.runPython(source, { globals, filename: "bytecode.py" });
  if (stored) globals.get("restore")(stored);
  globals.get("install")();
  const toStore = globals.get("to_store");
  setInterval(() => {
    const bytes = toStore();
    if (!bytes) return;
    const response = new Response(bytes.toJs());
    bytes.destroy();
    store().then((cache) => cache.put(BYTECODE, response)).catch(() => {});
  }, STORE_EVERY_MS);
}

async function start(options) {
  // Always asked of the host, so that a newer site's wheel is used at once.
  const parts = await (await get("parts.json", { cache: "no-cache" })).json();
  const indexURL = new URL(parts.pyodide, import.meta.url).href;
  const runtime = import(`${indexURL}pyodide.mjs`).then((module) =>
    module.loadPyodide({ ...options, indexURL, packages: parts.packages }),
  );
  const [pyodide, stored, ...archives] = await Promise.all([
    runtime,
    storedBytecode().catch(() => undefined),
    ...parts.archives.map(async (name) => (await get(name)).arrayBuffer()),
  ]);
  keepBytecode(pyodide, parts.bytecode, stored);
  const extractDir = pyodide.runPython("__import__('site').getsitepackages()[0]");
  for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir });
  // The working folder is reached by way of the page, which is slow, so it is searched last.
  pyodide.runPython("import sys; sys.path.sort(key=lambda folder: folder == '')");
  // Pyodide only logs a package that it could not fetch, so this is where that shows. And with
  // the checker loaded, a cell that is run too early is explained.
  pyodide.runPython("import numpy, pyodide_kernel, grader.checking.notebook");
  return pyodide;
}

export async function loadPyodide(options) {
  try {
    return await start(options);
  } catch (error) {
    new BroadcastChannel(new URL("..", import.meta.url).href).postMessage("no-python");
    throw error;
  }
}
