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
addEventListener("pageshow", () => {
  for (const control of document.querySelectorAll("[data-idle]")) {
    control.textContent = control.dataset.idle;
    delete control.dataset.idle;
  }
});

document.querySelector("#zones")?.append(...Intl.supportedValuesOf("timeZone").map((zone) => new Option(zone)));

// The preview arrives in place, so that the chosen file stays in the form.
const upload = document.querySelector("#import");
let request;
async function preview() {
  if (!upload.file.files.length) return;
  const place = upload.querySelector("#preview");
  const body = new FormData(upload);
  body.set("step", "preview");
  place.textContent = "Reading the file…";
  request?.abort();
  request = new AbortController();
  try {
    const answer = await fetch(upload.action, { method: "POST", body, signal: request.signal });
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    place.replaceChildren(...(answer.ok ? page.querySelector("#preview").childNodes : page.querySelectorAll("[role=alert]")));
  } catch (error) {
    if (error.name !== "AbortError") place.textContent = "The preview failed. Reload the page and choose the file again.";
  }
  const problem = place.querySelector("[data-ask]");
  if (problem) {
    upload.querySelector("details").open = true;
    upload.elements[problem.dataset.ask]?.focus();
  }
}
upload?.addEventListener("change", preview);
upload?.addEventListener("submit", (event) => {
  if (event.submitter.value !== "preview") return;
  event.preventDefault();
  preview();
});
