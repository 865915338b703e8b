// Keeps a form's chance or Difficulty up to date as it is filled in. The server does all the arithmetic.

import { morphChildren } from "./morph.js";

const PAUSE = 150;
const form = document.querySelector("form[data-live]");
let asking, timer;

async function update() {
  const { signal } = (asking = new AbortController());
  const fields = new URLSearchParams(new FormData(form));
  const [address, options] = form.method === "get" ? [`?${fields}`, {}] : ["", { method: "POST", body: fields }];
  try {
    const html = await (await fetch(address, { ...options, signal })).text();
    const fresh = new DOMParser().parseFromString(html, "text/html").querySelector("form[data-live]");
    // Signed out, or the sheet has closed: the page itself will say which.
    if (!fresh) return location.reload();
    fresh.querySelector("[autofocus]")?.removeAttribute("autofocus");
    morphChildren(form, fresh, true);
    form.ariaBusy = "false";
    htmx.trigger(form, "answered");
  } catch {
    if (!signal.aborted) htmx.trigger(form, "unanswered");
  }
}

function drop() {
  asking?.abort();
  clearTimeout(timer);
}

form?.addEventListener("submit", drop);
form?.addEventListener("input", () => {
  drop();
  form.ariaBusy = "true";
  timer = setTimeout(update, PAUSE);
});
