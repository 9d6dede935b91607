// One view of an explorer: it sends moves to Python and draws the frames that come back.
import { lookAhead } from "./ahead.js";
import { clamp, html, setText } from "./dom.js";

const NO_ANSWER = "Waiting for Python. If the kernel has been restarted, run this cell again.";
const STALE_AFTER_MS = 300;

const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * `build(scene, move)` returns {title, children, update(frame, settled), describe?(frame)}.
 * `settled` is false while Python is still behind the hand, when controls must be left alone.
 * `move.prepare(moves)` has their frames ready, for a control that is about to be used.
 */
export function open(model, el, { view, css, scene, frame }, build) {
  let sent = 0;
  let answered = 0;
  let waiting = null;
  let foreseen; // the frame on show, if it was drawn ahead of Python's answer
  let announcement, impatience, fading;

  function flush() {
    if (!waiting) return;
    const values = waiting;
    waiting = null;
    // Set before sending, which throws if the kernel has gone.
    impatience ??= setTimeout(() => say(NO_ANSWER), 3000);
    model.send({ kind: "move", view, number: ++sent, values });
  }

  // One move at a time is on its way, so a quick drag never builds up a queue in the kernel.
  // Unless the explorer has `drawn` the move itself, its numbers are stale until Python answers.
  function move(values, drawn = false) {
    foreseen = ahead.take(values);
    if (foreseen) explorer.update(foreseen, true);
    setStale(!drawn && !foreseen);
    waiting = { ...waiting, ...values };
    root.dataset.settled = false;
    if (answered === sent) flush();
  }
  const ahead = lookAhead((moves) => {
    flush();
    model.send({ kind: "ahead", view, moves });
  });
  move.prepare = ahead.prepare;

  // Timed here, because a CSS transition slows every move even while it is only waiting to start.
  function setStale(isStale) {
    if (isStale) return (fading ??= setTimeout(() => (root.dataset.stale = true), STALE_AFTER_MS));
    clearTimeout(fading);
    fading = null;
    delete root.dataset.stale;
  }

  const explorer = build(scene, move);
  const error = html("p.error", { role: "alert" });
  const status = html("p.unseen", { role: "status" });
  const root = html(
    "div.root",
    { role: "group", "aria-label": explorer.title },
    ...explorer.children,
    error,
    status,
  );
  // JupyterLab would take arrows, digits and Enter for itself. It keeps saving and running cells.
  root.addEventListener("keydown", (event) => {
    const { ctrlKey, metaKey, shiftKey, key } = event;
    const isCommand = ctrlKey || metaKey || key === "Escape" || (shiftKey && key === "Enter");
    if (!isCommand) event.stopPropagation();
  });
  // The last move goes at once, so that it reaches Python before any cell that is run next.
  for (const type of ["pointerup", "keyup", "change", "click"]) root.addEventListener(type, flush);

  // An explorer can be taller than the window, so a message floats beside the control last used.
  let used = root;
  for (const type of ["pointerdown", "keydown"]) {
    root.addEventListener(type, ({ target }) => (used = target.closest(".mx-canvas") ?? target));
  }
  function say(words) {
    setText(error, words);
    if (!words) return;
    const [whole, control] = [root, used].map((one) => one.getBoundingClientRect());
    const under = control.top - whole.top + Math.min(control.height, 30) + 4;
    const fits = under + error.offsetHeight <= whole.height;
    const top = fits ? under : control.top - whole.top - error.offsetHeight - 4;
    error.style.top = `${clamp(top, 0, whole.height)}px`;
  }

  function receive(message) {
    if (message.kind === "ahead") return message.view === view && ahead.receive(message);
    if (message.view === view) {
      answered = message.number;
      clearTimeout(impatience);
      impatience = null;
      if (answered === sent) flush();
    }
    const settled = answered === sent;
    say((message.view === view && message.error) || "");
    const wasMisjudged = settled && foreseen && !isSame(foreseen, message.frame);
    if (message.view !== view || wasMisjudged) ahead.forget(); // something else moved a setting
    if (!foreseen || wasMisjudged) explorer.update(message.frame, settled);
    root.dataset.settled = settled;
    if (settled) {
      foreseen = null;
      setStale(false);
    }
    if (message.view === view && explorer.describe) {
      clearTimeout(announcement);
      announcement = setTimeout(() => setText(status, explorer.describe(message.frame)), 400);
    }
  }

  el.replaceChildren(html("style", {}, css), root);
  receive({ frame });
  return { receive, close: () => [announcement, impatience, fading].forEach(clearTimeout) };
}
