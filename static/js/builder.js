// Saves a step as it is filled in, and shows what the server made of it. No rule is worked out here.
// Answers stay in this browser's storage until the server has them, so losing signal or the tab loses nothing.

import { morphChildren } from "./morph.js";

const CLASHES = "builder-clashes";
const PAUSE = 350;
const RETRY = 4000;
const PATIENCE = 20_000;
const PATIENCE_WITH_A_FILE = 300_000;

const meta = (name) => document.querySelector(`meta[name=${name}]`).content;
const form = document.querySelector("#builder");
const storageKey = meta("unsent") + form?.getAttribute("action");

let timer;
let sending = false;
let unsaved = false;
// The button that is waiting for its answer. One at a time, as Remove names a place in the list.
let pressed = null;
// What was edited after the request left, and so is newer than its answer.
const editedSince = new Set();

// A browser may refuse storage. Saving works without it.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

// The server's answer, or null if it should be asked again.
async function post(address, body) {
  const hasFile = [...body.values()].some((value) => value.size);
  body.set("csrf_token", meta("csrf-token"));
  // Safari 15 has no AbortSignal.timeout.
  const giveUp = new AbortController();
  const { signal } = giveUp;
  setTimeout(() => giveUp.abort(), hasFile ? PATIENCE_WITH_A_FILE : PATIENCE);
  try {
    const response = await fetch(address, { method: "POST", body, signal, headers: { "HX-Request": "true" } });
    if (response.status >= 500 || response.status === 429) return null;
    const onward = response.headers.get("HX-Redirect");
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return { status: response.status, onward, page, saved: response.ok && !onward?.startsWith("/account/") };
  } catch {
    return null;
  }
}

function show(state) {
  form.dataset.state = state;
  form.querySelector("#saving").textContent = form.dataset[state];
}

function answers(button) {
  const body = new FormData(form);
  if (button?.name) body.append(button.name, button.value);
  return body;
}

function keep() {
  const kept = ([name, value]) => typeof value === "string" && !["csrf_token", "do", "go"].includes(name);
  withStorage((storage) => storage.setItem(storageKey, JSON.stringify([...answers(pressed)].filter(kept))));
}

function saveSoon(delay) {
  unsaved = true;
  keep();
  if (form.dataset.state !== "unsent") show("saving");
  clearTimeout(timer);
  timer = setTimeout(save, delay);
}

async function save() {
  if (sending || !unsaved) return;
  const button = pressed;
  const body = answers(button);
  sending = true;
  unsaved = false;
  editedSince.clear();
  const answer = await post(form.getAttribute("action"), body);
  sending = false;
  if (!answer) {
    show("unsent");
    return saveSoon(RETRY);
  }
  if (answer.onward && editedSince.size) return save();
  if (answer.saved && !unsaved) withStorage((storage) => storage.removeItem(storageKey));
  if (answer.onward) return location.assign(answer.onward);
  if (button) pressed = null;
  button?.classList.remove("pressed");
  for (const input of form.querySelectorAll("[type=file]")) if (!editedSince.has(input)) input.value = "";
  const messages = document.querySelector("#messages");
  messages.replaceChildren(...(answer.saved ? [] : answer.page.querySelectorAll(".message")));
  const clash = showClashes(clashesIn(answer.page));
  // A waiting press was made on the page as it is now, so that page must stay until it is sent.
  if (answer.saved && !pressed) redraw(answer.page.querySelector("#builder"), button);
  const fault = messages.firstElementChild ?? form.querySelector("#faults > *") ?? clash;
  fault?.scrollIntoView({ block: "nearest" });
  if (unsaved) saveSoon(0);
  else show(fault ? "refused" : "saved");
}

// What was typed here and lost to a newer change. It stays in sight through later saves, to be copied from.
function clashesIn(page) {
  const texts = [...page.querySelectorAll("#clashes > *")].map((each) => each.textContent);
  page.querySelector("#clashes")?.replaceChildren();
  return texts;
}

