// Every page works without scripts. This one guards against double clicks and lost typing, and saves reloads.

const DOUBLE_CLICK_MS = 500;

async function fetchPage(url, options) {
  const response = await fetch(url, { headers: { Accept: "text/html" }, ...options });
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

export function swapIn(page, id) {
  const fresh = page.getElementById(id);
  if (fresh) document.getElementById(id).replaceWith(fresh);
  return fresh;
}

function complain(place, message) {
  place.querySelector(":scope > [role=alert]")?.remove();
  const note = Object.assign(document.createElement("p"), { className: "note bad", role: "alert", textContent: message });
  place.append(note);
  note.scrollIntoView({ block: "nearest" });
}

// Sends a form, and puts the answer's element in place of `part`. Returns the answer, or null on a fault.
export async function sendFor(part, form, button) {
  if (part.ariaBusy) return null;
  part.ariaBusy = "true";
  try {
    const url = button?.getAttribute("formaction") ?? form.getAttribute("action");
    const page = await fetchPage(url, { method: "POST", body: new FormData(form, button) });
    const fresh = swapIn(page, part.id);
    if (fresh) {
      pauseButtons(fresh);
      return page;
    }
    complain(part, page.querySelector("[role=alert]")?.textContent ?? "Sign in again, in a new tab.");
  } catch {
    complain(part, "The service did not answer. Try again.");
  }
  part.ariaBusy = null;
  return null;
}

// The second half of a double click must not press whatever has come to lie under the pointer.
function pauseButtons(scope) {
  const left = Number(sessionStorage.clickedAt) + DOUBLE_CLICK_MS - Date.now();
  for (const button of left > 0 ? scope.querySelectorAll("button:enabled") : []) {
    button.disabled = true;
    setTimeout(() => (button.disabled = false), left);
  }
}

function isUnsaved(form) {
  if (form.closest("details:not([open])")) return false;
  const isChanged = (field) => {
    if (field.type === "checkbox") return field.checked !== field.defaultChecked;
    if (field.type === "select-one") return field.selectedIndex !== Math.max(0, [...field].findIndex((each) => each.defaultSelected));
    return field.value !== field.defaultValue.replaceAll("\r", "");
  };
  return "unsaved" in form.dataset || [...form.querySelectorAll("input, textarea, select")].some(isChanged);
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("button, .button");
  if (!control) return;
  if (event.detail > 1) return event.preventDefault();
  if (event.detail) sessionStorage.clickedAt = Date.now();
  const unsaved = "needsSaved" in control.dataset && [...document.querySelectorAll("[data-typed]")].find(isUnsaved);
  if (unsaved) {
    event.preventDefault();
    complain(unsaved, "What you typed here is not saved yet. Save it, or undo it, and then go on.");
  }
});

// Examples are first only read. The files stay chosen, so the same form can then save them.
document.addEventListener("submit", async (event) => {
  if (event.submitter?.name !== "only_read") return;
  event.preventDefault();
  event.target.querySelector(":scope > [role=alert]")?.remove();
  await sendFor(document.getElementById("understood"), event.target, event.submitter);
  const understood = document.getElementById("understood");
  if (understood.querySelector("[role=alert]")) event.target.querySelector("details").open = true;
  understood.scrollIntoView({ block: "nearest" });
});

document.addEventListener("input", ({ target }) => {
  if (target.type === "range") target.previousElementSibling.textContent = target.value;
  target.form?.querySelector("#understood")?.replaceChildren();
});

for (const zone of document.querySelectorAll(".drop")) {
  zone.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  zone.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    const input = zone.querySelector("input");
    input.files = event.dataTransfer.files;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

async function fillPending() {
  const pending = [...document.querySelectorAll("[data-pending]")];
  const page = pending.length ? await fetchPage(location.href).catch(() => null) : null;
  for (const part of page ? pending : []) {
    if (!part.isConnected || part.ariaBusy || part.querySelector("details[open], [role=alert]")) continue;
    const hadFocus = part.contains(document.activeElement);
    const fresh = swapIn(page, part.id);
    if (hadFocus) fresh?.focus({ preventScroll: true });
  }
  setTimeout(fillPending, 1000);
}

pauseButtons(document);
setTimeout(fillPending, 500);
