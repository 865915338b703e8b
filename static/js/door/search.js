// Finding someone by name, and who is still to come.

import { button, find, make, say, write } from "./page.js";
import { state } from "./state.js";

const MOST_SHOWN = 100;
const PLAIN = { ł: "l", ø: "o", đ: "d", ð: "d", þ: "th", æ: "ae", œ: "oe", ı: "i", ß: "ss", ς: "σ", "’": "'" };
const TONES = { in: "good", out: "warn", cancelled: "bad", held: "warn", expected: "" };
let shown = "";

const fold = (text) =>
  text.normalize("NFKD").toLowerCase().replace(/[\p{Mn}\p{Cf}]/gu, "").replace(/./gu, (each) => PLAIN[each] ?? each);

function standing(person) {
  if (person.where !== "expected") return person.where;
  return !person.has_place ? "cancelled" : person.holds.length ? "held" : "expected";
}

function row(person, onPick) {
  const about = make("small", {}, person.crew ? say("crew") : person.faction);
  const pick = button(make("span", {}, make("bdi", {}, person.name), about), () => onPick(person.id));
  pick.append(make("span", { className: `badge ${TONES[standing(person)]}` }, say(standing(person))));
  return make("li", {}, pick);
}

export function renderSearch(onPick) {
  const words = fold(find("#name").value).split(/\s+/).filter(Boolean);
  const where = find("#people input[name=where]:checked").value;
  const matches = [...state.people.values()].filter((person) => {
    const listed = where === "expected" ? person.where === where && person.has_place : !where || person.where === where;
    return listed && words.every((word) => fold(person.name).includes(word));
  });
  const first = matches.slice(0, MOST_SHOWN);
  const note = !matches.length ? "nobody-found" : matches.length > MOST_SHOWN ? "first-found" : "found";
  write("#found", say(note, { shown: MOST_SHOWN, count: matches.length }));
  // Replacing rows that have not changed would swallow a tap.
  if (shown === JSON.stringify(first)) return;
  shown = JSON.stringify(first);
  find("#matches").replaceChildren(...first.map((person) => row(person, onPick)));
}
