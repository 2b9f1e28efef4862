// A button that cannot be taken back asks first. It needs an id, a question in `data-confirm`,
// and the words that agree to it in `data-yes`.

import { isSecondTap } from "./taps.js";

const dialog = document.getElementById("confirm");
const yes = document.getElementById("confirm-yes");
let askedBy;
let isAgreed = false;

function ask(click) {
  const button = click.target.closest("[data-confirm]");
  if (!button || isAgreed) return;
  click.preventDefault();
  click.stopPropagation();
  if (isSecondTap(click)) return;
  askedBy = button.id;
  dialog.querySelector("p").textContent = button.dataset.confirm;
  yes.textContent = button.dataset.yes;
  dialog.showModal();
}

function agree(click) {
  if (isSecondTap(click)) return;
  dialog.close();
  isAgreed = true;
  document.getElementById(askedBy)?.click(); // an update may have replaced it, or taken it away
  isAgreed = false;
}

document.addEventListener("click", ask, { capture: true });
yes.addEventListener("click", agree);
