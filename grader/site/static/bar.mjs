// The bar above JupyterLab: says where work is saved, and has the buttons for it.

import * as kernel from "./kernel.mjs";
import * as work from "./work.mjs";

const $ = (name) => document.getElementById(`course-${name}`);
const NO_PYTHON =
  "Python could not be loaded. Check your connection, and reload this page. If that does not " +
  "help, your network may block Pyodide's site, cdn.jsdelivr.net. Your work is safe.";
const NOT_SAVED = "This browser could not save your work. Download it before you close this tab.";
const OUTDATED =
  "This lesson has changed since you began it. You can carry on, or press Fresh copy for the " +
  "new version. Your old copy is kept.";
const RESTARTED =
  "Python has restarted, and forgotten what you ran. Mend the loop. Then, in that cell, choose " +
  "Run > Run All Above Selected Cell.";

function say(text) {
  $("notice").textContent = text;
}

/** JupyterLite shows it after opening the lesson. On a phone, it would fill the screen. */
function hideFileListAtFirst({ commands, shell, restored }) {
  restored.then(() => shell.collapseLeft());
  commands.commandExecuted.connect(function hide(_, { id, result }) {
    if (id !== "docmanager:show-in-file-browser") return;
    commands.commandExecuted.disconnect(hide);
    result.finally(() => shell.collapseLeft());
  });
}

function makeRoom() {
  document.body.style.setProperty("--course-bar", `${$("bar").offsetHeight}px`);
  window.dispatchEvent(new Event("resize"));
}

function showStuck(isStuck) {
  if ($("stuck").hidden === isStuck) $("stuck").hidden = !isStuck;
}

function showSaving(_, state) {
  if (state === "failed") say(NOT_SAVED);
  if (state !== "completed") return;
  if ($("notice").textContent === NOT_SAVED) say("");
  const time = new Date().toLocaleTimeString([], { timeStyle: "short" });
  $("saved").textContent = `Saved at ${time}, in this browser only`;
}

/** JupyterLab has no current widget until one has had the focus. */
function inFront({ shell }) {
  return shell.currentWidget ?? [...shell.widgets("main")].find((widget) => widget.isVisible);
}

/** A lesson that opens while the layout is being restored is left without the focus. */
function focusIfNothingIs(app) {
  if (app.shell.currentWidget || !inFront(app)) return;
  app.shell.activateById(inFront(app).id);
  follow(app);
}

function notebookInFront(app) {
  const panel = inFront(app);
  return panel?.context && panel.model?.cells ? panel : null;
}

/** A reload comes back to this file, and so does the front page's button. */
function rememberPlace(path) {
  history.replaceState(history.state, "", `${work.SITE}lab/index.html?path=${encodePath(path)}`);
  if (/^([^/]+)\/\1\.ipynb$/.test(path)) localStorage.setItem(`last lesson ${work.SITE}`, path);
}

const encodePath = (path) => encodeURIComponent(path).replaceAll("%2F", "/");

async function follow(app) {
  const context = inFront(app)?.context;
  const panel = notebookInFront(app);
  $("one").disabled = $("fresh").disabled = true;
  if ($("notice").textContent === OUTDATED) say("");
  if (!context) return;
  work.saveInTurn(context);
  context.saveState.connect(showSaving);
  await context.ready;
  if (context !== inFront(app)?.context) return;
  $("one").disabled = !panel;
  rememberPlace(context.path);
  const original = panel && (await work.siteCopy(context.path));
  if (!original || panel !== notebookInFront(app)) return;
  $("fresh").disabled = false;
  if (work.isOutdated(panel, original)) say(OUTDATED);
}

function onPress(name, action) {
  let isBusy = false;
  $(name).addEventListener("click", async () => {
    if (isBusy) return;
    isBusy = true;
    try {
      await action();
    } catch (error) {
      say(`That did not work: ${error.message}`);
    } finally {
      isBusy = false;
    }
  });
}

new ResizeObserver(makeRoom).observe($("bar"));
new BroadcastChannel(work.SITE).addEventListener("message", () => say(NO_PYTHON));

const linked = new URLSearchParams(location.search).get("path");
await kernel.until(() => window.jupyterapp);
const app = window.jupyterapp;
kernel.honourStopOnError(app);
kernel.startEarly(app, linked).catch(() => {}); // the notebook then starts its own, or says why not
hideFileListAtFirst(app);
await app.restored;
onPress("one", () => work.downloadNotebook(notebookInFront(app)));
onPress("all", () => work.downloadAll(app));
onPress("fresh", async () => {
  const kept = await work.freshCopy(app, notebookInFront(app));
  say(`This is a fresh copy. Your old one is ${kept}, behind the folder icon on the left.`);
});
onPress("restart", async () => {
  await notebookInFront(app).sessionContext.restartKernel();
  say(RESTARTED);
});
kernel.watchForStuck(app, () => notebookInFront(app), showStuck);
app.commands.commandExecuted.connect((_, { id }) => {
  if (id.startsWith("notebook:run-") && $("notice").textContent === RESTARTED) say("");
});
$("all").disabled = false;
app.shell.currentChanged.connect(() => follow(app));
app.shell.layoutModified.connect(() => focusIfNothingIs(app));
focusIfNothingIs(app);
follow(app);
document.addEventListener("visibilitychange", () => document.hidden && work.saveAll(app));
// Asks the browser not to clear the work when it is short of space. Firefox asks the learner,
// so this waits until there is work to keep.
document.addEventListener("keydown", () => navigator.storage?.persist?.(), { once: true });
