// Where changes go: to the instructor's server, or into an assistant's browser and then a file.
// Each store reports its state through `report(words, trouble)`.

const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/** Whether both only set the comment, on the same answers. */
function isSameComment(one, other) {
  const about = ({ question, changes }) => changes?.every((c) => "comment" in c) && [question, changes.map((c) => c.id)].join();
  return Boolean(about(one)) && about(one) === about(other);
}

function serverStore(start, report) {
  const address = (path, more = {}) => `/${path}?${new URLSearchParams({ token: start.token, tab: start.tab, ...more })}`;
  const queue = [];
  let sending = null;
  let wasRefused = false;

  async function sendAll() {
    while (queue.length) {
      const body = JSON.stringify(queue[0]);
      const options = { method: "POST", body, keepalive: body.length < 20000 };
      const reply = await fetch(address("save"), options).catch(() => null);
      if (reply && (reply.ok || reply.status === 409 || reply.status === 400)) {
        if (isSameComment(queue[0], queue[0])) await pause(200); // so that typing is not one file a key
        queue.shift();
        if (!reply.ok) {
          wasRefused = true;
          report("Not saved", `A change was refused: ${await reply.text()} Reload to see what is saved.`);
        }
      } else {
        const why = reply ? await reply.text() : "The server does not answer. Is review still running?";
        report("Not saved", `Not saved (${queue.length} waiting). ${why} This page keeps trying.`);
        await pause(1000);
      }
    }
    sending = null;
    if (!wasRefused) report("Saved");
  }

  return {
    finishLabel: "Finish",
    mayReprice: () => true,
    hasUnsaved: () => queue.length > 0,
    async load(key) {
      await sending;
      const reply = await fetch(address("question", { key }));
      if (!reply.ok) throw new Error(await reply.text());
      return reply.json();
    },
    save(question, change) {
      const request = { question: question.key, ...change };
      const replacesLast = queue.length > 1 && isSameComment(queue.at(-1), request);
      queue.splice(queue.length - replacesLast, 1, request);
      if (sending) return;
      if (!wasRefused) report("Saving…");
      sending = sendAll();
    },
    async finish() {
      await sending;
      await fetch(address("finish"), { method: "POST" });
      return "Finished. The results are being written, and you can close this tab.";
    },
  };
}

function browserStore(start, report) {
  const name = `metrics-course-marks-${start.packet}`;
  const questions = new Map(start.loaded.map((question) => [question.key, question]));
  const given = new Set(start.loaded.flatMap((question) => question.rubric.map((item) => item.id)));
  let kept = { questions: {}, undownloaded: false };
  let canKeep = true;

  /** Read first, since another tab may have added to it. */
  function update(change) {
    try {
      if (canKeep) kept = JSON.parse(localStorage.getItem(name)) ?? kept;
    } catch {
      canKeep = false;
    }
    change();
    try {
      localStorage.setItem(name, JSON.stringify(kept));
      canKeep = true;
    } catch {
      canKeep = false;
    }
    if (!kept.undownloaded) report(Object.keys(kept.questions).length ? "All downloaded" : "");
    else if (canKeep) report("Saved in this browser. Download when done");
    else report("Not saved", "This browser will not keep your marks. Download them before you close the tab.");
  }

  /** Points typed for an earlier page keep their share if the question's points have changed. */
  function ownMarks(question) {
    const own = (kept.questions[question.key] ??= { max: question.max, added: [], answers: {} });
    for (const priced of [...own.added, ...Object.values(own.answers).map((entry) => entry.mark)]) {
      if (priced.points) priced.points = tidy((priced.points * question.max) / own.max);
    }
    own.max = question.max;
    return own;
  }

  function restore(question) {
    if (!kept.questions[question.key]) return;
    const own = ownMarks(question);
    question.rubric.push(...own.added.filter((item) => !given.has(item.id)));
    for (const answer of answersOf(question)) {
      const { mark, comment } = own.answers[answer.id] ?? answer;
      Object.assign(answer, { mark, comment });
    }
  }

  update(() => questions.forEach(restore));
  return {
    finishLabel: "Download marks",
    mayReprice: (item) => !given.has(item.id),
    hasUnsaved: () => !canKeep && kept.undownloaded,
    load: async (key) => questions.get(key),
    save(question, change) {
      update(() => {
        const own = ownMarks(question);
        if (change.rubric) own.added = change.rubric.filter((item) => !given.has(item.id));
        const changed = new Set((change.changes ?? []).map((one) => one.id));
        for (const { id, mark, comment } of answersOf(question).filter((a) => changed.has(a.id))) {
          own.answers[id] = { mark, comment, at: new Date().toISOString() };
        }
        kept.undownloaded = true;
      });
    },
    async finish() {
      update(() => (kept.undownloaded = false));
      const file = { kind: "metrics-course marks", format: 1, class: start.class, marker: start.marker };
      const blob = new Blob([JSON.stringify({ ...file, questions: kept.questions })]);
      const link = { href: URL.createObjectURL(blob), download: `marks-${start.marker}.json` };
      Object.assign(document.createElement("a"), link).click();
    },
  };
}
