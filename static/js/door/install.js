// Keeping the page itself on the phone, and saying plainly when that is not possible.

import { find, say, write } from "./page.js";

async function keepPage() {
  if (!isSecureContext) return "needs-https";
  try {
    const registration = await navigator.serviceWorker.register(document.body.dataset.worker, {
      scope: location.pathname,
    });
    // Where the browser agrees, it will not clear the queue to make room.
    navigator.storage?.persist?.();
    const worker = registration.active ?? registration.installing ?? registration.waiting;
    while (!["activated", "redundant"].includes(worker.state)) {
      await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
    }
    return worker.state === "activated" ? "kept" : "not-kept";
  } catch (error) {
    if (navigator.serviceWorker?.controller) return "kept";
    return error.name === "SecurityError" ? "needs-trust" : "not-kept";
  }
}

export async function install() {
  addEventListener("beforeinstallprompt", (offer) => {
    find("#install").hidden = false;
    find("#install").onclick = () => offer.prompt();
  });
  // The kept page is in the language of its last fetch. Nothing is lost by loading it again: the queue is stored.
  navigator.serviceWorker?.addEventListener("controllerchange", async () => {
    const kept = await caches.match(location.pathname, { ignoreSearch: true, ignoreVary: true });
    const fresh = kept && new DOMParser().parseFromString(await kept.text(), "text/html");
    if (fresh && fresh.documentElement.lang !== document.documentElement.lang) location.reload();
  });
  const outcome = await keepPage();
  write("#readiness", say(outcome));
  write("#unready span", say(outcome));
  find("#unready").hidden = outcome === "kept";
}
