// Pointing out the controls that make the move which a lesson or a hint advises.

const BUTTONS = { drop: "do-drop", fortify: "do-fortify", steal: "do-steal", swap: "do-steal", discard: "do-finish" };

export function pointOutAdvice() {
  for (const control of document.querySelectorAll(".pointed")) control.classList.remove("pointed");
  const move = document.querySelector("[data-advises]")?.dataset.advises;
  if (!move) return;
  const [verb, first, second] = move.split(" ");
  const selectors = [`[data-move="${move}"]`];
  if (verb === "trade") {
    selectors.push(`label:has([name="give"][value="${first}"])`, `label:has([name="take"][value="${second}"])`);
  } else if (verb === "fortify" && document.querySelector(".plan")) {
    selectors.push(`.plan[data-moves^="fortify ${first} ${second} "] .primary`);
  } else if (BUTTONS[verb] && !document.querySelector(".scene")) {
    selectors.push(`#${BUTTONS[verb]}:not([aria-disabled])`);
  }
  for (const selector of selectors) document.querySelector(selector)?.classList.add("pointed");
}
