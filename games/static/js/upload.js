// A file that the server would refuse for its size is refused before any of it is sent.

const field = document.getElementById("record");
const problem = document.getElementById("problem");

field.addEventListener("change", () => {
  const isTooLarge = field.files[0]?.size > Number(field.dataset.largest);
  problem.textContent = isTooLarge ? field.dataset.tooLarge : "";
  problem.hidden = !isTooLarge;
  if (isTooLarge) field.value = "";
});
