// What every page does with scripts. Each page also works without them.

const messages = document.querySelector("#messages");
// What was last pressed or typed in, which is where the eye is. Safari gives a pressed button no focus.
let lastUsed;
for (const name of ["click", "input"]) {
  document.addEventListener(name, (event) => (lastUsed = event.target), { capture: true });
}

// Puts the message by that control, and says whether there was room for it there.
function placeBy(control, message) {
  if (!control?.isConnected || !control.closest("main") || control.closest("dialog, .tally, .verdict")) return false;
  const place = control.closest(".table-wrap, .page-head, .toolbar, .field-grid") ?? control.closest(".actions, .field, form");
  if (!place?.offsetParent) return false;
  message.classList.add("nearby");
  (place.closest(".actions") ?? place).after(message);
  message.scrollIntoView({ block: "nearest" });
  return true;
}

function clearPassing() {
  document.querySelectorAll(".message.passing").forEach((message) => message.remove());
}

// It stays until the next answer. Where no control caused it, the stylesheet holds it at the top of the screen.
function showPassing(message, source) {
  clearPassing();
  message.classList.add("passing");
  if (!(source.contains(lastUsed) && placeBy(lastUsed, message))) messages.replaceChildren(message);
}

function showOffline(source) {
  const message = document.createElement("p");
  Object.assign(message, { className: "message error", role: "alert", textContent: document.body.dataset.offlineMessage });
  showPassing(message, source);
}

document.addEventListener("htmx:configRequest", (event) => {
  event.detail.headers["X-CSRFToken"] = document.querySelector("meta[name=csrf-token]").content;
});
for (const name of ["htmx:sendError", "htmx:timeout", "unanswered"]) {
  document.addEventListener(name, (event) => showOffline(event.target));
}
for (const name of ["htmx:beforeOnLoad", "answered"]) document.addEventListener(name, clearPassing);
document.addEventListener("htmx:afterSettle", (event) => {
  if (event.target === messages && messages.firstElementChild) showPassing(messages.firstElementChild, event.detail.requestConfig.elt);
});

// True while a form is sent again, once its server has answered.
let isReachable = false;

document.addEventListener(
  "submit",
  (event) => {
    const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
    if (question && !isReachable && !window.confirm(question)) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

// Rows of a list can share an address, and differ only in their hidden fields.
function identify(form) {
  const hidden = [...form.querySelectorAll("[type=hidden]:not([name=csrf_token], [name^=_])")];
  return JSON.stringify([location.pathname, form.getAttribute("action"), hidden.map((each) => each.value)]);
}

// Last of all, for a form that the browser itself is about to send.
window.addEventListener("submit", async (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  sessionStorage.setItem("sent-form", identify(form));
  if (navigator.onLine || isReachable) return;
  // The browser's own error page would lose the typing. But a server on this very computer needs no network, so ask.
  event.preventDefault();
  isReachable = await fetch(import.meta.url, { method: "HEAD", cache: "no-store" }).then(() => true, () => false);
  if (isReachable) form.requestSubmit(event.submitter);
  else showOffline(form);
  isReachable = false;
});

// A refused button leads back to its page: return to that button. Any other error is brought into view.
function showErrorsOfThisPage() {
  const sent = sessionStorage.getItem("sent-form");
  sessionStorage.removeItem("sent-form");
  if (!sent) return;
  const refusal = messages.querySelector(".error");
  const form = refusal && [...document.forms].find((each) => identify(each) === sent);
  if (placeBy(form, refusal)) return refusal.scrollIntoView({ block: "center" });
  const error = document.querySelector("main :is(.message.error[role=alert]:not([hidden]), .field-error)");
  for (let fold = error?.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  error?.scrollIntoView({ block: "center" });
}
window.addEventListener("load", showErrorsOfThisPage);

// Signing out takes the door's list of people off this phone. Its queue is another database, and stays.
if (!("signedIn" in document.body.dataset)) {
  indexedDB.deleteDatabase("door-copy");
  localStorage.removeItem("door-leaving");
}
