// Brings a part of the page up to date, touching only the children whose markup the server has changed.
const NEAR_END_PX = 60;
const drawnFrom = new WeakMap();

export const isAtEnd = (part) => part.scrollHeight - part.scrollTop - part.clientHeight < NEAR_END_PX;
export const toEnd = (part) => (part.scrollTop = part.scrollHeight);

export function remember(part) {
  for (const child of part.children) drawnFrom.set(child, child.outerHTML);
}

function isInUse(element) {
  const selection = getSelection();
  const isPlaying = [...element.querySelectorAll("audio, video")].some((player) => !player.paused);
  return element.open || isPlaying || (!selection.isCollapsed && selection.containsNode(element, true));
}

// Whatever was at the top of the view stays there, wherever the additions land.
function holdingTheView(part, change) {
  const top = part.getBoundingClientRect().top;
  const seen = [...part.children]
    .filter((child) => /-\d+$/.test(child.id) && !child.id.startsWith("day-"))
    .map((child) => [child.id, child.getBoundingClientRect()])
    .filter(([, box]) => box.bottom > top)
    .slice(0, 3);
  change();
  // One of them may itself have moved, as a conversation does when its customer writes.
  const shifts = seen.map(([id, box]) => document.getElementById(id)?.getBoundingClientRect().top - box.top || 0);
  const shift = shifts.sort((one, other) => one - other)[shifts.length >> 1];
  if (shift) part.scrollTop += shift;
}

// False if a change had to wait, as its element is being read, played or chosen from.
export function patch(part, html, { holdView = false } = {}) {
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  const current = new Map([...part.children].map((child) => [child.id, child]));
  const focused = [...part.children].find((child) => child.contains(document.activeElement));
  let isComplete = true;
  const wanted = [...template.content.children].map((fresh) => {
    const old = current.get(fresh.id);
    if (old && drawnFrom.get(old) === fresh.outerHTML) return old;
    if (old && isInUse(old)) {
      isComplete = false;
      return old;
    }
    drawnFrom.set(fresh, fresh.outerHTML);
    return fresh;
  });
  const change = () => {
    for (const child of current.values()) if (!wanted.includes(child)) child.remove();
    wanted.forEach((child, index) => part.children[index] === child || part.insertBefore(child, part.children[index] ?? null));
  };
  if (holdView) holdingTheView(part, change);
  else change();
  if (focused && !part.contains(document.activeElement)) {
    const again = document.getElementById(focused.id);
    (again?.querySelector("a, button, summary") ?? again)?.focus({ preventScroll: true });
  }
  return isComplete;
}

export function post(url, body) {
  const headers = { "X-CSRFToken": document.querySelector("meta[name=csrf-token]").content };
  return fetch(url, { method: "POST", body, headers, redirect: "manual" });
}

// What went wrong with a request, in words. Empty if nothing did.
export async function problemWith(request) {
  const response = await request.catch(() => null);
  if (!response) return "Wellsent could not be reached. Check your connection, and try again.";
  if (response.ok) return "";
  if (response.status === 400 && response.headers.get("Content-Type").startsWith("text/plain")) return response.text();
  if (response.type === "opaqueredirect" || response.status === 403) return "You are no longer signed in as an agent. Reload the page.";
  if (response.status === 404) return "This conversation is gone: its contact was merged or deleted. Go back to the inbox.";
  if (response.status === 413) return "That file is too large for this server. Choose a smaller one.";
  return "Something went wrong on the server. Try again.";
}
