// Keeping the page itself on the phone, and saying plainly when that is not possible.

import { find, say, write } from "./page.js";

async function settled(worker) {
  while (!["activated", "redundant"].includes(worker.state)) {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
}

/** Shows a newly kept page if it is in another language. Nothing is lost by that: the queue is stored. */
async function followLanguage() {
  // Until then the older copy is still there.
  await settled(navigator.serviceWorker.controller);
  const kept = await caches.match(location.pathname, { ignoreSearch: true, ignoreVary: true });
  const fresh = kept && new DOMParser().parseFromString(await kept.text(), "text/html");
  if (fresh && fresh.documentElement.lang !== document.documentElement.lang) location.reload();
}

async function keepPage() {
  if (!isSecureContext) return "needs-https";
  try {
    const registration = await navigator.serviceWorker.register(document.body.dataset.worker, {
      scope: location.pathname,
    });
    // The browser would look for a newer page only in its own time. With no signal this fails, and nothing is lost.
    if (registration.active) registration.update().catch(() => {});
    // Where the browser agrees, it will not clear the queue to make room.
    navigator.storage?.persist?.();
    const worker = registration.active ?? registration.installing ?? registration.waiting;
    await settled(worker);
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
  navigator.serviceWorker?.addEventListener("controllerchange", followLanguage);
  const outcome = await keepPage();
  write("#readiness", say(outcome));
  write("#unready span", say(outcome));
  find("#unready").hidden = outcome === "kept";
}
