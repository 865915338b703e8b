// The bar at the top: the count, the connection, the queue and the copy's age.

import { isOnSite } from "./judge.js";
import { find, say, write } from "./page.js";
import { state } from "./state.js";
import { isLeaving } from "./sync.js";

const ages = new Intl.RelativeTimeFormat(document.documentElement.lang, { style: "short" });

function age(takenAt) {
  const minutes = Math.floor((Date.now() - takenAt) / 60_000);
  if (minutes < 0) return say("age-unknown");
  if (minutes < 1) return say("just-now");
  return minutes < 120 ? ages.format(-minutes, "minute") : ages.format(-Math.floor(minutes / 60), "hour");
}

export function renderStatus() {
  const people = [...state.people.values()];
  const here = people.filter(isOnSite).length;
  const all = people.filter((person) => person.has_place || person.where !== "expected").length;
  write("#count", state.copy ? say("count", { here, all }) : "");
  write("#link", say(state.link));
  find("#link").className = `badge ${state.link === "online" ? "good" : "warn"}`;
  write("#waiting", state.queue.length ? say("waiting", { count: state.queue.length }) : "");
  write("#copy-age", state.copy ? say("copy-age", { age: age(state.copy.takenAt) }) : say("copy-missing"));
  find("#signed-out").hidden = state.link !== "signed-out";
  find("#second-factor").hidden = state.link !== "second-factor";
  find("#shut-out").hidden = state.link !== "shut-out";
  find("#leaving").hidden = !isLeaving() || state.link !== "offline";
  find("#troubles").hidden = !(state.troubles && state.copy?.organiser);
}
