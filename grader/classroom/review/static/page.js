// What each key and button does.

const start = JSON.parse($("start").textContent);
const isAssistant = "packet" in start;
const store = (isAssistant ? browserStore : serverStore)(start, showSaveState);
const loaded = new Map();
const undoable = [];
let here = null; // the question, pile and answer on show
let typing = null; // what a field held before the marker began to type in it
let isLoading = false;
let isRefusalUnseen = false; // a number was refused, and the marker has not yet been stopped for it

function showSaveState(words, trouble = "") {
  setText("saved", words);
  $("saved").className = trouble ? "unsaved" : "";
  $("trouble").hidden = !trouble;
  setText("trouble", trouble);
}

const entryOf = (question) => start.questions.find((entry) => entry.key === question.key);
const speak = (words) => setText("spoken", words);

// Moving

async function openQuestion(key, focus = "answer") {
  isLoading = true;
  try {
    if (!loaded.has(key)) {
      setText("left", "Loading…");
      loaded.set(key, withPlaces(await store.load(key)));
    }
    const question = loaded.get(key);
    const place = Math.max(0, question.piles.findIndex((pile) => pile.answers.some(waits)));
    $("desk").hidden = false;
    show(question, place);
    $(focus).focus();
  } catch (error) {
    showSaveState("", `That question could not be loaded. ${error.message}`);
  } finally {
    isLoading = false;
  }
}

function withPlaces(question) {
  const pairs = question.piles.flatMap((pile, place) => pile.answers.map((answer) => [answer.id, place]));
  return Object.assign(question, { places: new Map(pairs) });
}

/** A group opens on a marked member, if it has one, so that latecomers can be given the same. */
function show(question, place, { answer, together } = {}) {
  $("answer").focus({ preventScroll: true }); // first, so that whatever was being typed is finished
  if (question !== here?.question) {
    drawQuestion(question);
    drawRubric(question, toggle);
  }
  const pile = question.piles[place];
  const shared = pile.together && together !== false && areMarkedAlike(pile);
  answer ??= (shared && pile.answers.find((one) => isMarked(one) && !one.doubt)) || pile.answers.find(waits) || pile.answers[0];
  here = { question, place, pile, answer, together: together ?? shared };
  refuse("");
  drawAnswer(here);
  drawChanges();
}

/** If its members were treated differently on purpose, one key must not level them. */
function areMarkedAlike(pile) {
  const judged = pile.answers.filter((answer) => !waits(answer) || answer.comment);
  return new Set(judged.map(({ mark, comment }) => JSON.stringify([mark, comment]))).size < 2;
}

const targets = () => (here.together ? here.pile.answers : [here.answer]);

function drawChanges() {
  const lacking = isMarked(here.answer) ? targets().filter(waits).length : 0;
  const offer = lacking ? `Press Enter to give this mark to the ${lacking} that still need one.` : "";
  drawMark(here, here.answer.doubt || offer);
  drawHistory(here, setMark);
  drawProgress(here.question, entryOf(here.question));
  drawReuse(here.question, document.activeElement === $("comment") ? $("comment").value : "", reuse);
  $("undo").disabled = !undoable.length;
}

function step(by) {
  const { question, place } = here;
  if (question.piles[place + by]) show(question, place + by);
  else speak(by > 0 ? "That was the last answer." : "That was the first answer.");
}

function stepInPile(by) {
  const { answers } = here.pile;
  const answer = answers.at((answers.indexOf(here.answer) + by) % answers.length);
  show(here.question, here.place, { answer, together: here.together });
}

function nextUnmarked() {
  if (isMarked(here.answer) && targets().some(waits) && !setMark(here.answer.mark)) return;
  const { question, place, pile, answer } = here;
  const inPile = !here.together && pile.answers.slice(pile.answers.indexOf(answer) + 1).find(waits);
  if (inPile) return show(question, place, { answer: inPile, together: false });
  for (let ahead = 1; ahead <= question.piles.length; ahead++) {
    const next = (place + ahead) % question.piles.length;
    if (question.piles[next].answers.some(waits)) return show(question, next);
  }
  const other = start.questions.find((entry) => entry.waiting);
  if (other) return openQuestion(other.key);
  setText("left", "All marked");
  speak(`Everything is marked. Press ${store.finishLabel}.`);
  $("finish").focus();
}

function showAnswer(wanted, together) {
  const answer = answersOf(here.question).find(wanted);
  if (answer) show(here.question, here.question.places.get(answer.id), { answer, together });
}

// Changing

function refuse(why) {
  isRefusalUnseen = false;
  setText("refusal", why);
  for (const id of ["points", "extra"]) $(id).ariaInvalid = String(Boolean(why) && document.activeElement === $(id));
}

