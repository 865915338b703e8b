// What the panel says for each answer.

import { isolated, say } from "./page.js";
import { state, takenFrom } from "./state.js";

const nameOf = (id) => isolated(state.people.get(id)?.name ?? "");

export function whoIs(person, { pronouns, character } = {}) {
  const details = [pronouns, character, person.crew ? say("crew") : person.faction];
  return { name: person.name, about: details.filter(Boolean).map(isolated).join(" · ") };
}

export const priced = (amount) => `${amount}\u00a0${state.copy.money.currency}`;
export const takenLines = (person) => takenFrom(person.id).map(({ amount }) => say("taken", { amount: priced(amount) }));

/** What someone has yet to settle, and what this volunteer has taken from them. */
export function openLines(person, holds) {
  const words = (hold) => say(hold === "payment" && person.part_paid ? "payment-in-part" : hold);
  const lines = holds.map((hold) => (person.deferred?.includes(hold) ? say("put-off", { hold: words(hold) }) : words(hold)));
  return [...lines, ...takenLines(person)];
}

function revoked(answer, person) {
  const packet = answer.by === "packet";
  const why = person.has_place ? (packet ? "old-packet" : "old-ticket") : "no-place";
  const heir = state.people.has(answer.successor) && say("look-for", { name: nameOf(answer.successor) });
  return { tone: "bad", title: say("revoked"), lines: [say(why, { name: nameOf(person.id) }), heir] };
}

function held(answer, person, expecting) {
  if (!answer.reasons.includes("wrong-packet")) {
    const fetchOrganiser = answer.reasons.includes("age") && !state.copy.organiser && say("age-needs-organiser");
    const owed = answer.owed && say("left-to-pay", { amount: answer.owed });
    return { tone: "warn", title: say("held"), lines: [...openLines(person, answer.reasons), owed, fetchOrganiser] };
  }
  const lines = [say("belongs-to", { name: nameOf(answer.person) }), say("scan-packet", { name: nameOf(expecting) })];
  return { tone: "bad", title: say("wrong-packet"), name: "", about: "", lines };
}

function withoutPerson(answer) {
  const cause = answer.cause === "unlisted" && answer.offline ? "not-in-copy" : answer.cause;
  const key = answer.result === "wrong-event" ? answer.result : cause;
  return { tone: "bad", symbol: "?", title: say(key), lines: [say(`${key}-help`)] };
}

function letThrough(answer, person, handedOver, expecting) {
  if (answer.reprint && (handedOver || (answer.oldCopy && answer.result === "already-in"))) {
    const key = answer.oldCopy ? "old-copy" : "stale-packet";
    return { tone: "bad", title: say(key), lines: [say(`${key}-help`)] };
  }
  const again = answer.result === "already-in" && !handedOver;
  const title = say(handedOver ? "right-packet" : again ? "already-in" : answer.cameBack ? "back-in" : "admitted");
  const open = openLines(person, person.deferred ?? []);
  if (answer.reprint) {
    const [heading, help] = answer.oldCopy ? ["and-old-copy", "old-copy-help"] : ["and-reprint", "reprint-help"];
    return { tone: "warn", title: say(heading, { title }), lines: [say(help), ...open] };
  }
  const next = expecting === answer.person && say(again ? "any-packet" : "now-packet");
  return { tone: again ? "note" : "good", title, lines: [handedOver && say("hand-over"), next, ...open] };
}

/** `asked` is whose packet was wanted before this scan, and `expecting` whose is wanted now. */
export function wordsFor(answer, asked, expecting) {
  const person = state.people.get(answer.person);
  if (!person) return withoutPerson(answer);
  const who = whoIs(person, answer);
  if (answer.result === "revoked") return { ...who, ...revoked(answer, person) };
  if (answer.result === "held") return { ...who, ...held(answer, person, expecting) };
  return { ...who, ...letThrough(answer, person, asked === person.id && answer.by === "packet", expecting) };
}
