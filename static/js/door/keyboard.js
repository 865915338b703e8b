// A hardware scanner types its code and presses Enter or Tab, wherever the focus happens to be.

import { tokenIn } from "./codes.js";

const LONGEST_GAP = 500;
const SHORTEST = 6;

/** What this key gives on a US keyboard, if a QR code's path can hold it. It is right on any layout at all. */
const onUsKeyboard = (key) => (key === "Slash" ? "/" : (/^(?:Key|Digit)(.)$/.exec(key)?.[1] ?? ""));

export function listenForScanner(onCode) {
  let [typed, pressed, lastKey] = ["", "", 0];
  addEventListener("keydown", (event) => {
    if (event.timeStamp - lastKey > LONGEST_GAP) typed = pressed = "";
    lastKey = event.timeStamp;
    const field = event.target.matches("input[type=text], input[type=search], input[type=date]") && event.target;
    if (event.key === "Enter" || event.key === "Tab") {
      const [seen, text] = [typed, !tokenIn(typed) && tokenIn(pressed) ? pressed : typed];
      typed = pressed = "";
      // In a field, only a whole QR code is surely not a person typing.
      if (field ? !tokenIn(text) : text.length < SHORTEST) return;
      event.preventDefault();
      if (field) field.value = field.value.includes(seen) ? field.value.replace(seen, "") : "";
      onCode(text);
    } else {
      pressed += onUsKeyboard(event.code);
      if (event.key?.length === 1) typed += event.key;
      // Firefox would start to search the page at the first slash or apostrophe.
      if (!field && ["/", "'"].includes(event.key)) event.preventDefault();
    }
  });
}
