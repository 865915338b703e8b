// Ticks every row on the roster's page at once.

const all = document.querySelector("#tick-all");
if (all) {
  all.hidden = false;
  all.addEventListener("change", () => {
    for (const box of all.form.querySelectorAll("input[name=id]")) box.checked = all.checked;
  });
}
