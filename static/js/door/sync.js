// Keeping in touch: send the queue, then learn what the other phones did.

import { NoAnswer, endSignIn, fetchCopy, fetchPulse, send } from "./server.js";
import { keep, reloadQueue, state, update, withPeople } from "./state.js";
import { dequeue, dropEveryCopy } from "./storage.js";

const BETWEEN_PULSES = 5_000;
const BETWEEN_COPIES = 60_000;
const MOST_ACTS = 50;
const LEAVING = "door-leaving";

let running = null;
let copiedAt = -Infinity;
// What the server said while a download was on its way, which is newer than the download.
let newer = [];

export const isLeaving = () => LEAVING in localStorage;

/** Take in the server's answer to some acts. */
export async function learn(reply) {
  const judged = reply.answers.filter((each) => ["admitted", "already-in"].includes(each.result) && !each.oldCopy);
  const reprints = new Map(judged.map(({ person, reprint }) => [person, { reprint }]));
  const people = reply.people.map((person) => ({ ...person, ...reprints.get(person.id) }));
  newer.push(...people);
  state.taken = reply.taken ?? state.taken;
  if (state.copy) await keep(withPeople({ ...state.copy, staff: reply.staff ?? state.copy.staff }, people));
}

async function sendQueue() {
  for (await reloadQueue(); state.queue.length; await reloadQueue()) {
    const acts = state.queue.slice(0, MOST_ACTS);
    await learn(await send(acts));
    // Stopping before this line only means sending them again, which their nonces make harmless.
    await dequeue(acts);
  }
}

async function takePulse() {
  newer = [];
  const { version, where, staff, taken, troubles } = await fetchPulse();
  state.troubles = troubles;
  if (!newer.length) state.taken = taken;
  if (!state.copy) return;
  const moved = state.copy.people.filter((person) => person.where !== (where[person.id] ?? "expected"));
  if (moved.length || JSON.stringify(staff) !== JSON.stringify(state.copy.staff)) {
    const people = moved.map((person) => ({ id: person.id, where: where[person.id] ?? "expected" }));
    await keep(withPeople({ ...state.copy, staff }, [...people, ...newer]));
  }
  if (version !== state.copy?.version || Object.keys(where).some((id) => !state.people.has(Number(id)))) copiedAt = -Infinity;
}

async function takeCopy() {
  newer = [];
  const copy = await fetchCopy();
  if (isLeaving()) return;
  await keep(withPeople({ ...copy, takenAt: Date.now() }, newer));
  copiedAt = performance.now();
}

async function exchange() {
  await takePulse();
  await sendQueue();
  if (isLeaving()) {
    await endSignIn();
    localStorage.removeItem(LEAVING);
    location.assign(document.body.dataset.signIn);
    return;
  }
  update({ link: "online" });
  if (!state.copy || performance.now() - copiedAt > BETWEEN_COPIES) await takeCopy();
}

export function sync() {
  running ??= exchange()
    .catch((error) => {
      if (error instanceof NoAnswer) return;
      console.warn(error);
      update({ link: "offline" });
    })
    .finally(() => (running = null));
  return running;
}

/** The copy goes at once. With no signal, the sign-in ends when the queue has been sent. */
export async function signOut() {
  localStorage[LEAVING] = "yes";
  await dropEveryCopy();
  update({ copy: null, taken: [] });
  await running;
  await sync();
}

export function keepInTouch() {
  const whenSeen = () => (document.hidden && !state.queue.length) || sync();
  setInterval(whenSeen, BETWEEN_PULSES);
  document.addEventListener("visibilitychange", whenSeen);
  addEventListener("online", sync);
  addEventListener("offline", () => update({ link: "offline" }));
  return sync();
}
