// The kernel loads this in place of Pyodide's own module, so the course is there before any cell.

const STORE_EVERY_MS = 2000;
const BYTECODE = new URL("bytecode", import.meta.url);
const STORED_BYTECODE = "/tmp/bytecode"; // in Pyodide's own files

async function get(name, options) {
  const response = await fetch(new URL(name, import.meta.url), options);
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response;
}

const bytesAt = async (name, options) => (await get(name, options)).arrayBuffer();

// A browser may refuse storage. The kernel then only starts more slowly.
const store = async () => caches.open("metrics-course");
const storedBytecode = async () => (await (await store()).match(BYTECODE))?.arrayBuffer();

function keepBytecode(pyodide) {
  const toStore = pyodide.pyimport("sitecustomize").to_store;
  setInterval(() => {
    const bytes = toStore();
    if (!bytes) return;
    const response = new Response(bytes.toJs());
    bytes.destroy();
    store().then((cache) => cache.put(BYTECODE, response)).catch(() => {});
  }, STORE_EVERY_MS);
}

/** The lock file's entries for the packages that every kernel has, and for what they need. */
function packagesOf(parts, lock) {
  const names = new Set(parts.packages);
  const canonical = (name) => name.toLowerCase().replaceAll(/[-_.]+/g, "-");
  for (const name of names) {
    for (const needed of lock.packages[name].depends) names.add(canonical(needed));
  }
  return [...names].filter((name) => !parts.without.includes(name)).map((n) => lock.packages[n]);
}

function integrityOf({ sha256 }) {
  const bytes = sha256.match(/../g).map((hex) => parseInt(hex, 16));
  return `sha256-${btoa(String.fromCharCode(...bytes))}`;
}

async function boot(parts, options) {
  const stored = storedBytecode().catch(() => undefined);
  const { loadPyodide } = await import(`${options.indexURL}pyodide.mjs`);
  return loadPyodide({
    ...options,
    packages: [],
    env: { STORED_BYTECODE },
    async fsInit(files, { sitePackages }) {
      files.writeFile(`${sitePackages}/sitecustomize.py`, parts.bytecode);
      files.writeFile(STORED_BYTECODE, new Uint8Array(await stored), { canOwn: true });
    },
  });
}

async function start(options) {
  // Always asked of the host, so that a newer site's wheel is used at once.
  const parts = await (await get("parts.json", { cache: "no-cache" })).json();
  const indexURL = new URL(parts.pyodide, import.meta.url).href;
  const lock = await (await get(`${indexURL}pyodide-lock.json`)).json();
  const packages = packagesOf(parts, lock);
  const [pyodide, ...archives] = await Promise.all([
    boot(parts, { ...options, indexURL, packageBaseUrl: indexURL, lockFileContents: lock }),
    ...packages.map((p) => bytesAt(new URL(p.file_name, indexURL), { integrity: integrityOf(p) })),
    bytesAt(parts.archive),
  ]);
  // Or Pyodide would fetch each again when a cell imports it.
  for (const { name } of packages) pyodide.loadedPackages[name] = "default channel";
  const globals = pyodide.toPy({ __name__: "setup_kernel" });
  pyodide.runPython(parts.setup, { globals, filename: "setup_kernel.py" });
  globals.get("set_up")(archives, new URL("figures/", import.meta.url).href);
  keepBytecode(pyodide);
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
