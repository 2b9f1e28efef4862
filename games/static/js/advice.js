// Pointing out the controls that make the move which a lesson or a hint advises.

const BUTTONS = { drop: "do-drop", fortify: "do-fortify", steal: "do-steal", swap: "do-steal", discard: "do-finish" };

export function pointOutAdvice() {
  for (const control of document.querySelectorAll(".pointed")) control.classList.remove("pointed");
  const move = document.querySelector("[data-advises]")?.dataset.advises;
  if (!move) return;
  const [verb, first, second] = move.split(" ");
  const selectors = [`[data-move="${move}"]`, `.pick:has([data-takes="${move}"])`];
  if (verb === "trade") {
    selectors.push(`#hand [data-card="${first}"]`, `.pick:has([value="${second}"])`);
  } else if (verb === "fortify" && document.querySelector(".plan")) {
    selectors.push(`.plan[data-to="bank-${first}-${second}"]`);
  } else if (BUTTONS[verb]) {
    selectors.push(`#${BUTTONS[verb]}:not([aria-disabled])`);
  }
  for (const selector of selectors) document.querySelector(selector)?.classList.add("pointed");
}
