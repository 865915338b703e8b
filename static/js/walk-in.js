// Sends a walk-in only once the server answers, since the browser's own error page would lose what was typed.

const PATIENCE = 8_000;
const form = document.querySelector("#walk-in");
const notice = document.querySelector("#no-signal");

form?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const attempt = new AbortController();
  setTimeout(() => attempt.abort(), PATIENCE);
  notice.hidden = await fetch(form.dataset.pulse, { signal: attempt.signal }).then(() => true, () => false);
  if (notice.hidden) form.submit();
  else notice.scrollIntoView({ block: "nearest" });
});
