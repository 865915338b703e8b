// The spend page without reloads. The server prices and judges; this only sends the form and shows the answer.

const form = document.querySelector("#till");
const search = document.querySelector("#shelf-search");
let last = Promise.resolve();
let typing;

// One request at a time, each reading the basket that the one before left, so that quick taps are never lost.
function send(values = {}) {
  const request = () => htmx.ajax("POST", form.dataset.url, { source: form, swap: "none", values });
  last = last.then(request).catch(() => {});
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const { name, value } = event.submitter ?? {};
  // A line is removed by its place, which means another line once the first tap has been answered.
  if (name === "remove") form.querySelectorAll("[name=remove]").forEach((button) => (button.disabled = true));
  send(name ? { [name]: value } : {});
  last.then(() => form.querySelectorAll("[name=remove]").forEach((button) => (button.disabled = false)));
});

form.addEventListener("change", (event) => {
  if (event.target.id === "shelf-group") search.value = "";
  if (event.target !== search && event.target.name !== "montage") send();
});

search.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(send, 250);
});
