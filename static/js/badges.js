// Opening a character from their badge, with the door's camera.

import { runCamera } from "./door/camera.js";
import { find, write } from "./door/page.js";

const LONGEST_CODE = 300;
const camera = find("#camera");
let leaving = false;

async function open(code) {
  const address = new URL(camera.dataset.scan, location);
  address.searchParams.set("code", code.slice(0, LONGEST_CODE));
  const answer = await fetch(address, { headers: { Accept: "application/json" } })
    .then((response) => response.json())
    .catch(() => ({ detail: document.body.dataset.offlineMessage }));
  if (!answer.address) return write("#camera-note", answer.detail);
  leaving = true;
  location.assign(answer.address);
}

camera.hidden = false;
addEventListener("pageshow", () => (leaving = false));
runCamera(open, () => leaving);
