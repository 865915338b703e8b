// A long list of names to tick gets a box to find one in, and those already ticked come first.

const LONG = 8;
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

for (const picker of document.querySelectorAll(".picker")) {
  const list = picker.querySelector(".choices");
  const choices = [...list.children];
  if (choices.length <= LONG) continue;
  list.prepend(...choices.filter((choice) => choice.control.checked));
  const box = Object.assign(document.createElement("input"), { type: "search" });
  box.placeholder = box.ariaLabel = picker.dataset.find;
  box.addEventListener("input", () => {
    for (const choice of choices) choice.hidden = !folded(choice.textContent).includes(folded(box.value));
  });
  box.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  list.before(box);
}
