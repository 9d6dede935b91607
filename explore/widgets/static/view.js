// One view of an explorer: it sends moves to Python and draws the frames that come back.
import { clamp, html, setText } from "./dom.js";

const NO_ANSWER = "Waiting for Python. If the kernel has been restarted, run this cell again.";

/**
 * `build(scene, move)` returns {title, children, update(frame, settled), describe?(frame)}.
 * `settled` is false while Python is still behind the hand, when controls must be left alone.
 */
export function open(model, el, { view, css, scene, frame }, build) {
  let sent = 0;
  let answered = 0;
  let waiting = null;
  let announcement, impatience;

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
    root.dataset.stale = !drawn;
    waiting = { ...waiting, ...values };
    root.dataset.settled = false;
    if (answered === sent) flush();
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
    if (message.view === view) {
      answered = message.number;
      clearTimeout(impatience);
      impatience = null;
      if (answered === sent) flush();
    }
    const settled = answered === sent;
    say((message.view === view && message.error) || "");
    explorer.update(message.frame, settled);
    root.dataset.settled = settled;
    if (settled) root.dataset.stale = false;
    if (message.view === view && explorer.describe) {
      clearTimeout(announcement);
      announcement = setTimeout(() => setText(status, explorer.describe(message.frame)), 400);
    }
  }

  el.replaceChildren(html("style", {}, css), root);
  receive({ frame });
  return { receive, close: () => [announcement, impatience].forEach(clearTimeout) };
}
