// Keeps the inbox fresh. It never touches the composer, and scrolls only for somebody who is already at the end.
import { isAtEnd, patch, post, problemWith, remember, toEnd } from "./patching.js";

const POLL_MS = { visible: 2000, hidden: 20000, eager: 500 };
const EAGER_FOR_MS = 3000;
const TYPING_LASTS_MS = 5000;
const [inbox, rows, entries, toEndButton, trouble] = ["inbox", "rows", "entries", "to-end", "trouble"].map((id) => document.getElementById(id));
const parts = [...inbox.querySelectorAll("[data-part]")];
const title = document.title;
let since = inbox.dataset.since;
let [stamp, timer, polling, isAskedAgain, wantsEarlier] = ["", 0, null, false, false];
let [typedAt, eagerUntil, followsEnd, isLeaving] = [0, 0, true, false];

function say(problem) {
  Object.assign(trouble, { textContent: problem, hidden: !problem });
}

function draw(news) {
  const last = entries?.lastElementChild?.id;
  const follows = entries && isAtEnd(entries) && !news.isEarlier;
  const done = parts.map((part) => {
    const holdView = part === entries ? !follows : part === rows && rows.scrollTop > 0;
    return patch(part, news.parts[part.dataset.part], { holdView });
  });
  if (follows) toEnd(entries);
  else if (entries && entries.lastElementChild?.id !== last) toEndButton.hidden = false;
  stamp = done.every(Boolean) ? news.stamp : "";
  since = news.since ?? "";
  document.title = news.unread ? `(${news.unread}) ${title}` : title;
  const badge = document.getElementById("unread-conversations");
  if (badge) badge.textContent = news.unread;
}

async function poll() {
  const [query, isEarlier] = [location.search, wantsEarlier];
  const body = new URLSearchParams({ stamp: isEarlier ? "" : stamp, since });
  wantsEarlier = false;
  if (isEarlier) body.set("earlier", "");
  if (entries && !document.hidden) body.set("doing", Date.now() - typedAt < TYPING_LASTS_MS ? "typing" : "looking");
  if (entries && isAtEnd(entries)) body.set("at_end", "");
  const request = post(inbox.dataset.live + query, body);
  const problem = await problemWith(request);
  if (problem || trouble.dataset.isFromPoll) say(problem && `Not up to date. ${problem}`);
  trouble.dataset.isFromPoll = problem && "yes";
  const response = !problem && (await request);
  if (response.status !== 200) return;
  const news = await response.json();
  if (query === location.search) draw({ ...news, isEarlier });
}

// One poll at a time, so that an old answer cannot land on a newer one.
function refresh() {
  clearTimeout(timer);
  if (isLeaving) return;
  isAskedAgain = Boolean(polling);
  polling ??= poll().finally(() => {
    polling = null;
    const pace = document.hidden ? "hidden" : Date.now() < eagerUntil ? "eager" : "visible";
    timer = setTimeout(refresh, isAskedAgain ? 0 : POLL_MS[pace]);
  });
}

function showInList(changes) {
  const query = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries(changes)) value ? query.set(name, value) : query.delete(name);
  history.replaceState(null, "", query.size ? `?${query}` : location.pathname);
  if (!changes.rows) rows.scrollTop = 0;
  stamp = "";
  refresh();
}

const search = document.getElementById("inbox-search");
let searchTimer;
search.addEventListener("submit", (event) => event.preventDefault());
search.addEventListener("input", () => {
  clearTimeout(searchTimer);
  searchTimer = setTimeout(() => showInList({ q: search.q.value.trim(), rows: "" }), 250);
});

inbox.addEventListener("click", (event) => {
  const within = (selector) => event.target.closest(selector);
  if (within(".folders a")) {
    event.preventDefault();
    search.q.value = "";
    showInList({ show: new URL(within("a").href).searchParams.get("show"), q: "", rows: "" });
  } else if (within("[data-rows]")) showInList({ rows: within("[data-rows]").dataset.rows });
  else if (within("[data-person]")) inbox.classList.toggle("shows-person");
  else if (within("#to-end")) toEnd(entries);
  else if (within("[data-earlier]")) {
    wantsEarlier = true;
    refresh();
  }
});

document.getElementById("change")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = event.submitter;
  button.closest("details")?.removeAttribute("open");
  // A poll from this page would mark it as read again.
  isLeaving = "thenLeave" in button.dataset;
  await polling;
  const problem = await problemWith(post(event.target.action, new URLSearchParams({ do: button.value })));
  say(problem);
  if (isLeaving && !problem) return location.assign(inbox.dataset.list + location.search);
  isLeaving = false;
  refresh();
});

inbox.addEventListener("typing", () => (typedAt = Date.now()));
inbox.addEventListener("sent", () => {
  [typedAt, eagerUntil] = [0, Date.now() + EAGER_FOR_MS];
  toEnd(entries);
  refresh();
});
window.addEventListener("pageshow", ({ persisted }) => {
  isLeaving = false;
  if (persisted) refresh();
});
document.addEventListener("visibilitychange", () => document.hidden || refresh());

const placeInList = () => `inbox-list:${inbox.dataset.list}${location.search}`;
rows.scrollTop = sessionStorage.getItem(placeInList());
rows.addEventListener("scroll", () => sessionStorage.setItem(placeInList(), rows.scrollTop), { passive: true });

if (entries) {
  toEnd(entries);
  entries.addEventListener("scroll", () => {
    followsEnd = isAtEnd(entries);
    if (followsEnd) toEndButton.hidden = true;
  }, { passive: true });
  // The composer grows, or a phone's keyboard comes up.
  new ResizeObserver(() => followsEnd && toEnd(entries)).observe(entries);
}
parts.forEach(remember);
refresh();
