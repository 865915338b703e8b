// Hides what does not apply. Without scripts it is all shown, with a hint that says when it applies.

function showWhatApplies() {
  // In the order of the page, so that a hidden question also hides those that follow from it.
  for (const question of document.querySelectorAll("[data-shown-after]")) {
    const option = document.querySelector(
      `[data-question] :is([type=radio], [type=checkbox])[value="${question.dataset.shownAfter}"]`,
    );
    if (option) question.hidden = !option.checked || option.closest("[data-question]").hidden;
  }
  for (const part of document.querySelectorAll("[data-kinds]")) {
    part.hidden = !part.dataset.kinds.split(" ").includes(document.querySelector("#kind").value);
  }
}

document.addEventListener("change", showWhatApplies);
window.addEventListener("pageshow", showWhatApplies);
showWhatApplies();
