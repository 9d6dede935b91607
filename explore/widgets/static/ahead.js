// Frames that Python has worked out in advance for each stop of the slider in hand. A round trip
// takes longer than one screen refresh, and looking a frame up does not.

const keyOf = JSON.stringify;

/** `ask(moves)` sends the question, whose answer goes to `receive`. */
export function lookAhead(ask) {
  let wanted = null; // moves that all set the same thing, so making one spoils none of the others
  let asked = null; // one question at a time, as a pointer may cross several sliders
  let frames = new Map();

  function askIfFree() {
    if (wanted && !asked) ask((asked = wanted));
  }
  function forget() {
    wanted = null;
    frames = new Map();
  }
  return {
    forget,
    prepare(moves) {
      if (keyOf(moves) === keyOf(wanted)) return;
      forget();
      wanted = moves;
      askIfFree();
    },
    receive({ frame, changes }) {
      const answered = asked;
      asked = null;
      if (answered !== wanted) return askIfFree();
      frames = new Map(wanted.map((values, at) => [keyOf(values), { ...frame, ...changes[at] }]));
    },
    /** The frame that this move will bring, if it is known. Any other move spoils them all. */
    take(values) {
      const key = keyOf(values);
      if (!frames.has(key) && !wanted?.some((one) => keyOf(one) === key)) forget();
      return frames.get(key);
    },
  };
}
