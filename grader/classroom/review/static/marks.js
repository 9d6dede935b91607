"use strict";
// What a mark is worth, and which answers wait. The grader checks every change again.

const NO_MARK = { ticks: null, points: null, extra: 0 };
const tidy = (value) => Math.round(value * 1e6) / 1e6;
const shown = (value) => String(Math.round(value * 100) / 100);

function worth(mark, rubric) {
  if (mark.ticks === null) return mark.points;
  const given = rubric.filter((item) => mark.ticks.includes(item.id));
  return tidy(given.reduce((sum, item) => sum + item.points, 0));
}

const isMarked = (answer) => answer.mark.ticks !== null || answer.mark.points !== null;
const waits = (answer) => Boolean(answer.doubt) || (answer.automatic === null && !isMarked(answer));
const answersOf = (question) => question.piles.flatMap((pile) => pile.answers);
const inRange = (points, question) => points >= 0 && points <= question.max + 1e-5;

/** NaN unless the text is one plain number. A comma may be its decimal mark. */
function readNumber(text) {
  const plain = text.trim().replace(",", ".").replace("−", "-");
  return /^[-+]?(\d+\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : NaN;
}

function whyNotMark(mark, question) {
  const points = worth(mark, question.rubric);
  if (Number.isNaN(points) || Number.isNaN(mark.extra)) return "That is not a number.";
  if (mark.extra < 0 || mark.extra > 1000) return "A bonus is from 0 to 1000.";
  if (points === null || inRange(points, question)) return "";
  return `That makes ${shown(points)}, and a mark here is from 0 to ${shown(question.max)}.`;
}

function whyNotRubric(rubric, question) {
  if (rubric.some((item) => !item.text.trim())) return "An item needs some text.";
  if (rubric.some((item) => !(Math.abs(item.points) <= question.max))) {
    return `An item's points are a number from −${shown(question.max)} to ${shown(question.max)}.`;
  }
  const ticked = answersOf(question).filter((answer) => answer.mark.ticks !== null);
  const count = ticked.filter((answer) => !inRange(worth(answer.mark, rubric), question)).length;
  return count ? `With that, ${count} of the marks would fall outside 0 to ${shown(question.max)}.` : "";
}

function toggled(mark, id) {
  const ticks = mark.ticks ?? [];
  const now = ticks.includes(id) ? ticks.filter((other) => other !== id) : [...ticks, id];
  return { ...mark, ticks: now, points: null };
}

function noPoints(mark, question) {
  return question.rubric.length ? { ...mark, ticks: [], points: null } : typed(mark, 0);
}

/** By the rubric, if its first items add up to full points. Later ones may be alternatives. */
function fullPoints(mark, question) {
  const ids = question.rubric.filter((item) => item.points > 0).map((item) => item.id);
  const firsts = ids.map((id, n) => ({ ...mark, ticks: ids.slice(0, n + 1), points: null }));
  const addsUp = (one) => Math.abs(worth(one, question.rubric) - question.max) < 1e-5;
  return firsts.find(addsUp) ?? typed(mark, question.max);
}

const typed = (mark, points) => ({ ...mark, ticks: null, points });
