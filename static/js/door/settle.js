// The forms that settle a hold.

import { goesToServer, perform } from "./acts.js";
import { button, find, make, say, write } from "./page.js";
import { Doubt, Refusal } from "./server.js";
import { state, takenFrom } from "./state.js";
import { priced, takenLines } from "./wording.js";

const TIME_TO_READ = 700;
const dialog = find("#settle");
const question = find("#settle-question");
let busy = false;

// Safari has dialogs only from 15.4.
export const isSettling = () => dialog.hasAttribute("open");
const openDialog = () => (dialog.showModal ? dialog.showModal() : dialog.setAttribute("open", ""));
export const stopSettling = () => (dialog.close ? dialog.close() : dialog.removeAttribute("open"));
find("#settle-cancel").onclick = stopSettling;

function inSmallestUnit(amount) {
  const { digits } = state.copy.money;
  const [, whole, part = ""] = /^(\d{1,12})(?:[.,](\d+))?$/.exec(amount) ?? [];
  return part.length > digits ? NaN : Number(whole + part.padEnd(digits, "0"));
}

function reasonIn(form) {
  const reason = form.reason.value.replace(/[\p{Cc}\p{Cs}]/gu, " ").trim();
  if (!reason) throw new Refusal(say("needs-reason"));
  return reason;
}

/** Puts a question in the forms' place. Each answer is its words and what it does, and going back is always one. */
function ask(lines, answers) {
  const back = () => dialog.classList.remove("asking");
  const buttons = answers.map(([key, work]) => button(say(key), () => (back(), attempt(work))));
  // The second half of a double tap must not answer it.
  for (const each of buttons) each.disabled = true;
  setTimeout(() => buttons.forEach((each) => (each.disabled = false)), TIME_TO_READ);
  question.replaceChildren(...lines.map((line) => make("p", {}, line)), ...buttons, button(say("change-amount"), back));
  dialog.classList.add("asking");
  question.focus();
}

/** With no server, the public prices often show whether an amount is all or part. Otherwise the volunteer is asked. */
function payOffline(person, amount, record) {
  const { cheapest, dearest } = state.copy.money;
  const earlier = takenFrom(person.id).map((each) => inSmallestUnit(each.amount));
  const inAll = earlier.reduce((sum, each) => sum + each, inSmallestUnit(amount));
  const paidBefore = state.copy.people.find((each) => each.id === person.id)?.part_paid;
  const shown = { amount: priced(amount) };
  const doubts = [
    inAll > dearest && say("above-any-price", shown),
    earlier.includes(inSmallestUnit(amount)) && say("same-again", shown),
  ].filter(Boolean);
  const [all, part] = [() => record({ amount }), () => record({ amount, part: true })];
  const known = inAll === dearest ? all : !paidBefore && inAll < cheapest && part;
  if (known) return doubts.length ? ask(doubts, [["record-anyway", known]]) : known();
  return ask([...doubts, say("is-it-all", shown)], [["all-paid", all], ["part-paid", part]]);
}

async function pay(person, typed, record) {
  const { digits, most } = state.copy.money;
  const amount = typed.replace(/\s/g, "");
  const value = inSmallestUnit(amount);
  // A queued act is not judged until later, so what the server would refuse is refused here.
  if (!(value > 0 && value <= most)) throw new Refusal(say("bad-amount", { example: (125).toFixed(digits) }));
  if (!goesToServer()) return payOffline(person, amount, record);
  try {
    await record({ amount, part: true });
  } catch (error) {
    if (!(error instanceof Doubt)) throw error;
    ask([error.message], [["record-anyway", () => record({ amount, part: true, sure: true })]]);
  }
}

const SETTLERS = {
  signature: (form, record) => record({ version: state.copy.agreement }),
  payment: (form, record, person) => pay(person, form.amount.value, record),
  deferral: (form, record, person, hold) => record({ hold, reason: reasonIn(form) }),
  "birth-date": (form, record) => record({ born: form.born.value }),
};

async function attempt(work) {
  // A second press would be a second payment.
  if (busy) return;
  busy = true;
  write("#settle-error", "");
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    write("#settle-error", error.message);
  } finally {
    busy = false;
  }
}

export function settle(person, hold, whenSettled) {
  write("#settle-title", say(hold));
  write("#settle-name", person.name);
  write("#settle-taken", hold === "payment" ? takenLines(person).join(" ") : "");
  write("#settle-currency", state.copy.money.currency);
  write("#settle-error", "");
  dialog.classList.remove("asking");
  for (const form of dialog.querySelectorAll("form[data-kind]")) {
    const { kind, holds } = form.dataset;
    const record = async (details) => {
      await perform({ kind, person: person.id, ...details });
      stopSettling();
      whenSettled();
    };
    form.reset();
    form.hidden = !holds.includes(hold) || (kind === "deferral" && !person.holds.includes(hold));
    form.onsubmit = (event) => {
      event.preventDefault();
      attempt(() => SETTLERS[kind](form, record, person, hold));
    };
  }
  openDialog();
}
