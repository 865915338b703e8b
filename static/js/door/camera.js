// Scanning continuously from the camera.

import { find, say, write } from "./page.js";
import { readPicture } from "./reader.js";

const BETWEEN_FRAMES = 120;
const FRAME_SIDE = 1280;
// A code counts as shown again only after it has been out of sight for this long.
const OUT_OF_SIGHT = 2_500;
const WANTED = "door-camera";
const FAILURES = { NotAllowedError: "camera-refused", NotFoundError: "camera-missing" };

const video = find("#camera video");
const lastSeen = new Map();
let track = null;

async function start() {
  if (!navigator.mediaDevices) return write("#camera-note", say("camera-needs-https"));
  try {
    const wanted = { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 720 } };
    const stream = await navigator.mediaDevices.getUserMedia({ video: wanted });
    track?.stop();
    [track] = stream.getVideoTracks();
    track.onended = stop;
    video.srcObject = stream;
  } catch (error) {
    return write("#camera-note", say(FAILURES[error.name] ?? "camera-busy"));
  }
  localStorage[WANTED] = "on";
  write("#camera-note", "");
  find("#camera").classList.add("running");
  find("#torch").hidden = !track.getCapabilities?.().torch;
  find("#torch").ariaPressed = "false";
  navigator.wakeLock?.request().catch(() => {});
}

function stop() {
  track?.stop();
  track = video.srcObject = null;
  find("#camera").classList.remove("running");
}

async function look(onCode, isPaused) {
  if (isPaused() || !track || !video.videoWidth) {
    // Whatever was in sight before a pause has not been shown anew after it.
    for (const text of lastSeen.keys()) lastSeen.set(text, performance.now());
    return;
  }
  const code = await readPicture(video, video.videoWidth, video.videoHeight, FRAME_SIDE);
  if (code?.isValid) {
    if (!lastSeen.has(code.text)) await onCode(code.text);
    lastSeen.set(code.text, performance.now());
  }
  for (const [text, time] of lastSeen) if (performance.now() - time > OUT_OF_SIGHT) lastSeen.delete(text);
}

export async function runCamera(onCode, isPaused) {
  const resume = () => (document.hidden ? stop() : localStorage[WANTED] && start());
  find("#camera-on").onclick = start;
  find("#camera-off").onclick = () => {
    localStorage.removeItem(WANTED);
    stop();
  };
  find("#torch").onclick = ({ target }) => {
    target.ariaPressed = String(target.ariaPressed !== "true");
    track.applyConstraints({ advanced: [{ torch: target.ariaPressed === "true" }] }).catch(() => {});
  };
  document.addEventListener("visibilitychange", resume);
  resume();
  for (;;) {
    await look(onCode, isPaused).catch((error) => {
      console.warn(error);
      stop();
      write("#camera-note", say("reader-broken"));
    });
    await new Promise((resolve) => setTimeout(resolve, BETWEEN_FRAMES));
  }
}
