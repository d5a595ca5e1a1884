// Moves between views so that the browser's Back does what people expect.

const places = new Map();
let current = null;

history.scrollRestoration = "manual";

/** What is remembered of this entry in the browser's history: its scroll, and whatever its view adds. */
export function arrive() {
  if (!history.state?.id) history.replaceState({ id: Math.random(), from: current?.hash }, "");
  if (current) current.place.scroll = scrollY;
  const { id } = history.state;
  if (!places.has(id)) places.set(id, { scroll: 0 });
  current = { hash: location.hash || "#/table", place: places.get(id) };
  return current.place;
}

/** Goes to `hash` and leaves the present view out of the history, so that Back cannot reopen it. */
export function leaveFor(hash) {
  const from = history.state?.from;
  if (from === hash || (hash === "#/table" && from?.startsWith("#watch="))) return history.back();
  history.replaceState({ id: Math.random(), from }, "", hash);
  dispatchEvent(new Event("hashchange"));
}
