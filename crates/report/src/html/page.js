"use strict";

const dialog = document.querySelector("dialog");
const fragment = (number) => document.getElementById(`d${number}`).content.cloneNode(true);

function openCell(button) {
  const cell = button.closest("td");
  const test = cell.closest("table").tHead.rows[0].cells[cell.cellIndex];
  const solution = cell.parentElement.querySelector("code").textContent;
  const heading = `${button.className}: ${solution} on ${test.textContent} (${button.title})`;
  dialog.querySelector("h3").textContent = heading;

  const body = dialog.querySelector("div");
  body.className = "case";
  body.replaceChildren(fragment(test.dataset.given));
  if (button.value === "") {
    const note = document.createElement("p");
    note.textContent = "The rest of this run is left out to keep the page small. The JSON result has it.";
    body.append(note);
  } else {
    body.append(fragment(button.value));
  }
  dialog.showModal();
}

document.addEventListener("click", ({ target }) => {
  if (target.matches(".grid button")) openCell(target);
  else if (target === dialog) dialog.close();
});

// A frame does not grow with its content.
for (const statement of document.querySelectorAll(".statement")) {
  const frame = statement.querySelector("iframe");
  const fit = () => {
    frame.style.height = `${frame.contentDocument.documentElement.offsetHeight}px`;
  };
  statement.addEventListener("toggle", fit);
  frame.addEventListener("load", fit);
}
