// One person at the desk: their scan, what can be done next, and then their packet.

import { perform } from "./acts.js";
import { LONGEST_CODE } from "./codes.js";
import { isOnSite } from "./judge.js";
import { button, say } from "./page.js";
import { rest, show } from "./panel.js";
import { Refusal } from "./server.js";
import { settle } from "./settle.js";
import { state, takenFrom } from "./state.js";
import { openLines, priced, whoIs, wordsFor } from "./wording.js";

// Whose packet is wanted. Until it comes, no other packet lets anyone in.
let expecting;
let turn = Promise.resolve();

export const showProblem = (text) => show({ tone: "bad", symbol: "?", title: say("not-done"), lines: [text] });

/** One thing at a time, so that each scan is judged knowing the one before. */
function inTurn(work) {
  turn = turn.then(work).catch((error) => {
    showProblem(error instanceof Refusal ? error.message : say("broke"));
    if (!(error instanceof Refusal)) reportError(error);
  });
  return turn;
}

/** Buttons go with the panel that held them, so a double tap does the thing once. */
function action(key, work, className) {
  return button(say(key), ({ target }) => {
    target.disabled = true;
    inTurn(work);
  }, className);
}

export function clear() {
  expecting = undefined;
  rest();
}

export const scan = (text) => inTurn(() => arrive({ text: text.slice(0, LONGEST_CODE).replace(/\p{Cs}/gu, "") }));

async function arrive(shown, by) {
  const asked = expecting;
  const answer = await perform({ kind: "scan", expecting: asked, ...shown });
  answer.by ??= by;
  const person = state.people.get(answer.person);
  if (answer.person && !person) throw new Refusal(say("no-copy"));
  if (person) expecting = packetWanted(answer, person, asked);
  const buttons = [...(person ? choicesAfter(answer, person) : []), expecting && action("skip-packet", clear)];
  show({ ...wordsFor(answer, asked, expecting), buttons });
}

/** After a ticket or a name it is their packet, until one comes that is theirs and up to date. */
function packetWanted(answer, person, asked) {
  if (answer.reasons.includes("wrong-packet")) return asked;
  if (answer.result === "revoked") return answer.by === "packet" ? asked : undefined;
  if (answer.by === "packet") return answer.oldCopy || (answer.reprint && asked) ? person.id : undefined;
  // Someone who comes back has their packet already.
  return person.has_packet && (!answer.cameBack || answer.reprint) ? person.id : undefined;
}

function choicesAfter(answer, person) {
  if (answer.reasons.includes("wrong-packet")) return [];
  if (answer.result === "held") {
    const tryAgain = () => inTurn(() => arrive({ person: person.id }, answer.by));
    return [...settling(person, answer.reasons, tryAgain), ...undoingPayments(person)];
  }
  const more = action("more", () => showPerson(person.id));
  if (answer.result !== "admitted") return [more];
  const backTo = answer.cameBack ? "out" : "expected";
  const undo = action("undo", () => change(person, { kind: "undo", scan: answer.nonce, backTo }));
  return [undo, ...undoingPayments(person), person.deferred?.length && more];
}

function settling(person, holds, whenSettled) {
  const mine = holds.filter((hold) => hold !== "age" || state.copy.organiser);
  return mine.map((hold) => button(say(`settle-${hold}`), () => settle(person, hold, whenSettled)));
}

function undoingPayments(person) {
  return takenFrom(person.id).map(({ nonce, amount }) => {
    const words = { amount: priced(amount) };
    const undo = () => change(person, { kind: "undo", scan: nonce, payment: true });
    return button(say("undo-payment", words), () => confirm(say("really-undo-payment", words)) && inTurn(undo));
  });
}

async function change(person, act) {
  await perform({ person: person.id, ...act });
  const stays = act.backTo && state.people.get(person.id)?.where === "in";
  showPerson(person.id, stays && say("seen-elsewhere"));
}

/** Someone who was looked up by name. It changes nothing. */
export function showPerson(id, note) {
  const person = state.people.get(id);
  if (!person) return clear();
  expecting = undefined;
  const here = isOnSite(person);
  const open = person.has_place ? [...person.holds, ...(person.deferred ?? [])] : [];
  const undo = () => confirm(say("really-undo")) ? change(person, { kind: "undo", backTo: "expected" }) : showPerson(id);
  show({
    ...whoIs(person),
    title: say(person.has_place || here ? person.where : "cancelled"),
    lines: [note, ...(person.has_place ? openLines(person, open) : [say("no-place")])],
    buttons: [
      person.has_place && person.where !== "in" && action("check-in", () => arrive({ person: id }), "primary"),
      here && action("check-out", () => change(person, { kind: "check-out" })),
      ...settling(person, open, () => showPerson(id)),
      ...undoingPayments(person),
      ["in", "out"].includes(person.where) && action("undo-check-in", undo),
    ],
  });
}
