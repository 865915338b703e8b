// The large answer, made to be read at arm's length.

import { find, make } from "./page.js";
import { signal } from "./signals.js";

const SYMBOLS = { good: "✓", note: "↺", warn: "!", bad: "✕" };
const panel = find("#answer");
const resting = [...panel.childNodes];

export function rest() {
  panel.className = "";
  panel.replaceChildren(...resting);
}

/** Without a tone it is a quiet card, for someone who was looked up. */
export function show({ tone, symbol = SYMBOLS[tone], title, name, about, lines = [], buttons = [] }) {
  panel.className = tone ?? "";
  panel.replaceChildren(
    make("h2", {}, symbol && make("span", { className: "symbol", ariaHidden: "true" }, symbol), make("span", {}, title)),
    ...[
      name && make("p", { className: "who" }, make("bdi", {}, name)),
      about && make("p", {}, about),
      ...lines.filter(Boolean).map((line) => make("p", { className: "line" }, line)),
      make("div", { className: "actions" }, ...buttons),
    ].filter(Boolean),
  );
  panel.scrollIntoView({ block: "nearest" });
  if (tone) signal(tone);
}
