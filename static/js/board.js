// The casting board: a card opens in a dialog, and dragging or the keyboard asks the server what a move would do.

const board = document.querySelector("#board");
const dialog = document.querySelector("#dialog");
const carrying = document.querySelector("#carrying");
const intoPanel = { source: board, target: "#panel", select: "#panel", swap: "outerHTML" };
let carried = null;

function carry(card) {
  carried?.classList.remove("carried");
  card?.classList.add("carried");
  carried = card;
  carrying.textContent = card ? carrying.dataset.text : "";
  highlight(null);
}

function highlight(target) {
  board.querySelector(".over")?.classList.remove("over");
  target?.classList.add("over");
}

const targetAt = (element) => element.closest?.("[data-player], [data-role], [data-faction]");

function drop(target) {
  const card = carried;
  carry(null);
  card.focus({ preventScroll: true });
  if (target === card) return;
  const { player, role, faction } = target.dataset;
  const where = player ? { other: player } : role ? { role } : { faction };
  htmx.ajax("POST", board.dataset.try, { ...intoPanel, values: { player: card.dataset.player, ...where } });
}

// The nearest stop in that direction on the screen, so that it works in any layout and writing direction.
function neighbour(from, [dx, dy]) {
  const start = from.getBoundingClientRect();
  let nearest = null;
  let least = Infinity;
  for (const stop of board.querySelectorAll(carried ? ".seat, .drop" : ".seat")) {
    const box = stop.getBoundingClientRect();
    const [x, y] = [box.x - start.x, box.y - start.y];
    const ahead = x * dx + y * dy;
    const distance = ahead + Math.abs(dx ? y : x) * 100;
    if (ahead > 8 && distance < least) [nearest, least] = [stop, distance];
  }
  return nearest;
}

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

board.addEventListener("keydown", (event) => {
  const stop = event.target.closest(".seat, .drop");
  if (!stop || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key in ARROWS) neighbour(stop, ARROWS[event.key])?.focus();
  else if (carried && [" ", "Enter"].includes(event.key)) drop(stop);
  else if (event.key === " " && stop.dataset.player) carry(stop);
  else if (event.key === "Escape" && carried) drop(carried);
  else return;
  event.preventDefault();
});

board.addEventListener("click", (event) => {
  const stop = event.target.closest(".seat, .drop");
  if (!stop || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (carried) drop(stop);
  else if (stop.href) htmx.ajax("GET", stop.href, intoPanel);
});

document.querySelector("#empty-roles")?.addEventListener("click", (event) => {
  const link = event.target.closest("[data-panel]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  htmx.ajax("GET", link.href, intoPanel);
});

board.addEventListener("dragstart", (event) => carry(event.target.closest?.("[data-player]")));
board.addEventListener("dragend", () => carry(null));
board.addEventListener("dragover", (event) => {
  const target = carried && targetAt(event.target);
  highlight(target);
  if (target) event.preventDefault();
});
board.addEventListener("drop", (event) => {
  event.preventDefault();
  if (carried && targetAt(event.target)) drop(targetAt(event.target));
});

document.addEventListener("htmx:afterSettle", (event) => {
  if (event.target.id === "messages") dialog.close();
  if (event.target.id !== "panel") return;
  document.querySelector("#messages").replaceChildren();
  if (!dialog.open) dialog.showModal();
  dialog.querySelector("h2").focus();
});
document.addEventListener("htmx:sendError", () => dialog.close());

document.getElementById(location.hash.slice(1))?.focus();
