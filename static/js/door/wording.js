// What the panel says for each answer.

import { isolated, say } from "./page.js";
import { state } from "./state.js";

const nameOf = (id) => isolated(state.people.get(id)?.name ?? "");

export function whoIs(person, { pronouns, character } = {}) {
  const details = [pronouns, character, person.crew ? say("crew") : person.faction];
  return { name: person.name, about: details.filter(Boolean).map(isolated).join(" · ") };
}

function revoked(answer, person) {
  const packet = answer.by === "packet";
  const why = person.has_place ? (packet ? "old-packet" : "old-ticket") : "no-place";
  const heir = state.people.has(answer.successor) && say("look-for", { name: nameOf(answer.successor) });
  return { tone: "bad", title: say("revoked"), lines: [say(why, { name: nameOf(person.id) }), heir] };
}

function held(answer, expecting) {
  if (!answer.reasons.includes("wrong-packet")) {
    const fetchOrganiser = answer.reasons.includes("age") && !state.copy.organiser && say("age-needs-organiser");
    return { tone: "warn", title: say("held"), lines: [...answer.reasons.map((hold) => say(hold)), fetchOrganiser] };
  }
  const lines = [say("belongs-to", { name: nameOf(answer.person) }), say("scan-packet", { name: nameOf(expecting) })];
  return { tone: "bad", title: say("wrong-packet"), name: "", about: "", lines };
}

function withoutPerson(answer) {
  const cause = answer.cause === "unlisted" && answer.offline ? "not-in-copy" : answer.cause;
  const key = answer.result === "wrong-event" ? answer.result : cause;
  return { tone: "bad", symbol: "?", title: say(key), lines: [say(`${key}-help`)] };
}

function letThrough(answer, handedOver, expecting) {
  const again = answer.result === "already-in" && !handedOver;
  const title = say(handedOver ? "right-packet" : again ? "already-in" : answer.cameBack ? "back-in" : "admitted");
  if (answer.reprint && !answer.cameBack) {
    return { tone: "warn", title: say("and-reprint", { title }), lines: [say("reprint-help")] };
  }
  const next = expecting === answer.person && say("now-packet");
  return { tone: again ? "note" : "good", title, lines: [handedOver && say("hand-over"), next] };
}

/** `asked` is whose packet was wanted before this scan, and `expecting` whose is wanted now. */
export function wordsFor(answer, asked, expecting) {
  const person = state.people.get(answer.person);
  if (!person) return withoutPerson(answer);
  const who = whoIs(person, answer);
  if (answer.result === "revoked") return { ...who, ...revoked(answer, person) };
  if (answer.result === "held") return { ...who, ...held(answer, expecting) };
  return { ...who, ...letThrough(answer, asked === person.id && answer.by === "packet", expecting) };
}
