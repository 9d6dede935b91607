// One box takes every key: Enter sends the answer, and then brings the next problem.
// The HTML comes from Python, which has escaped its text.

export function build({ page, dontKnow }, move) {
  const el = Object.assign(document.createElement("div"), { innerHTML: page });
  el.className = "mx-practice tex2jax_ignore mathjax_ignore";
  const named = [...el.querySelectorAll("[data-part]")].map((part) => [part.dataset.part, part]);
  const { problem, reply, answer, go, skip, help, verdict, warning, topics } =
    Object.fromEntries(named);
  help.id = `mx-help-${Math.random().toString(36).slice(2)}`;
  answer.setAttribute("aria-describedby", help.id);
  let shown, next;

  // "asking", then "waiting" for Python, then "judged".
  function enter(stage, words = help.textContent) {
    el.dataset.stage = stage;
    help.textContent = words;
    answer.readOnly = stage !== "asking";
    go.textContent = stage === "judged" ? "Next" : "Check";
    skip.setAttribute("aria-disabled", stage !== "asking");
  }

  function ask() {
    shown = next;
    problem.innerHTML = shown.html;
    verdict.replaceChildren();
    answer.value = "";
    answer.removeAttribute("aria-invalid");
    enter("asking", `${shown.instruction} Then press Enter. Type ${dontKnow} if you don’t know.`);
  }

  function send(typed) {
    answer.focus({ preventScroll: true });
    if (el.dataset.stage !== "asking") return;
    enter("waiting");
    verdict.replaceChildren();
    move({ number: shown.number, typed });
  }

  function advance() {
    if (el.dataset.stage !== "judged") return send(answer.value);
    answer.focus({ preventScroll: true });
    ask();
    [problem, reply].forEach(keepInView);
  }

  function showReply(frame) {
    answer.setAttribute("aria-invalid", !frame.verdict);
    if (frame.verdict) {
      verdict.innerHTML = frame.verdict;
      enter("judged", "Press Enter for the next problem.");
    } else {
      verdict.textContent = frame.badForm ?? "Something went wrong. Run this cell again.";
      enter("asking");
    }
    if (el.contains(document.activeElement)) keepInView(reply);
  }

  answer.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    // Shift+Enter is a habit, and would run the cell again. A held key must not skip a verdict.
    event.stopPropagation();
    event.preventDefault();
    if (!event.repeat) advance();
  });
  go.addEventListener("click", advance);
  skip.addEventListener("click", () => send(dontKnow));

  return {
    title: "Practice",
    children: [el],
    update(frame, settled) {
      next = frame.problem;
      topics.innerHTML = frame.topics;
      if (warning.textContent !== frame.warning) warning.textContent = frame.warning;
      if (!shown) {
        ask();
        if (isTheChosenCell(el)) answer.focus({ preventScroll: true });
      } else if (el.dataset.stage === "waiting" && settled) showReply(frame);
    },
  };
}

const keepInView = (part) => part.scrollIntoView({ block: "nearest" });

/** So it is after Ctrl+Enter. Run All leaves the focus elsewhere, and it must stay there. */
const isTheChosenCell = (el) => el.closest(".jp-Cell") === document.activeElement;
