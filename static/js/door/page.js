// Finding, making and wording things on the page. People's text only ever becomes a text node.

export const find = (selector) => document.querySelector(selector);

const WORDS = JSON.parse(find("[data-words]").dataset.words);

/** A translated string from templates/door/_words.html, with its {places} filled. */
export const say = (key, values = {}) => WORDS[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

export const button = (label, onclick, className = "") => make("button", { type: "button", className, onclick }, label);

/** Keeps a name that runs right to left from turning its sentence around. */
export const isolated = (name) => `\u2068${name}\u2069`;

/** Leaves unchanged text alone, so that a screen reader does not say it again. */
export function write(selector, text) {
  const element = find(selector);
  if (element.textContent !== text) element.textContent = text;
}
