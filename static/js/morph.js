// Brings part of a page in line with a newer copy of it, in place. Replacing it would close a phone's keyboard.

const TYPED = "textarea, input:is([type=text], [type=search], [type=number], [type=file])";

const alike = (one, other) => one.nodeName === other.nodeName && one.id === other.id && one.type === other.type;

// With `keepTyping`, text fields keep what they hold, and what was unfolded stays so.
export function morph(old, fresh, keepTyping) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  const { value, checked } = fresh;
  const typed = keepTyping && old.matches(TYPED);
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if ((typed && name === "value") || (keepTyping && name === "open")) continue;
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    else if (old.getAttribute(name) !== fresh.getAttribute(name)) old.setAttribute(name, fresh.getAttribute(name));
  }
  if (typed || old.matches("noscript")) return;
  morphChildren(old, fresh, keepTyping);
  if (old.matches("input, select, textarea") && old.value !== value) old.value = value;
  if (old.matches("input")) old.checked = checked;
}

export function morphChildren(old, fresh, keepTyping) {
  const present = [...old.childNodes];
  const wanted = [...fresh.childNodes];
  wanted.forEach((node, place) => {
    if (!present[place]) old.append(node);
    else if (alike(present[place], node)) morph(present[place], node, keepTyping);
    else present[place].replaceWith(node);
  });
  present.slice(wanted.length).forEach((node) => node.remove());
}
