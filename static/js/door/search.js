// Finding someone by name, and who is still to come.

import { isOnSite } from "./judge.js";
import { button, find, make, say, write } from "./page.js";
import { state } from "./state.js";

const MOST_SHOWN = 100;
const PLAIN = { ł: "l", ø: "o", đ: "d", ð: "d", þ: "th", æ: "ae", œ: "oe", ı: "i", ß: "ss", ς: "σ" };
const TONES = { in: "good", "as-staff": "good", out: "warn", cancelled: "bad", held: "warn", expected: "" };
let shown = "";

const fold = (text) =>
  text.normalize("NFKD").toLowerCase().replace(/[\p{Mn}\p{Cf}]/gu, "").replace(/./gu, (each) => PLAIN[each] ?? each);

// Apostrophes join a word, as in O'Neill. Other marks part words, as in "Cruz, Juan".
const wordsOf = (text) => fold(text.replace(/['’‘ʼ´`]/gu, "")).split(/[^\p{L}\p{N}\p{M}]+/u).filter(Boolean);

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
  const words = wordsOf(find("#name").value);
  const where = find("#people input[name=where]:checked").value;
  const matches = [...state.people.values()].filter((person) => {
    const now = isOnSite(person) ? "in" : person.where;
    const listed = !where || (now === where && (person.has_place || where !== "expected"));
    const name = words.length ? wordsOf(person.name).join("") : "";
    return listed && words.every((word) => name.includes(word));
  });
  const first = matches.slice(0, MOST_SHOWN);
  const note = !matches.length ? "nobody-found" : matches.length > MOST_SHOWN ? "first-found" : "found";
  write("#found", say(note, { shown: MOST_SHOWN, count: matches.length }));
  // Replacing rows that have not changed would swallow a tap.
  if (shown === JSON.stringify(first)) return;
  shown = JSON.stringify(first);
  find("#matches").replaceChildren(...first.map((person) => row(person, onPick)));
}
