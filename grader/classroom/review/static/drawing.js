// Puts the state on the page. Only HTML that the grader made safe goes in as HTML.

const $ = (id) => document.getElementById(id);

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Text in `backticks` is shown as code. */
const withCode = (text) => text.split("`").map((part, n) => (n % 2 ? element("code", {}, part) : part));
const signed = (points) => (points < 0 ? `−${shown(-points)}` : `+${shown(points)}`);

function setText(id, text) {
  if ($(id).textContent !== text) $(id).textContent = text;
}

function drawContents(contents) {
  const lessons = new Map();
  for (const entry of contents) {
    if (!lessons.has(entry.lesson)) lessons.set(entry.lesson, element("optgroup", { label: entry.lesson }));
    entry.option = element("option", { value: entry.key });
    lessons.get(entry.lesson).append(entry.option);
    drawEntry(entry);
  }
  $("question").replaceChildren(...lessons.values());
}

function drawEntry(entry) {
  const text = entry.waiting ? `${entry.title} (${entry.waiting} to mark)` : entry.title;
  if (entry.option.text !== text) entry.option.text = text;
}

function drawQuestion(question) {
  document.title = `Marking: ${question.title}`;
  $("question").value = question.key;
  $("asked").innerHTML = question.text;
  $("model").innerHTML = question.model;
  $("scheme").innerHTML = question.scheme;
  $("scheme").hidden = question.schemeIsRubric || !$("scheme").textContent.trim();
  $("students").replaceChildren();
}

function drawRubric(question, onToggle) {
  const rows = question.rubric.map((item, n) => {
    const box = element("input", { type: "checkbox", onchange: () => onToggle(n) });
    const key = n < 9 ? element("kbd", { ariaHidden: "true" }, String(n + 1)) : element("span");
    if (n < 9) box.ariaKeyShortcuts = String(n + 1);
    const text = element("span", {}, ...withCode(item.text));
    return element("label", {}, key, box, element("strong", {}, signed(item.points)), text);
  });
  $("rubric").replaceChildren(...rows);
}

function drawAnswer({ question, pile, answer, place, together }) {
  const count = pile.answers.length;
  const name = $("names").checked ? answer.name : "";
  setText("place", [`Answer ${place + 1} of ${question.piles.length}`, pile.label, name].filter(Boolean).join(" · "));
  $("members").hidden = count < 2;
  setText("member", `${pile.answers.indexOf(answer) + 1} of ${count}`);
  setText("together-label", `Mark all ${count}`);
  $("together").checked = together;
  $("hints").hidden = !pile.hints.length;
  setText("hint-text", pile.hints.join(" "));
  $("nearest").hidden = !question.places.has(pile.nearest);
  $("answer").innerHTML = question.bodies[answer.body];
  $("answer").scrollTop = 0;
}

function totalInWords(answer, question) {
  const manual = worth(answer.mark, question.rubric);
  const points = manual ?? answer.automatic;
  if (points === null) return `– of ${shown(question.max)}`;
  const bonus = answer.mark.extra ? `, bonus ${shown(answer.mark.extra)}` : "";
  return `${shown(points)} of ${shown(question.max)}${manual === null ? ", automatic" : ""}${bonus}`;
}

/** Whatever is being typed in is left alone. */
function drawMark({ question, answer }, note) {
  const { mark } = answer;
  setText("total", totalInWords(answer, question));
  $("rubric").querySelectorAll("input").forEach((box, n) => {
    box.checked = Boolean(mark.ticks?.includes(question.rubric[n].id));
  });
  const values = { points: mark.points ?? "", extra: mark.extra || "", comment: answer.comment };
  for (const [id, value] of Object.entries(values)) {
    if (document.activeElement !== $(id)) $(id).value = value;
  }
  $("doubt").hidden = !note;
  setText("doubt", note);
}

function drawProgress(question, entry) {
  const needed = question.piles.filter((pile) => pile.answers.some((a) => a.automatic === null || a.doubt));
  const left = question.piles.filter((pile) => pile.answers.some(waits)).length;
  Object.assign($("progress"), { max: needed.length || 1, value: needed.length ? needed.length - left : 1 });
  setText("left", left ? `${left} left` : "None left");
  entry.waiting = left;
  drawEntry(entry);
}

/** The commonest comments that hold what has been typed so far. */
function drawReuse(question, typedSoFar, onPick) {
  const counts = new Map();
  for (const { comment } of answersOf(question)) {
    if (comment) counts.set(comment, (counts.get(comment) ?? 0) + 1);
  }
  const fits = (text) => text !== typedSoFar && text.toLowerCase().includes(typedSoFar.toLowerCase());
  const texts = [...counts.keys()].filter(fits).sort((a, b) => counts.get(b) - counts.get(a));
  const buttons = texts.slice(0, 4).map((text) => element("button", { title: text, onclick: () => onPick(text) }, text));
  $("reuse").replaceChildren(...buttons);
}

function drawHistory({ question, answer }, onRestore) {
  const rows = answer.history.map(({ by, at, mark }) => {
    const points = worth(mark, question.rubric);
    const items = question.rubric.flatMap((item, n) => (mark.ticks?.includes(item.id) ? [n + 1] : []));
    const what = points === null ? "cleared it" : `gave ${shown(points)}${items.length ? ` (item${items.length > 1 ? "s" : ""} ${items.join(", ")})` : ""}`;
    const button = element("button", { onclick: () => onRestore(mark), ariaLabel: `Use the mark where ${by} ${what}` }, "Use");
    return element("li", {}, `${by} ${what}, ${new Date(at).toLocaleString()} `, button);
  });
  $("changes").hidden = !rows.length;
  $("changes").open = Boolean(answer.doubt);
  $("changes").firstElementChild.textContent = `Changes (${rows.length})`;
  $("changes").lastElementChild.replaceChildren(...rows.reverse());
}

function drawRubricEditor(question, mayReprice, onEdit) {
  const rows = question.rubric.map((item, n) => {
    const disabled = !mayReprice(item);
    const points = element("input", { value: tidy(item.points), inputMode: "decimal", disabled, ariaLabel: `Points of item ${n + 1}` });
    const text = element("input", { value: item.text, className: "wide", disabled, ariaLabel: `Text of item ${n + 1}` });
    const row = element("div", { className: "bar" }, points, text);
    row.onchange = () => {
      if (onEdit(n, { ...item, points: readNumber(points.value), text: text.value })) return;
      [points.value, text.value] = [tidy(question.rubric[n].points), question.rubric[n].text];
    };
    return row;
  });
  $("rubric-rows").replaceChildren(...rows);
}
