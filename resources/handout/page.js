// Step through runs, and check answers. A number is read and compared as in `playground/deck/answers.py`.
"use strict";
const settings = JSON.parse(document.body.dataset.settings);

for (const bar of document.querySelectorAll(".steps")) {
  const section = bar.closest("section"), [back, slider, forward, place] = bar.children;
  const places = JSON.parse(bar.dataset.places);
  const show = (step) => {
    slider.value = step;
    for (const part of section.querySelectorAll("[data-step]")) part.hidden = part.dataset.step !== slider.value;
    place.value = slider.ariaValueText = places[slider.value];
  };
  // The step is kept in the history, since a browser would restore the slider and not the picture.
  const keep = () => history.replaceState({ ...history.state, [section.id]: slider.value }, "");
  const move = (by) => {
    show(+slider.value + by);
    keep();
  };
  back.onclick = () => move(-1);
  forward.onclick = () => move(1);
  slider.oninput = () => show(slider.value);
  slider.onchange = keep;
  addEventListener("hashchange", keep);
  show(history.state?.[section.id] ?? slider.defaultValue);
  bar.hidden = false;
}

const DECIMAL = String.raw`(?:\d+\.?\d*|\.\d+)`;
const TERM = String.raw`([+-]?)(?=[\d.√])(${DECIMAL}(?:e[+-]?\d{1,2})?)?(?:\*?√(${DECIMAL}|\(${DECIMAL}(?:/${DECIMAL})?\)))?`;
const QUOTIENT = new RegExp(String.raw`^${TERM}(?:/(\()?${TERM}(\))?)?$`);

const plain = (text) =>
  text.replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[。｡]/g, ".").replace(/、/g, "/").replace(/[−–—]/g, "-");

function term(sign, factor, underRoot) {
  const [above, below] = (underRoot ?? "1").replace(/[()]/g, "").split("/");
  return Number((sign ?? "") + (factor ?? "1")) * Math.sqrt(above / (below ?? 1));
}

function read(typed) {
  const unmixed = typed.slice(0, settings.longest).replace(/(\d)(?=[¼-¾⅐-⅞])/g, "$1?"); // 1½ is not 11/2
  const text = plain(unmixed.normalize("NFKC")).toLowerCase().replace(/⁄/g, "/")
    .replace(/(\d) +(?=\d+ *\/)/g, "$1?")
    .replace(/ /g, "").replace(/,/g, ".").replace(/[·×]/g, "*").replace(/sqrt|根号/g, "√");
  if (/^\+?(∞|inf|infinity)$/.test(text)) return { value: Infinity };
  const found = QUOTIENT.exec(text);
  if (!found || !found[4] !== !found[8]) return null;
  const above = term(...found.slice(1, 4)), below = term(...found.slice(5, 8));
  if (![above, below, above / below].every(Number.isFinite)) return null;
  const isRounded = new RegExp(`^[+-]?${DECIMAL}$`).test(text) && text.replace(/^[-+0.]+|\./g, "").length >= 2;
  const leeway = isRounded ? 0.5001 * 10 ** -(text.split(".")[1] ?? "").length : 0;
  return { value: above / below, leeway, isDecimal: text.includes(".") };
}

const isClose = (one, other, share) =>
  Number.isFinite(other) && Math.abs(one - other) <= share * Math.max(Math.abs(one), Math.abs(other));

function matches({ value, leeway, isDecimal }, [written, isExact]) {
  const truth = Number(written);
  if (!Number.isFinite(truth) || !Number.isFinite(value)) return value === truth;
  if (isExact && !isDecimal) return isClose(value, truth, 1e-12);
  return Math.abs(value - truth) <= Math.max(settings.close * Math.abs(truth), 1e-5, leeway);
}

// Return whether it is right, and a hint.
function judge(marking, typed) {
  if (marking.sets) {
    const points = [...new Set(plain(typed).match(/[^\s,;/#{}()x_]+/g))].sort().join();
    return Object.hasOwn(marking.sets, points) ? marking.sets[points] : [false, marking.advice];
  }
  const answer = read(typed);
  if (!answer) return [false, marking.advice];
  if (matches(answer, marking.truth)) return [true, ""];
  const isNear = answer.isDecimal && isClose(answer.value, Number(marking.truth[0]), settings.nearly);
  const slip = marking.slips.find(([value]) => matches(answer, value));
  return [false, slip?.[1] ?? (isNear ? marking.nearly : marking.otherwise)];
}

for (const form of document.querySelectorAll("form[data-marking]")) {
  const marking = JSON.parse(form.dataset.marking), verdict = form.querySelector("output");
  form.oninput = () => (verdict.value = "");
  form.onsubmit = (event) => {
    event.preventDefault();
    const [isRight, hint] = marking.choices?.[event.submitter.value] ?? judge(marking, form.querySelector("input").value);
    for (const choice of form.querySelectorAll("[aria-pressed]")) choice.ariaPressed = choice === event.submitter;
    verdict.value = isRight ? settings.right : hint;
    verdict.className = isRight ? "right" : "";
    if (isRight) form.parentNode.querySelector(".answer")?.setAttribute("open", "");
  };
}
