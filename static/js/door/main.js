// Puts the door's page together.

import { clear, scan, showPerson, showProblem } from "./arrival.js";
import { runCamera } from "./camera.js";
import { install } from "./install.js";
import { listenForScanner } from "./keyboard.js";
import { find, say } from "./page.js";
import { readPhoto } from "./reader.js";
import { renderSearch } from "./search.js";
import { isSettling, stopSettling } from "./settle.js";
import { setUpSound } from "./signals.js";
import { renderSite } from "./site.js";
import { restore, state, watch } from "./state.js";
import { renderStatus } from "./status.js";
import { keepInTouch, signOut } from "./sync.js";

const tabs = document.querySelectorAll("#tabs button");

function render() {
  renderStatus();
  if (state.link === "online") find("#walk-in-note").hidden = true;
  if (!find("#people").hidden) renderSearch(pick);
  if (!find("#site").hidden) renderSite();
}

function open(view) {
  for (const tab of tabs) {
    tab.ariaCurrent = tab.value === view ? "page" : null;
    find(`#${tab.value}`).hidden = tab.value !== view;
  }
  render();
}

function pick(id) {
  find("#name").value = "";
  open("scan");
  showPerson(id);
}

function take(text) {
  stopSettling();
  open("scan");
  return scan(text);
}

function wireControls() {
  for (const tab of tabs) tab.onclick = () => open(tab.value);
  find("#people").oninput = render;
  find("#walk-in").onclick = (event) => {
    find("#walk-in-note").hidden = state.link !== "offline";
    if (state.link === "offline") event.preventDefault();
  };
  find("#typed").onsubmit = (event) => {
    event.preventDefault();
    take(find("#code").value);
    event.target.reset();
  };
  find("#take-photo").onclick = () => find("#photo").click();
  find("#photo").onchange = async ({ target }) => {
    if (!target.files.length) return;
    const { text, problem } = await readPhoto(target.files[0]);
    target.value = "";
    if (problem) showProblem(say(problem));
    else take(text);
  };
  find("#sign-out").onclick = () => {
    if (!state.queue.length || confirm(say("really-sign-out", { count: state.queue.length }))) signOut();
  };
}

let hadCopy = false;
watch(() => {
  if (hadCopy && !state.copy) {
    clear();
    renderSearch(pick);
    renderSite();
  }
  hadCopy = Boolean(state.copy);
  render();
});
await restore();
wireControls();
setUpSound(find("#sound"));
listenForScanner(take);
install();
const firstContact = keepInTouch();
runCamera(scan, () => find("#scan").hidden || isSettling());
if (!state.copy) await firstContact;
document.body.classList.add("ready");

const [, linked] = /^#person-(\d+)$/.exec(location.hash) ?? [];
if (linked) {
  await firstContact;
  history.replaceState(null, "", location.pathname);
  pick(Number(linked));
}
