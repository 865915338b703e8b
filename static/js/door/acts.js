// Doing something at the door: on the server if it answers quickly, and otherwise here, for the queue.

import { randomName } from "./codes.js";
import { judge } from "./judge.js";
import { say } from "./page.js";
import { NoAnswer, Refusal, send } from "./server.js";
import { reloadQueue, state } from "./state.js";
import { enqueue } from "./storage.js";
import { isLeaving, learn, sync } from "./sync.js";

// Longer than this, and the line at the door notices.
const PATIENCE = 2_500;

/** An act never overtakes the queue: a check-in may depend on a signature that waits there. */
export const goesToServer = () => state.link === "online" && !state.queue.length;

/** Gives the answer, with the act's nonce, or throws a Refusal. */
export async function perform(details) {
  const act = { ...details, nonce: randomName(), at: Date.now() };
  if (!state.copy) await sync();
  if (!state.copy || isLeaving()) throw new Refusal(say("no-copy"));
  // Just after a reload, it is not yet known whether the server can be asked.
  if (state.link === "connecting") await Promise.race([sync(), new Promise((stop) => setTimeout(stop, PATIENCE))]);
  if (goesToServer()) {
    try {
      const reply = await send([act], PATIENCE);
      await learn(reply);
      return { ...reply.answers[0], nonce: act.nonce };
    } catch (error) {
      if (!(error instanceof NoAnswer)) throw error;
    }
  }
  return { ...(await performOffline(act)), nonce: act.nonce, offline: true };
}

async function performOffline(act) {
  // The attempt may have shown that this account has lost the door.
  if (!state.copy) throw new Refusal(say("no-copy"));
  if (act.kind === "birth-date") throw new Refusal(say("age-needs-signal"));
  if (act.kind !== "scan") return queue(act);
  if (act.text !== undefined && !isSecureContext) throw new Refusal(say("codes-need-https"));
  const answer = await judge(state.copy, state.people, act);
  // Every scan is sent: someone who is "already in" here may have left by another gate.
  const { result: said, person, code, cause } = answer;
  await queue({ kind: "scan", nonce: act.nonce, at: act.at, expecting: act.expecting, said, person, code, cause });
  return answer;
}

async function queue(act) {
  try {
    await enqueue({ ...act, offline: true });
  } catch {
    throw new Refusal(say("cannot-store"));
  }
  await reloadQueue();
  if (state.link === "online") sync();
  return {};
}
