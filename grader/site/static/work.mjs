// What the bar's buttons do with the learner's files. `app` is JupyterLab, `panel` an open notebook.

import { zip } from "./zip.mjs";

export const SITE = new URL("..", import.meta.url).href;
const STAMP = "site_copy"; // in a notebook's metadata: which copy of the lesson it began as

const notebookText = (notebook) => `${JSON.stringify(notebook, null, 1)}\n`;
const openContexts = (app) => [...app.shell.widgets("main")].flatMap((w) => w.context ?? []);

function download(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const takingTurns = new WeakSet();

/**
 * On a slow device, one autosave can begin before the last has ended. JupyterLab then takes its own
 * save for another tab's, and offers to throw the learner's work away.
 */
export function saveInTurn(context) {
  if (takingTurns.has(context)) return;
  takingTurns.add(context);
  const save = context.save.bind(context);
  let running = Promise.resolve();
  let waiting = null;
  context.save = () =>
    (waiting ??= running.then(() => {
      waiting = null;
      const saved = context.isDisposed ? Promise.resolve() : save();
      running = saved.catch(() => {});
      return saved;
    }));
}

export async function saveAll(app) {
  const changed = openContexts(app).filter((context) => context.model.dirty);
  await Promise.all(changed.map((context) => context.save()));
}

/** As it is on the screen, so that this works even when saving does not. */
export function downloadNotebook(panel) {
  const name = panel.context.path.split("/").pop();
  download(name, new Blob([notebookText(panel.model.toJSON())]));
}

function bytesOf({ format, content }) {
  if (format === "base64") return Uint8Array.from(atob(content), (c) => c.charCodeAt(0));
  return new TextEncoder().encode(typeof content === "string" ? content : notebookText(content));
}

async function filesUnder(app, path) {
  const open = openContexts(app).find((context) => context.path === path && context.isReady);
  if (open?.model.cells) return [[path, bytesOf({ content: open.model.toJSON() })]];
  const model = await app.serviceManager.contents.get(path, { content: true });
  if (model.type !== "directory") return [[path, bytesOf(model)]];
  return (await Promise.all(model.content.map((child) => filesUnder(app, child.path)))).flat();
}

export async function downloadAll(app) {
  const files = (await filesUnder(app, "")).map(([path, bytes]) => [`my-course/${path}`, bytes]);
  download(`my-course-${new Date().toISOString().slice(0, 10)}.zip`, zip(files));
}

/** The notebook that the site has at this path, or null. */
export async function siteCopy(path) {
  const response = await fetch(`${SITE}files/${path.split("/").map(encodeURIComponent).join("/")}`);
  return response.ok ? response.json().catch(() => null) : null;
}

export function isOutdated(panel, original) {
  const began = panel.model.getMetadata(STAMP);
  return Boolean(began) && began !== original.metadata[STAMP];
}

async function unusedName(contents, path) {
  for (let number = 1; ; number++) {
    const name = path.replace(/\.ipynb$/, `-old-${number}.ipynb`);
    if (!(await contents.get(name, { content: false }).catch(() => null))) return name;
  }
}

/** Returns the old copy's path. That is stored before anything is replaced. */
export async function freshCopy(app, panel) {
  const { contents } = app.serviceManager;
  const { path } = panel.context;
  const store = (to, content) => contents.save(to, { type: "notebook", format: "json", content });
  const original = await siteCopy(path);
  if (!original) throw new Error("the site's copy could not be fetched");
  const kept = await unusedName(contents, path);
  await store(kept, panel.model.toJSON());
  await panel.context.save();
  await panel.sessionContext.shutdown(); // its functions would pass the blank lesson's checks
  panel.dispose();
  await store(path, original);
  await app.commands.execute("docmanager:open", { path });
  return kept;
}