/** Each change is an answer with a new `mark` or a new `comment`. */
function apply(question, changes) {
  for (const { answer, ...values } of changes) {
    Object.assign(answer, values);
    if (!values.mark) continue;
    answer.doubt = "";
    answer.history.push({ by: start.marker, at: new Date().toISOString(), mark: values.mark });
  }
  store.save(question, { changes: changes.map(({ answer, ...values }) => ({ id: answer.id, ...values })) });
}

/** A mark that was in doubt comes back as no mark, since nobody had vouched for it. */
function asItIs(field) {
  return targets().map((answer) => ({ answer, [field]: field === "mark" && answer.doubt ? NO_MARK : answer[field] }));
}

function change(field, valueFor) {
  const before = asItIs(field);
  const { question, place, answer, together } = here;
  if (!typing?.isUndoable) {
    undoable.push(() => {
      apply(question, before);
      show(question, place, { answer, together });
    });
  }
  if (typing) typing.isUndoable = true;
  apply(question, targets().map((one) => ({ answer: one, [field]: valueFor(one) })));
  drawChanges();
}

/** Each member of a group keeps its own bonus, unless the bonus is what is being set. */
function setMark(mark) {
  const why = whyNotMark(mark, here.question);
  refuse(why);
  const setsBonus = mark.extra !== here.answer.mark.extra;
  if (why) drawChanges();
  else change("mark", (answer) => (setsBonus ? mark : { ...mark, extra: answer.mark.extra }));
  speak(why || totalInWords(here.answer, here.question));
  return !why;
}

function toggle(index) {
  const item = here.question.rubric[index];
  if (item) setMark(toggled(here.answer.mark, item.id));
}

function reuse(text) {
  $("answer").focus();
  change("comment", () => text);
}

function undo() {
  $("answer").focus();
  undoable.pop()?.();
  speak(`Undone. ${totalInWords(here.answer, here.question)}`);
}

/** A number is saved as it is typed. If it ends as nonsense, what was there before comes back. */
function watchNumber(id, markWith) {
  $(id).oninput = () => {
    typing ??= { before: asItIs("mark") };
    const text = $(id).value.trim();
    const mark = markWith(text ? readNumber(text) : null);
    const why = whyNotMark(mark, here.question);
    if (!why) return setMark(mark);
    if (typing.isUndoable) apply(here.question, typing.before);
    drawChanges();
    refuse(`${why} It was not taken.`);
    isRefusalUnseen = true;
  };
  $(id).onblur = () => {
    typing = null;
    drawMark(here, $("doubt").textContent);
  };
}

function setRubric(question, rubric) {
  question.rubric = rubric;
  store.save(question, { rubric });
  drawRubric(here.question, toggle);
  drawChanges();
}

function editRubric(rubric) {
  const { question, place } = here;
  const [why, before] = [whyNotRubric(rubric, question), question.rubric];
  setText("rubric-refusal", why);
  if (why) return false;
  undoable.push(() => {
    show(question, place);
    setRubric(question, before);
  });
  setRubric(question, rubric);
  return true;
}

function openRubric() {
  drawRubricEditor(here.question, store.mayReprice, (n, item) => editRubric(here.question.rubric.with(n, item)));
  setText("rubric-refusal", "");
  if (!$("rubric-dialog").open) $("rubric-dialog").showModal();
}

