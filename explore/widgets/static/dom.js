// Making elements and writing numbers. Strings always become text, never markup.

function fill(element, classes, attributes, children) {
  // The prefix keeps the page's styles and ours apart.
  if (classes.length) element.setAttribute("class", classes.map((one) => `mx-${one}`).join(" "));
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  element.append(...children.filter(Boolean));
  return element;
}

/** html("p.note", {role: "alert"}, "text", child). Children that are false are left out. */
export function html(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag), classes, attributes, children);
}

export function svg(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(element, classes, attributes, children);
}

export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
}

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** A part is {el, update(frame, settled)}. This one holds other parts and plain elements. */
export function group(selector, ...members) {
  const present = members.filter(Boolean);
  return {
    el: html(selector, {}, ...present.map((member) => member.el ?? member)),
    update: (frame, settled) => present.forEach((member) => member.update?.(frame, settled)),
  };
}

export function panel(kind, title, ...members) {
  return group(`section.panel.${kind}`, html("div.title", {}, title), ...members);
}

/** A part whose text is worked out from each frame. */
export function live(selector, text, attributes = {}) {
  const el = html(selector, attributes);
  return { el, update: (frame) => setText(el, text(frame)) };
}

const grouped = new Intl.NumberFormat("en", { maximumSignificantDigits: 12 });
export const count = (value) => grouped.format(value);

/** Three decimals, or more where three would pass a near miss off as exactly 0 or 1. */
export function decimal(value) {
  let digits = 3;
  const misleads = () => [0, 1].some((end) => +value.toFixed(digits) === end && value !== end);
  while (digits < 6 && misleads()) digits++;
  return value.toFixed(digits).replace("-", "−");
}

/** The index of the item with the least distance. */
export function nearest(items, distance) {
  let [best, least] = [0, Infinity];
  items.forEach((item, index) => {
    const away = distance(item, index);
    if (away < least) [best, least] = [index, away];
  });
  return best;
}

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
