// The keyboard. A page marks what a key reaches with data-key, and the stops of j and k with data-row.
"use strict";

function reach(element) {
  const fold = element.closest("details");
  if (fold) fold.open = true;
  element.focus();
}

function move(step) {
  const rows = [...document.querySelectorAll("[data-row]")];
  const at = rows.indexOf(document.activeElement);
  const next = rows[at < 0 ? 0 : at + step];
  if (next) reach(next);
}

document.addEventListener("keydown", (event) => {
  const field = event.target.closest("input, textarea, select");
  const isChord = event.ctrlKey || event.metaKey;
  if (field && event.key === "Escape") {
    field.blur();
  } else if (field && event.key === "Enter" && isChord) {
    field.form.requestSubmit();
  } else if (field || isChord || event.altKey) {
    return;
  } else if (event.key === "j" || event.key === "k") {
    move(event.key === "j" ? 1 : -1);
  } else {
    const target = [...document.querySelectorAll("[data-key]")].find((element) => element.dataset.key === event.key);
    if (!target || event.repeat) return;
    reach(target);
    if (target.matches("a, button")) target.click();
  }
  event.preventDefault();
});

// Confirming and verifying run a reproducer, which takes a while.
document.addEventListener("submit", (event) => event.target.setAttribute("aria-busy", "true"));
window.addEventListener("pageshow", () => document.querySelectorAll("[aria-busy]").forEach((form) => form.removeAttribute("aria-busy")));
