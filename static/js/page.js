// What every page does with scripts. Each page also works without them.

export const csrfToken = () => document.querySelector("meta[name=csrf-token]").content;

export function showOffline() {
  const message = document.createElement("p");
  message.className = "message error offline";
  message.textContent = document.body.dataset.offlineMessage;
  document.querySelector("#messages").replaceChildren(message);
}

document.addEventListener("htmx:configRequest", (event) => {
  event.detail.headers["X-CSRFToken"] = csrfToken();
});
document.addEventListener("htmx:sendError", showOffline);
document.addEventListener("htmx:timeout", showOffline);
document.addEventListener("htmx:beforeOnLoad", () => document.querySelector(".message.offline")?.remove());
document.addEventListener("htmx:afterSwap", (event) => {
  if (event.target.id === "messages") event.target.scrollIntoView({ block: "nearest" });
});

document.addEventListener(
  "submit",
  (event) => {
    const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
    if (question && !window.confirm(question)) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

// Signing out takes the door's list of people off this phone. Its queue is another database, and stays.
if (!("signedIn" in document.body.dataset)) {
  indexedDB.deleteDatabase("door-copy");
  localStorage.removeItem("door-leaving");
}
