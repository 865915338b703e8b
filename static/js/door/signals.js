// A sound, a buzz and a flash of the whole screen for each tone, different enough to tell apart without looking.

const SIGNALS = {
  good: { notes: [880, 1320], seconds: 0.09, buzz: [80] },
  note: { notes: [660, 660], seconds: 0.1, buzz: [80, 80, 80] },
  warn: { notes: [587, 440, 587], seconds: 0.15, buzz: [200, 100, 200] },
  bad: { notes: [220, 165], seconds: 0.3, buzz: [700] },
};
let audio;

export function setUpSound(checkbox) {
  checkbox.checked = localStorage["door-sound"] !== "off";
  checkbox.onchange = () => (localStorage["door-sound"] = checkbox.checked ? "on" : "off");
  // As playback, it is heard with an iPhone's switch on silent.
  if (navigator.audioSession) navigator.audioSession.type = "playback";
  // Browsers allow sound only once someone has touched the page.
  for (const gesture of ["click", "keydown"]) addEventListener(gesture, () => (audio ??= new AudioContext()).resume());
}

/** An iPhone has no buzz, and an older one on silent has no sound either. */
function flash(tone) {
  const cover = document.querySelector("#flash");
  cover.className = tone;
  cover.animate({ opacity: [1, 1, 0] }, tone === "good" ? 500 : 1_200);
}

export function signal(tone) {
  flash(tone);
  const { notes, seconds, buzz } = SIGNALS[tone];
  navigator.vibrate?.(buzz);
  if (audio?.state !== "running" || localStorage["door-sound"] === "off") return;
  notes.forEach((frequency, index) => {
    const start = audio.currentTime + index * seconds * 1.25;
    const note = new OscillatorNode(audio, { type: tone === "bad" ? "sawtooth" : "triangle", frequency });
    note.connect(new GainNode(audio, { gain: 0.4 })).connect(audio.destination);
    note.start(start);
    note.stop(start + seconds);
  });
}
