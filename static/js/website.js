// The server cannot read a form whose file is too large, so the text typed beside it would be lost.

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.largest) return;
  const [file] = target.files;
  target.setCustomValidity(file?.size > target.dataset.largest ? target.dataset.oversize : "");
  target.reportValidity();
  const { description } = target.form.elements;
  description.required = Boolean(file);
  // What was said of the old picture would be wrong of the new one.
  if (file && "ofPresent" in description.dataset && description.value === description.defaultValue) description.value = "";
});
