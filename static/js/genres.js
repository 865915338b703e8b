// Without this, a list takes one new choice at each save.

let unsaved = false;

function addChip(select) {
  const chips = select.previousElementSibling;
  const held = [...chips.querySelectorAll("input")].find((box) => box.value === select.value);
  held?.parentElement.remove();
  const box = Object.assign(document.createElement("input"), { type: "checkbox", name: select.name, value: select.value, checked: true });
  const name = Object.assign(document.createElement("bdi"), { textContent: select.selectedOptions[0].textContent });
  const chip = Object.assign(document.createElement("label"), { className: "choice" });
  chip.append(box, name);
  chips.append(chip);
  select.value = "";
}

// Arrow keys change a closed list at every press, so the keyboard adds with Enter or on leaving it.
let typing = false;
document.addEventListener("pointerdown", () => (typing = false));
document.addEventListener("keydown", (event) => {
  typing = event.key !== "Enter";
  if (!typing && event.target.matches("[data-picks]") && event.target.value) {
    event.preventDefault();
    addChip(event.target);
  }
});
for (const type of ["change", "focusout"]) {
  document.addEventListener(type, ({ target }) => {
    if (target.matches("[data-picks]") && target.value && !(typing && type === "change")) addChip(target);
  });
}

document.addEventListener("input", ({ target }) => (unsaved ||= Boolean(target.closest("[data-unsaved]"))));
document.addEventListener("submit", ({ target }) => (unsaved &&= !target.matches("[data-unsaved]")));
window.addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
