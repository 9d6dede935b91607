// The front page's slider, and its button, which leads back to the last lesson that was open.

const $ = (id) => document.getElementById(id);
const isFraud = [...document.querySelectorAll(".payments i")].map((i) => i.matches(".fraud"));
const frauds = (cases) => cases.filter(Boolean).length;
const percent = (part, whole) => (whole ? `${Math.round((100 * part) / whole)}%` : "–");

function draw() {
  const flagged = isFraud.slice($("line").valueAsNumber);
  const caught = frauds(flagged);
  $("try").style.setProperty("--line", `${(100 * $("line").value) / isFraud.length}%`);
  $("line").ariaValueText = `${flagged.length} of ${isFraud.length} payments flagged`;
  $("recall").textContent = percent(caught, frauds(isFraud));
  $("caught").textContent = `${caught} of ${frauds(isFraud)} frauds caught`;
  $("precision").textContent = percent(caught, flagged.length);
  $("alarms").textContent = `${caught} of ${flagged.length} alarms right`;
}

function offerToContinue() {
  const last = localStorage.getItem(`last lesson ${new URL("..", import.meta.url)}`);
  const links = [...document.querySelectorAll(".lessons a")];
  const link = links.find((a) => new URL(a.href).searchParams.get("path") === last);
  if (!link) return;
  $("start").href = link.href;
  $("start").textContent = `Continue lesson ${link.querySelector(".number").textContent}`;
}

$("line").addEventListener("input", draw);
draw();
offerToContinue();
