// What this phone believes: the server's last word, with its own unsent acts on top.

import { after } from "./judge.js";
import * as storage from "./storage.js";

export const state = {
  copy: null,
  queue: [],
  people: new Map(),
  staff: [],
  // "connecting", "online", "offline", "signed-out" or "shut-out".
  link: "connecting",
  troubles: 0,
  // The payments that this account has taken at the door. They are never stored on the phone.
  taken: [],
};

const watchers = [];
export const watch = (watcher) => watchers.push(watcher);

export function update(changes = {}) {
  Object.assign(state, changes);
  state.people = new Map(state.copy?.people.map((person) => [person.id, person]));
  const staff = new Map(state.copy?.staff.map((member) => [member.id, member]));
  for (const act of state.queue) {
    if (state.people.has(act.person)) state.people.set(act.person, after(state.people.get(act.person), act));
    if (staff.has(act.account)) staff.set(act.account, { ...staff.get(act.account), on_site: act.kind === "staff-in" });
  }
  state.staff = [...staff.values()];
  for (const watcher of watchers) watcher();
}

/** What this volunteer has taken from someone, sent or not, and has not undone. */
export function takenFrom(id) {
  const undone = new Set(state.queue.map((act) => act.scan));
  const taken = [...state.taken, ...state.queue.filter((act) => act.kind === "payment")];
  const theirs = taken.filter((each) => each.person === id && !undone.has(each.nonce));
  return [...new Map(theirs.map((each) => [each.nonce, each])).values()];
}

/** A phone with no room still works while it is online, so only the queue's failures are errors. */
export async function keep(copy) {
  update({ copy });
  await storage.saveCopy(copy).catch(console.warn);
}

/** A copy with the server's newer word on some people. */
export function withPeople(copy, people) {
  const known = new Map(copy.people.map((person) => [person.id, person]));
  for (const person of people) known.set(person.id, { ...known.get(person.id), ...person });
  return { ...copy, people: [...known.values()] };
}

export async function reloadQueue() {
  update({ queue: await storage.loadQueue().catch(() => state.queue) });
}

export async function restore() {
  storage.copyDropped.addEventListener("drop", () => update({ copy: null }));
  state.copy = (await storage.loadCopy().catch(console.warn)) ?? null;
  await reloadQueue();
}
