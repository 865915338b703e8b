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
  answer.reprint = Boolean(person.reprint);
  if (person.where === "in") return { ...answer, result: "already-in" };
  if (person.holds.length) return { ...answer, result: "held", reasons: person.holds };
  return { ...answer, result: "admitted", cameBack: person.where === "out" };
}

const SETTLES = { signature: "agreement", payment: "payment" };

/** How a person will stand once the server has this queued act. */
export function after(person, act) {
  if (act.kind === "scan") return { ...person, where: "in" };
  if (act.kind === "check-out") return { ...person, where: "out" };
  if (act.kind === "undo") return { ...person, where: act.backTo };
  return { ...person, holds: person.holds.filter((hold) => hold !== (SETTLES[act.kind] ?? act.hold)) };
}