function addItem() {
  const id = `added-${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
  const item = { id, text: $("new-text").value, points: readNumber($("new-points").value) };
  if (!editRubric([...here.question.rubric, item])) return false;
  $("new-text").value = $("new-points").value = "";
  openRubric();
  return true;
}

function typeIn(id) {
  $(id).focus();
  if (id === "points") $(id).select();
}

async function finish() {
  $("answer").focus();
  const words = await store.finish().catch(() => showSaveState("", "The server has already stopped."));
  if (words) document.body.replaceChildren(element("p", { role: "alert", style: "margin: 2rem" }, words));
}

// Wiring

const ACTIONS = {
  next: ["Enter", nextUnmarked],
  on: ["j", () => step(1)],
  back: ["k", () => step(-1)],
  "member-on": ["ArrowRight", () => stepInPile(1)],
  "member-back": ["ArrowLeft", () => stepInPile(-1)],
  together: ["g", () => show(here.question, here.place, { answer: here.answer, together: !here.together })],
  none: ["0", () => setMark(noPoints(here.answer.mark, here.question))],
  all: ["a", () => setMark(fullPoints(here.answer.mark, here.question))],
  clear: ["x", () => setMark(NO_MARK)],
  undo: ["u", undo],
  "rubric-open": ["r", openRubric],
  "help-open": ["?", () => $("help").showModal()],
};
const KEYS = new Map([
  ...Object.values(ACTIONS),
  ["p", () => typeIn("points")],
  ["c", () => typeIn("comment")],
  ["q", () => typeIn("question")],
  ["/", () => typeIn("find")],
]);

const isShortcut = (event) => !(event.ctrlKey || event.metaKey || event.altKey) && $("shortcuts").checked;

function onKeyInField(event) {
  const isNumber = event.target === $("points") || event.target === $("extra");
  const movesOn = event.key === "Enter" && (isNumber || (event.target === $("comment") && (event.ctrlKey || event.metaKey)));
  if (event.key === "Escape" || (event.key === "Enter" && event.target === $("question"))) {
    event.preventDefault();
    refuse("");
    return $("answer").focus();
  }
  if (isNumber && /^[a-z/?]$/.test(event.key) && KEYS.has(event.key) && isShortcut(event)) {
    event.preventDefault();
    if (event.target.ariaInvalid === "true") return;
    $("answer").focus();
    return KEYS.get(event.key)();
  }
  if (!movesOn) return;
  event.preventDefault();
  if (event.target.ariaInvalid !== "true") {
    $("answer").focus();
    nextUnmarked();
  }
}

function onKey(event) {
  if (!$("desk") || !here || isLoading || event.isComposing || document.querySelector("dialog[open]")) return;
  if (event.target.matches("textarea, select, input:not([type=checkbox])")) return onKeyInField(event);
  if (!isShortcut(event)) return;
  if (event.key === "Enter" && event.target.matches("button, summary")) return;
  if (event.repeat && !["j", "k"].includes(event.key)) return event.preventDefault();
  const digit = /^\d$/.test(event.key) ? event.key : !KEYS.has(event.key) && event.code.match(/^Digit(\d)$/)?.[1];
  if (digit && !here.question.rubric.length) return typeIn("points"); // the key then lands in the box
  const action = digit > 0 ? () => toggle(digit - 1) : KEYS.get(digit || event.key);
  if (!action) return;
  event.preventDefault();
  action();
}

for (const [id, [, action]] of Object.entries(ACTIONS)) {
  $(id).onclick = (event) => {
    if (event.detail) $("answer").focus(); // after a click, Enter should move on and not click again
    if (isRefusalUnseen && ["next", "on", "back"].includes(id)) isRefusalUnseen = false;
    else action();
  };
}
document.addEventListener("keydown", onKey);
document.querySelectorAll("[data-closes]").forEach((button) => (button.onclick = () => button.closest("dialog").close()));
document.querySelectorAll("dialog").forEach((dialog) => (dialog.onclose = () => $("answer").focus()));
addEventListener("beforeunload", (event) => store.hasUnsaved() && event.preventDefault());

watchNumber("points", (points) => typed(here.answer.mark, points));
watchNumber("extra", (extra) => ({ ...here.answer.mark, extra: extra ?? 0 }));
$("comment").oninput = () => {
  typing ??= {};
  refuse("");
  change("comment", () => $("comment").value);
};
$("comment").onblur = () => (typing = null);
$("question").onchange = () => openQuestion($("question").value, "question");
$("names").onchange = () => drawAnswer(here);
$("nearest").onclick = () => showAnswer((answer) => answer.id === here.pile.nearest);
$("find").onfocus = () => {
  const names = answersOf(here.question).map((answer) => answer.name).sort();
  $("students").replaceChildren(...names.map((name) => element("option", { value: name })));
};
$("find").onchange = () => {
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").trim().toLowerCase();
  const words = plain($("find").value);
  if (!words) return;
  const names = answersOf(here.question).map((answer) => answer.name);
  const exact = names.filter((one) => plain(one) === words);
  const [name, ...others] = exact.length ? exact : names.filter((one) => plain(one).includes(words));
  if (!name) return refuse("Nobody of that name has an answer to this question.");
  if (others.length) return refuse(`Which one? ${[name, ...others].slice(0, 5).join(", ")}`);
  $("names").checked = true;
  $("find").value = "";
  showAnswer((answer) => answer.name === name, false);
};
$("add").onclick = addItem;
$("rubric-dialog").addEventListener("cancel", (event) => {
  if ($("new-text").value.trim() && $("new-points").value.trim() && !addItem()) event.preventDefault();
});
$("new-text").addEventListener("keydown", (event) => event.key === "Enter" && addItem());
$("finish").onclick = finish;

$("who").hidden = isAssistant;
setText("finish", store.finishLabel);
setText("rubric-note", isAssistant
  ? "You can add items. Only the instructor can change theirs."
  : "A change reaches every answer that has the item. Students see the items that they made and missed.");
for (const question of start.loaded ?? []) {
  entryOf(question).waiting = question.piles.filter((pile) => pile.answers.some(waits)).length;
}
drawContents(start.questions);
openQuestion((start.questions.find((entry) => entry.waiting) ?? start.questions[0]).key);
