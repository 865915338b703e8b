// One person at the desk: their scan, what can be done next, and then their packet.

import { perform } from "./acts.js";
import { LONGEST_CODE } from "./codes.js";
import { button, say } from "./page.js";
import { rest, show } from "./panel.js";
import { Refusal } from "./server.js";
import { settle } from "./settle.js";
import { state } from "./state.js";
import { whoIs, wordsFor } from "./wording.js";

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
  if (person && !answer.reasons.includes("wrong-packet") && !(answer.result === "revoked" && asked === person.id)) {
    const first = answer.result === "admitted" && !answer.cameBack;
    const waits = first || (answer.result === "already-in" && asked === person.id);
    expecting = waits && answer.by !== "packet" && person.has_packet && !answer.reprint ? person.id : undefined;
  }
  const buttons = [...(person ? choicesAfter(answer, person) : []), expecting && action("skip-packet", clear)];
  show({ ...wordsFor(answer, asked, expecting), buttons });
}

function choicesAfter(answer, person) {
  if (answer.result === "admitted") {
    const backTo = answer.cameBack ? "out" : "expected";
    return [action("undo", () => change(person, { kind: "undo", scan: answer.nonce, backTo }))];
  }
  if (answer.result !== "held") return [action("more", () => showPerson(person.id))];
  const mine = answer.reasons.filter((hold) => hold !== "wrong-packet" && (hold !== "age" || state.copy.organiser));
  const tryAgain = () => inTurn(() => arrive({ person: person.id }, answer.by));
  return mine.map((hold) => button(say(`settle-${hold}`), () => settle(person, hold, tryAgain)));
}

async function change(person, act) {
  await perform({ person: person.id, ...act });
  showPerson(person.id);
}

/** Someone who was looked up by name. It changes nothing. */
export function showPerson(id) {
  const person = state.people.get(id);
  if (!person) return clear();
  expecting = undefined;
  const here = person.where === "in";
  const undo = () => confirm(say("really-undo")) ? change(person, { kind: "undo", backTo: "expected" }) : showPerson(id);
  show({
    ...whoIs(person),
    title: say(person.has_place || here ? person.where : "cancelled"),
    lines: person.has_place ? (here ? [] : person.holds.map((hold) => say(hold))) : [say("no-place")],
    buttons: [
      person.has_place && !here && action("check-in", () => arrive({ person: id }), "primary"),
      here && action("check-out", () => change(person, { kind: "check-out" })),
      person.where !== "expected" && action("undo-check-in", undo),
    ],
  });
}
