// One click selects a night and a second the range up to it. Without this file a
// click opens the night, and the range is typed.
const panel = document.querySelector("#range");
const nights = [...document.querySelectorAll(".month a[data-night]")];
const [title, open, clear] = ["h2", "#open-night", "#clear-nights"].map((part) => panel.querySelector(part));
const untitled = title.textContent;
const day = new Intl.DateTimeFormat("en-GB", { weekday: "short", day: "numeric", month: "short", timeZone: "UTC" });
let anchor;

function select(from, to) {
  const chosen = nights.filter((cell) => cell.classList.toggle("selected", from <= cell.dataset.night && cell.dataset.night <= (to || from)));
  for (const [name, value] of Object.entries({ from, to })) {
    for (const field of panel.querySelectorAll(`[name=${name}]`)) if (field.value !== value) field.value = value;
  }
  panel.toggleAttribute("data-selecting", chosen.length > 0);
  clear.hidden = !chosen.length;
  open.hidden = chosen.length !== 1;
  if (!chosen.length) return void (title.textContent = untitled);
  open.href = chosen[0].href;
  title.textContent = day.formatRange(new Date(from), new Date(to || from)) + (chosen.length > 1 ? `, ${chosen.length} nights` : "");
}

document.querySelector(".year").addEventListener("click", (event) => {
  const night = event.target.closest("[data-night]")?.dataset.night;
  if (!night || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  select(...[anchor ?? night, night].sort());
  anchor = anchor ? undefined : night;
});
clear.addEventListener("click", () => {
  anchor = undefined;
  select("", "");
});
panel.addEventListener("change", ({ target }) => {
  if (target.type === "date" && target.name !== "expires_on") select(target.form.elements.from.value, target.form.elements.to.value);
});
select(panel.querySelector("[name=from]").value, panel.querySelector("[name=to]").value);
