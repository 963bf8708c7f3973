// Conveniences only: every form works without this file.

// A slow button or link says that it is working, and is not sent twice.
function busy(event, control) {
  if (!control?.dataset.busy || event.ctrlKey || event.metaKey) return;
  if (control.dataset.idle) return event.preventDefault();
  control.dataset.idle = control.textContent;
  control.textContent = control.dataset.busy;
}
addEventListener("click", (event) => busy(event, event.target.closest("a")));
addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
  else busy(event, event.submitter);
});
function idle() {
  for (const control of document.querySelectorAll("[data-idle]")) {
    control.textContent = control.dataset.idle;
    delete control.dataset.idle;
  }
}
addEventListener("pageshow", idle);

document.querySelector("#zones")?.append(...Intl.supportedValuesOf("timeZone").map((zone) => new Option(zone)));

// A file stays in the browser, since it holds guests' names, and goes up again with
// each answer. What comes back replaces the preview, and leaves the file in the form.
const upload = document.querySelector("#import");
let request;
let importing = false;
async function send(step) {
  if (!upload.file.files.length || importing) return;
  const place = upload.querySelector("#preview");
  const body = new FormData(upload);
  body.set("step", step);
  body.set("in_place", "true");
  importing = step === "import";
  place.setAttribute("aria-busy", "true");
  request?.abort();
  request = new AbortController();
  try {
    const answer = await fetch(upload.action, { method: "POST", body, signal: request.signal });
    if (answer.redirected) return location.assign(answer.url);
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    const focused = place.contains(document.activeElement) && document.activeElement.id;
    place.replaceChildren(...(answer.ok ? page.querySelector("#preview").childNodes : page.querySelectorAll("[role=alert]")));
    if (focused) document.getElementById(focused)?.focus();
    if (importing) place.querySelector("[role=alert]")?.scrollIntoView({ block: "center" });
  } catch (error) {
    if (error.name === "AbortError") return;
    place.textContent = "No answer came. Reload the page, see whether the file is among the imports, and if not, choose it again.";
  }
  importing = false;
  place.removeAttribute("aria-busy");
  idle();
}
function offerDay() {
  upload.querySelector("#dated").style.display = ["reservations", "bar"].includes(upload.kind.value) ? "none" : "";
}
if (upload) offerDay();
// "change" would come only when a field is left, and move the page under the click that leaves it.
upload?.addEventListener("input", (event) => {
  if (event.target === upload.kind || event.target === upload.file) {
    // Answers are about one file.
    for (const menu of upload.querySelectorAll("#preview select")) menu.value = "";
    offerDay();
  }
  if (event.target.name !== "dated" || /^(2\d{3}-|$)/.test(event.target.value)) send("preview");
});
upload?.addEventListener("submit", (event) => {
  event.preventDefault();
  send(event.submitter?.value ?? "preview");
});
