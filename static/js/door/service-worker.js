// Serves the door's page and files from the phone. KEPT comes from the script that imports this one.
// People's data never passes through this cache.

const FAMILY = `door ${KEPT.page} `;
const CACHE = FAMILY + KEPT.version;

async function keepAll() {
  // A redirect would be to the sign-in page, which must not be kept as the door.
  const requests = [KEPT.page, ...KEPT.files].map((address) => new Request(address, { redirect: "error" }));
  await (await caches.open(CACHE)).addAll(requests);
  await skipWaiting();
}

async function dropOlder() {
  const older = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await clients.claim();
}

async function answer(request) {
  const kept = await caches.match(request, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true });
  return kept ?? fetch(request);
}

const PATHS = new Set([KEPT.page, ...KEPT.files].map((address) => address.split("?")[0]));

addEventListener("install", (event) => event.waitUntil(keepAll()));
addEventListener("activate", (event) => event.waitUntil(dropOlder()));
addEventListener("fetch", (event) => {
  if (PATHS.has(new URL(event.request.url).pathname)) event.respondWith(answer(event.request));
});
