// The review without reloading, and by keyboard.

import { sendFor, swapIn } from "./console.js";

const rows = () => [...document.querySelectorAll(".review")];

function focusRow(row) {
  row?.focus({ preventScroll: true });
  row?.scrollIntoView({ block: "center" });
}

function focusAfter(row) {
  const following = rows()[rows().indexOf(row) + 1];
  if (following) focusRow(following);
  else document.querySelector("a[rel=next]")?.focus();
}

let movesOn = false; // a decision made with a key goes on to the next row

document.addEventListener("submit", async (event) => {
  const row = event.target.closest(".review");
  if (!row) return;
  event.preventDefault();
  const byKey = movesOn;
  const page = await sendFor(row, event.target, event.submitter);
  if (!page) return;
  for (const part of document.querySelectorAll("#versions, #counts span")) swapIn(page, part.id);
  // The reviewer may have gone on to another row meanwhile.
  if (document.activeElement !== document.body) return;
  const fresh = document.getElementById(row.id);
  if (byKey && !fresh.querySelector("[role=alert]")) focusAfter(fresh);
  else fresh.focus({ preventScroll: true });
});

function pressByKey(button) {
  movesOn = true;
  button?.click();
  movesOn = false;
}

function onEditorKey(event, editor, row) {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    pressByKey(editor.querySelector("button"));
  } else if (event.key === "Escape") {
    editor.querySelector("form").reset();
    editor.open = false;
    row.focus();
  }
}

function onRowKey(key, row) {
  if (key === "n" && document.activeElement.rel === "next") document.activeElement.click();
  else if (key === "n") focusAfter(row);
  else if (key === "p") focusRow(rows()[rows().indexOf(row) - 1] ?? row ?? rows().at(-1));
  else if (key === "e") openEditor(row?.querySelector("[data-key=e]")?.parentElement);
  else if (!row?.querySelector(".edit[open]")) pressByKey(row?.querySelector(`button[data-key=${key}]`));
}

function openEditor(editor) {
  if (!editor) return;
  editor.open = true;
  const field = editor.querySelector("textarea");
  field.focus();
  field.setSelectionRange(field.value.length, field.value.length);
}

document.addEventListener("keydown", (event) => {
  const row = event.target.closest(".review");
  const editor = row && event.target.closest(".edit[open]");
  if (editor) return onEditorKey(event, editor, row);
  const key = event.key.toLowerCase();
  const isTyping = event.target.matches("input, textarea, select");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || !/^[npaer]$/.test(key)) return;
  event.preventDefault();
  // A key that is held down may move through the rows, but must not decide on them.
  if (!event.repeat || "np".includes(key)) onRowKey(key, row);
});
