// The forms that settle a hold.

import { perform } from "./acts.js";
import { find, say, write } from "./page.js";
import { Refusal } from "./server.js";
import { state } from "./state.js";

const dialog = find("#settle");
export const isSettling = () => dialog.open;

// A queued act cannot be put right later, so what the server would refuse is refused here.
function amountIn(form) {
  const { digits, most } = state.copy.money;
  const amount = form.amount.value.replace(/\s/g, "");
  const [, whole, part = ""] = /^(\d{1,12})(?:[.,](\d+))?$/.exec(amount) ?? [];
  const value = Number(whole + part.padEnd(digits, "0"));
  if (part.length > digits || !(value > 0 && value <= most)) {
    throw new Refusal(say("bad-amount", { example: (125).toFixed(digits) }));
  }
  return amount;
}

function reasonIn(form) {
  const reason = form.reason.value.replace(/[\p{Cc}\p{Cs}]/gu, " ").trim();
  if (!reason) throw new Refusal(say("needs-reason"));
  return reason;
}

const ACTS = {
  signature: () => ({ version: state.copy.agreement }),
  payment: (form) => ({ amount: amountIn(form) }),
  deferral: (form, hold) => ({ hold, reason: reasonIn(form) }),
  "birth-date": (form) => ({ born: form.born.value }),
};

export function settle(person, hold, whenSettled) {
  write("#settle-title", say(hold));
  write("#settle-name", person.name);
  write("#settle-currency", state.copy.money.currency);
  write("#settle-error", "");
  for (const form of dialog.querySelectorAll("form[data-kind]")) {
    const { kind, holds } = form.dataset;
    form.reset();
    form.hidden = !holds.includes(hold);
    form.onsubmit = async (event) => {
      event.preventDefault();
      // A second press would be a second payment.
      dialog.inert = true;
      try {
        await perform({ kind, person: person.id, ...ACTS[kind](form, hold) });
        dialog.close();
        whenSettled();
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        write("#settle-error", error.message);
      } finally {
        dialog.inert = false;
      }
    };
  }
  dialog.showModal();
}
