// A saved report holds its groups, and shows those that have every word of the search.
const filter = document.querySelector("#filter");
if (filter) {
  const plain = (text) => text.normalize("NFKD").toLowerCase().replace(/[,\p{Sc}\p{M}]/gu, "").replaceAll("−", "-");
  const groups = [...document.querySelectorAll("#groups tbody")].map((body) => [body, plain(body.textContent)]);
  const more = document.querySelector("#more");
  let limit = 12;
  const show = () => {
    const words = plain(filter.value).split(/\s+/);
    let found = 0;
    for (const [body, text] of groups) {
      body.hidden = !(words.every((word) => text.includes(word)) && ++found <= limit);
    }
    more.hidden = found <= limit;
    document.querySelector("#shown").textContent =
      `Showing ${Math.min(found, limit).toLocaleString("en")} of ${found.toLocaleString("en")} group${found === 1 ? "" : "s"}`;
  };
  filter.addEventListener("input", show);
  more.addEventListener("click", () => { limit *= 4; show(); });
  show();
}

// A figure links to its rows, which are folded away until then.
const unfold = (hash) => {
  const details = document.getElementById(hash.slice(1))?.closest("details");
  if (details) details.open = true;
};
document.addEventListener("click", (event) => unfold(event.target.closest("a")?.hash ?? ""));
unfold(location.hash);

// A change is tried and confirmed in a dialog, and the page is then renewed in place. Without this, each step is a page.
const dialog = document.querySelector("dialog");
const receipt = document.querySelector("#receipt");
let place = null; // The id of the section whose button was pressed.
let isBusy = false;

const request = async (url, options) => {
  const answer = await fetch(url, { ...options, headers: { accept: "text/html" } });
  return [answer, new DOMParser().parseFromString(await answer.text(), "text/html")];
};

const renew = (page) => {
  const top = () => document.getElementById(place)?.getBoundingClientRect().top;
  const [before, scrolled] = [top(), scrollY];
  document.querySelector("main").replaceChildren(...page.querySelector("main").childNodes);
  scrollTo(0, scrolled);
  scrollBy(0, top() - before || 0);
};

const send = async (form) => {
  place = form.closest("section")?.id ?? place;
  const [answer, page] = await request(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)) });
  if (answer.redirected && new URL(answer.url).pathname !== location.pathname) return location.assign(answer.url);
  if (answer.redirected) {
    dialog.close();
    renew(page);
    receipt.textContent = page.querySelector("#receipt").textContent;
    return;
  }
  dialog.replaceChildren(page.querySelector("#result").cloneNode(true));
  dialog.showModal();
  dialog.scrollTop = 0;
  if (answer.status === 422) { // What the page shows may be out of date.
    const [again, fresh] = await request(location.href);
    if (again.ok && !again.redirected) renew(fresh);
  }
};

document.addEventListener("submit", async (event) => {
  if (!event.target.matches(".change") || document.querySelector("main > #result")) return;
  event.preventDefault();
  if (isBusy) return;
  isBusy = true;
  receipt.textContent = "";
  document.body.classList.add("busy");
  try {
    await send(event.target);
  } catch {
    dialog.close();
    receipt.textContent = "The server did not answer. Reload the page to see how things stand.";
  } finally {
    isBusy = false;
    document.body.classList.remove("busy");
  }
});

document.addEventListener("click", (event) => {
  // The second click of a double click must not press what the first one brought under the pointer.
  if (event.detail > 1 && event.target.closest("button")) return event.preventDefault();
  if (event.target.matches("dialog [data-closes]")) {
    event.preventDefault();
    dialog.close();
  }
  if (event.target.matches("[data-prints]")) print();
  if (event.target === receipt) receipt.textContent = "";
});

// A receipt is shown once, and not again on a reload.
if (new URLSearchParams(location.search).has("done")) {
  const url = new URL(location);
  url.searchParams.delete("done");
  history.replaceState(null, "", url);
}

// Only what was previewed may be saved. A file is sent as soon as it is chosen, before it can change on disk.
const draft = document.querySelector("#draft");
draft?.addEventListener("input", () => draft.querySelector("[name=save]")?.remove());
draft?.addEventListener("change", (event) => event.target.type === "file" && draft.requestSubmit());

const filters = document.querySelector(".filters");
filters?.addEventListener("change", (event) => event.target.matches("select") && filters.requestSubmit());

// The margin of every printed page names the borrower. A style cannot read the page's text, so it is handed over.
const borrower = [...(document.documentElement.dataset.borrower ?? "")].map((each) => `\\${each.codePointAt(0).toString(16)} `);
document.documentElement.style.setProperty("--borrower", `"${borrower.join("")}"`);
addEventListener("beforeprint", () => document.querySelectorAll("#files details").forEach((each) => { each.open = true; }));
