// Reading a scanned or typed text as codes.py and scanner_keyboards.py in larp/registration do. None is opened or run.

const PATH = "/c/1/";
const TOKEN = /\/c\/1\/([0-9a-f]{32})\/?(?:[?#][^\n]*)?$/i;
const SHORT_ALPHABET = "34679ACDEFHJKMNPRTWXY";
const SHORT_LENGTH = 10;
const MOST_SLIPS = 3;
const HASH_DIGITS = 24;
const LONGEST_TYPED = 500;
export const LONGEST_CODE = 8000;

const [US, ...LAYOUTS] = JSON.parse(document.body.dataset.layouts);
const TO_US = LAYOUTS.map((keys) => {
  const pairs = [...keys].map((typed, index) => [typed, US[index]]).filter(([typed]) => typed !== " ");
  return new Map([...pairs.map(([typed, meant]) => [typed.toUpperCase(), meant]), ...pairs]);
});

/** The text, then what was meant by it on each keyboard layout. */
function readings(text) {
  if (text.length > LONGEST_TYPED) return [text];
  const typed = [...text.replaceAll("\u0644\u0627", "\ufefb")];
  return [text, ...TO_US.map((table) => typed.map((each) => table.get(each) ?? each).join(""))];
}

const bare = (text) => text.replace(/[^\p{L}\p{N}]/gu, "").toUpperCase();
const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

export const tokenIn = (text) => readings(text.trim()).map((each) => TOKEN.exec(each)).find(Boolean)?.[1].toLowerCase();
export const randomName = () => hex(crypto.getRandomValues(new Uint8Array(16)));

/** The copy's entry for this text, or why there is none. */
export async function lookUp(copy, text) {
  const token = tokenIn(text);
  for (const secret of token ? [token] : new Set(readings(text).map(bare))) {
    const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(copy.salt + secret));
    const code = copy.codes[hex(new Uint8Array(digest)).slice(0, HASH_DIGITS)];
    if (code) return { code };
  }
  if (token) return { cause: "unlisted" };
  const typed = [...bare(text)];
  const slips = Math.abs(typed.length - SHORT_LENGTH) + typed.filter((each) => !SHORT_ALPHABET.includes(each)).length;
  return { cause: text.toLowerCase().includes(PATH) || slips <= MOST_SLIPS ? "damaged" : "foreign" };
}
