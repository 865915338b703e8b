// Judging without the server. One table of cases, in tests/checkin/cases.py, keeps this in step with scans.py.

import { lookUp } from "./codes.js";

/** The answer to a scan of `text`, or to a `person` found by name, in the server's form. */
export async function judge(copy, people, { text, person: named, expecting }) {
  const { code, cause } = text === undefined ? {} : await lookUp(copy, text);
  const person = people.get(code?.person ?? named);
  if (!person) return { result: "unknown", cause: cause ?? "unlisted", reasons: [] };
  const answer = { person: person.id, code: code?.id, by: code?.kind, reasons: [], reprint: false };
  if (code?.kind === "packet" && expecting && expecting !== person.id) {
    return { ...answer, result: "held", reasons: ["wrong-packet"] };
  }
  if (code?.revoked || !person.has_place) return { ...answer, result: "revoked", successor: code?.successor };
  answer.oldCopy = Boolean(code?.outdated);
  answer.reprint = Boolean(person.reprint) || answer.oldCopy;
  if (person.where === "in") return { ...answer, result: "already-in" };
  if (person.holds.length) return { ...answer, result: "held", reasons: person.holds };
  return { ...answer, result: "admitted", cameBack: person.where === "out" };
}

export const isOnSite = (person) => person.where === "in" || person.where === "as-staff";

const without = (holds = [], settled) => holds.filter((hold) => hold !== settled);
const settled = (person, hold) => ({ ...person, holds: without(person.holds, hold), deferred: without(person.deferred, hold) });

/** How a person will stand once the server has this queued act. */
export function after(person, act) {
  switch (act.kind) {
    case "scan":
      return ["admitted", "already-in", undefined].includes(act.said) ? { ...person, where: "in" } : person;
    case "check-out":
      return { ...person, where: person.where === "as-staff" ? "expected" : "out" };
    case "undo":
      if (!act.payment) return { ...person, where: act.backTo };
      return { ...person, holds: [...without(person.holds, "payment"), "payment"], part_paid: false };
    case "signature":
      return settled(person, "agreement");
    case "payment":
      return act.part ? { ...person, part_paid: true } : settled(person, "payment");
    default:
      return { ...settled(person, act.hold), deferred: [...without(person.deferred, act.hold), act.hold] };
  }
}
