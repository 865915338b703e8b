// Reading a scanned or typed text as larp/registration/codes.py does. Nothing in it is ever opened or run.

const PATH = "/c/1/";
const TOKEN = /\/c\/1\/([0-9a-f]{32})\/?(?:[?#][^\n]*)?$/i;
const SHORT_ALPHABET = "34679ACDEFHJKMNPRTWXY";
const SHORT_LENGTH = 10;
const MOST_SLIPS = 3;
const HASH_DIGITS = 24;
export const LONGEST_CODE = 8000;

const bare = (text) => [...text.replace(/[^\p{L}\p{N}]/gu, "").toUpperCase()];
const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

export const tokenIn = (text) => TOKEN.exec(text.trim())?.[1].toLowerCase();
export const randomName = () => hex(crypto.getRandomValues(new Uint8Array(16)));

/** The copy's entry for this text, or why there is none. */
export async function lookUp(copy, text) {
  const token = tokenIn(text);
  const typed = bare(text);
  const secret = new TextEncoder().encode(copy.salt + (token ?? typed.join("")));
  const code = copy.codes[hex(new Uint8Array(await crypto.subtle.digest("SHA-256", secret))).slice(0, HASH_DIGITS)];
  if (code) return { code };
  if (token) return { cause: "unlisted" };
  const slips = Math.abs(typed.length - SHORT_LENGTH) + typed.filter((each) => !SHORT_ALPHABET.includes(each)).length;
  return { cause: text.toLowerCase().includes(PATH) || slips <= MOST_SLIPS ? "damaged" : "foreign" };
}
