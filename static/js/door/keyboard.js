// A hardware scanner types its code and presses Enter or Tab, wherever the focus happens to be.

import { tokenIn } from "./codes.js";

const LONGEST_GAP = 500;
const SHORTEST = 6;

export function listenForScanner(onCode) {
  let typed = "";
  let lastKey = 0;
  addEventListener("keydown", (event) => {
    if (event.timeStamp - lastKey > LONGEST_GAP) typed = "";
    lastKey = event.timeStamp;
    const field = event.target.matches("input[type=text], input[type=search], input[type=date]") && event.target;
    if (event.key === "Enter" || event.key === "Tab") {
      const text = typed;
      typed = "";
      // In a field, only a whole QR code is surely not a person typing.
      if (field ? !tokenIn(text) : text.length < SHORTEST) return;
      event.preventDefault();
      if (field) field.value = field.value.replace(text, "");
      onCode(text);
    } else if (event.key?.length === 1) {
      typed += event.key;
      // Firefox would start to search the page at the first slash.
      if (!field && event.key === "/") event.preventDefault();
    }
  });
}