function showClashes(texts) {
  const notes = texts.map((textContent) =>
    Object.assign(document.createElement("p"), { className: "message warning typed", role: "alert", dir: "auto", textContent }),
  );
  (form ?? document.querySelector("#messages")).before(...notes);
  return notes[0];
}

function redraw(fresh, button) {
  // Fields that another tab has changed must show that, even those with typing in them.
  const overtaken = Boolean(fresh.querySelector("[data-overtaken]"));
  const focused = document.activeElement;
  const newer = [...(overtaken ? [] : editedSince)].map(({ id, value, checked, type }) => ({ id, value, checked, type }));
  addSteppers(fresh);
  morphChildren(form, fresh, !button?.name && !overtaken);
  for (const { id, value, checked, type } of button?.name === "remove" ? [] : newer) {
    const input = document.getElementById(id);
    if (input && type !== "file" && (input.value !== value || input.checked !== checked)) Object.assign(input, { value, checked });
  }
  const asking = form.querySelector(".newest:has(details[open])");
  if (asking) {
    asking.focus({ preventScroll: true });
    asking.scrollIntoView({ block: "start" });
  } else if (!focused.isConnected) {
    document.getElementById(focused.id)?.focus({ preventScroll: true });
  }
}

function addSteppers(root) {
  for (const input of root.querySelectorAll(".number-field input")) {
    const name = input.parentElement.querySelector("label").textContent;
    const stepper = (sign, textContent, ariaLabel) =>
      Object.assign(document.createElement("button"), { type: "button", className: "stepper", value: sign, textContent, ariaLabel });
    input.before(stepper(-1, "−", `${form.dataset.less}: ${name}`));
    input.after(stepper(1, "+", `${form.dataset.more}: ${name}`));
  }
}

function listen() {
  addSteppers(form);
  const current = form.querySelector(".path [aria-current]");
  current.parentElement.scrollLeft = current.offsetLeft - (innerWidth - current.offsetWidth) / 2;
  form.addEventListener("input", ({ target }) => {
    if (target.files?.[0]?.size > form.dataset.largest) {
      target.value = "";
      return show("oversize");
    }
    // Choosing from a list takes the place of an answer of one's own.
    const own = target.matches("select, [type=radio]") && target.closest(".field").querySelector(".own + input");
    if (own) own.value = "";
    editedSince.add(target);
    saveSoon(target.matches("select, [type=radio], [type=checkbox]") ? 0 : PAUSE);
  });
  form.addEventListener("click", ({ target }) => {
    if (!target.matches(".stepper")) return;
    const input = target.parentElement.querySelector("input");
    input.stepUp(Number(target.value));
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!pressed && event.submitter?.name) {
      pressed = event.submitter;
      pressed.classList.add("pressed");
    }
    saveSoon(0);
  });
  addEventListener("online", save);
  // Coming back must show what is saved now, not the page as it was left.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}

const keptClashes = () => JSON.parse(withStorage(() => sessionStorage.getItem(CLASHES)) ?? "[]");

// Send what an earlier visit could not. Says whether the page is now out of date.
async function sendLeftovers() {
  let sent = false;
  for (const key of withStorage(Object.keys)?.filter((each) => each.startsWith(meta("unsent"))) ?? []) {
    const body = new FormData();
    for (const [name, value] of JSON.parse(localStorage.getItem(key))) body.append(name, value);
    let answer;
    while (!(answer = await post(key.slice(meta("unsent").length), body))) {
      if (form) show("unsent");
      await new Promise((resume) => setTimeout(resume, RETRY));
    }
    localStorage.removeItem(key);
    sent ||= answer.saved;
    withStorage(() => sessionStorage.setItem(CLASHES, JSON.stringify([...keptClashes(), ...clashesIn(answer.page)])));
  }
  return sent;
}

// The fields are stale until the leftovers are in, and saving them would undo those.
if (form) form.inert = true;
if (await sendLeftovers()) {
  location.reload();
} else {
  showClashes(keptClashes());
  withStorage(() => sessionStorage.removeItem(CLASHES));
  if (form) {
    form.inert = false;
    listen();
  }
}
