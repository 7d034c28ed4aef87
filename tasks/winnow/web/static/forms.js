// A second click must not save a correction twice, and slow forms say that they are working.
document.addEventListener("submit", ({ target: form, submitter: button }) => {
  if (!button || (form.method !== "post" && !form.dataset.waits)) return;
  const label = button.textContent;
  button.disabled = true;
  button.textContent = button.dataset.waits || form.dataset.waits || label;
  window.addEventListener("pageshow", () => Object.assign(button, { disabled: false, textContent: label }));
});

document.querySelector("[data-back]")?.addEventListener("click", () => history.back());
