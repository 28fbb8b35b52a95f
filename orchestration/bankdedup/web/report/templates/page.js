// A saved report holds its groups, and shows those that have every word of the search.
const filter = document.querySelector("#filter");
if (filter) {
  const plain = (text) => text.toLowerCase().replaceAll(",", "").replaceAll("−", "-");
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

// The form is sent from here so that the chosen files are still there to save after their preview.
const upload = document.querySelector("#upload");
if (upload) {
  const result = upload.querySelector("#result");
  let edits = 0;
  upload.addEventListener("input", (event) => {
    if (result.contains(event.target)) return;
    edits += 1;
    result.replaceChildren(); // Only what was previewed may be saved.
  });
  upload.addEventListener("submit", async (event) => {
    event.preventDefault();
    const body = new FormData(upload, event.submitter);
    const editsAtStart = edits;
    result.textContent = "Reading…";
    try {
      const answer = await fetch("/upload", { method: "POST", body, headers: { accept: "text/html" } });
      if (answer.redirected) return location.assign(answer.url);
      const page = new DOMParser().parseFromString(await answer.text(), "text/html");
      if (edits !== editsAtStart && !body.has("apply")) return;
      result.replaceChildren(...page.querySelector("#result").childNodes);
      result.scrollIntoView({ block: "nearest" });
    } catch {
      result.textContent = "The server did not answer. Sending the same files again is safe.";
    }
  });
}

addEventListener("beforeprint", () => document.querySelectorAll("#files details").forEach((each) => { each.open = true; }));
