// Talking to the server, and telling a refusal from a lost connection.

import { randomName } from "./codes.js";
import { update } from "./state.js";
import { dropCopy } from "./storage.js";

const ADDRESSES = document.body.dataset;
const PHONE = (localStorage["door-phone"] ??= randomName());
const LONG_WAIT = 30_000;
const PULSE_WAIT = 8_000;
let csrf = "";

/** The server's own no, with its reason. */
export class Refusal extends Error {}

/** A payment that the server takes only if the volunteer says that it is right. */
export class Doubt extends Refusal {}

/** No answer came, or none that decides anything. The act may or may not have been done. */
export class NoAnswer extends Error {}

async function ask(address, wait, body) {
  const headers = { Accept: "application/json", "Content-Type": "application/json", "X-CSRFToken": csrf };
  // Not AbortSignal.timeout, which iOS 15 lacks.
  const attempt = new AbortController();
  const timer = setTimeout(() => attempt.abort(), wait);
  let response, answer;
  try {
    response = await fetch(address, { method: body ? "POST" : "GET", headers, body, signal: attempt.signal });
    // A campsite's sign-in page for its Wi-Fi fails here too.
    answer = await response.json();
  } catch {
    update({ link: "offline" });
    throw new NoAnswer();
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return answer;
  if (answer.needs_second_factor) {
    // As with an ended sign-in, the door carries on from its copy, and the queue waits.
    update({ link: "second-factor" });
  } else if ([403, 404].includes(response.status) && !body) {
    await dropCopy();
    update({ link: "shut-out", copy: null });
  } else if ([403, 404, 409, 422].includes(response.status)) {
    throw new (answer.doubtful ? Doubt : Refusal)(answer.detail);
  } else {
    update({ link: response.status === 401 ? "signed-out" : "offline" });
  }
  throw new NoAnswer();
}

export async function fetchPulse() {
  const pulse = await ask(ADDRESSES.pulse, PULSE_WAIT);
  csrf = pulse.csrf;
  return pulse;
}

export const fetchCopy = () => ask(ADDRESSES.copy, LONG_WAIT);

export const send = (acts, wait = LONG_WAIT) =>
  ask(ADDRESSES.acts, wait, JSON.stringify({ phone: PHONE, now: Date.now(), acts }));

export const endSignIn = () => fetch(ADDRESSES.signOut, { method: "POST", headers: { "X-CSRFToken": csrf }, redirect: "manual" });
