// A preset ticks its house rules and clears the others. It shows as pressed while the form matches it.

const part = document.querySelector(".house-rules");
const boxes = [...part.querySelectorAll("[type=checkbox]")];
const size = part.querySelector("select");
const presets = part.querySelectorAll("[data-preset]");
const ticks = (preset, box) => preset.dataset.preset.split(" ").includes(box.name);

function showMatch() {
  for (const preset of presets) {
    const boxesMatch = boxes.every((box) => box.checked === ticks(preset, box));
    preset.setAttribute("aria-pressed", boxesMatch && size.value === size.dataset.standard);
  }
}

for (const preset of presets) {
  preset.addEventListener("click", () => {
    for (const box of boxes) box.checked = ticks(preset, box);
    size.value = size.dataset.standard;
    showMatch();
  });
}
part.addEventListener("change", showMatch);
addEventListener("pageshow", showMatch);
showMatch();
