// The copy and the queue have a database each, so that signing out can delete the one and never touch the other.

const COPY = "door-copy";
const QUEUE = "door-queue";
const EVENT = document.body.dataset.event;
const opened = new Map();

export const copyDropped = new EventTarget();

function open(name) {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () =>
      request.result.createObjectStore("rows", name === QUEUE ? { keyPath: "turn", autoIncrement: true } : {});
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      request.result.onclose = () => opened.delete(name);
      // Another tab is deleting it.
      request.result.onversionchange = () => {
        request.result.close();
        opened.delete(name);
        if (name === COPY) copyDropped.dispatchEvent(new Event("drop"));
      };
      resolve(request.result);
    };
  });
}

/** Resolves only once the work is on disk. */
async function within(name, mode, work) {
  if (!opened.has(name)) opened.set(name, open(name));
  const transaction = (await opened.get(name)).transaction("rows", mode, { durability: "strict" });
  const request = work(transaction.objectStore("rows"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request?.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

export const loadCopy = () => within(COPY, "readonly", (rows) => rows.get(EVENT));
export const saveCopy = (copy) => within(COPY, "readwrite", (rows) => rows.put(copy, EVENT));
export const dropCopy = () => within(COPY, "readwrite", (rows) => rows.delete(EVENT));
export const dropEveryCopy = () => within(COPY, "readwrite", (rows) => rows.clear());

export const loadQueue = async () =>
  (await within(QUEUE, "readonly", (rows) => rows.getAll())).filter((act) => act.event === EVENT);
export const enqueue = (act) => within(QUEUE, "readwrite", (rows) => rows.add({ ...act, event: EVENT }));
export const dequeue = (acts) => within(QUEUE, "readwrite", (rows) => acts.forEach((act) => rows.delete(act.turn)));
