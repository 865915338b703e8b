// Who is on site: the count by faction, and the roll call for an evacuation.

import { perform } from "./acts.js";
import { isOnSite } from "./judge.js";
import { button, find, make, say, write } from "./page.js";
import { Refusal } from "./server.js";
import { state } from "./state.js";

const TICKS = `door-roll-call-${document.body.dataset.event}`;
// Ticks from yesterday's drill must not account for anyone today.
const TICKS_LAST = 6 * 3_600_000;
const ticked = new Map(JSON.parse(localStorage[TICKS] ?? "[]"));
let shown = "";

const groupOf = (person) => (person.crew ? say("crew") : person.faction || say("no-faction"));

function countRow(group, people) {
  const count = (where) => people.filter((each) => (isOnSite(each) ? "in" : each.where) === where);
  const cells = ["in", "out", "expected"].map((where) => make("td", { className: "number" }, `${count(where).length}`));
  return make("tr", {}, make("th", { scope: "row" }, group), ...cells);
}

function rollCallRow({ key, name, group }, onTick) {
  const box = make("input", { type: "checkbox", checked: ticked.has(key) });
  box.onchange = () => {
    if (box.checked) ticked.set(key, Date.now());
    else ticked.delete(key);
    onTick();
  };
  return make("li", {}, make("label", { className: "choice" }, box, make("bdi", {}, name), make("small", {}, group)));
}

function staffRow(member) {
  const mark = () =>
    perform({ kind: member.on_site ? "staff-out" : "staff-in", account: member.id }).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      alert(error.message);
    });
  const toggle = button(say(member.on_site ? "staff-out" : "staff-in"), mark, member.on_site ? "" : "primary");
  return make("li", {}, make("bdi", {}, member.name), toggle);
}

export function renderSite() {
  const people = [...state.people.values()].filter((person) => person.has_place || person.where !== "expected");
  const old = [...ticked].filter(([, time]) => Math.abs(Date.now() - time) > TICKS_LAST);
  for (const [key] of old) ticked.delete(key);
  const now = JSON.stringify([people, state.staff]);
  if (shown === now && !old.length) return;
  shown = now;
  const groups = [...new Set(people.map(groupOf))].sort();
  const rows = groups.map((group) => countRow(group, people.filter((person) => groupOf(person) === group)));
  find("#counts").replaceChildren(...rows, countRow(say("everyone"), people));
  find("#staff").replaceChildren(...state.staff.map(staffRow));

  const here = [
    ...people.filter(isOnSite).map((each) => ({ ...each, key: each.id, group: groupOf(each) })),
    ...state.staff.filter((each) => each.on_site).map((each) => ({ ...each, key: `staff ${each.id}`, group: each.id > 0 ? say("staff") : "" })),
  ];
  const onTick = () => {
    localStorage[TICKS] = JSON.stringify([...ticked]);
    write("#accounted", say("accounted", { count: here.filter(({ key }) => ticked.has(key)).length, all: here.length }));
  };
  const list = () => {
    find("#roll-call").replaceChildren(...here.map((each) => rollCallRow(each, onTick)));
    onTick();
  };
  find("#clear-ticks").onclick = () => {
    if (ticked.size && !confirm(say("really-clear"))) return;
    ticked.clear();
    list();
  };
  list();
}
