// What this phone remembers. Where the browser forbids storage, it lasts until the page is closed.

/** @type {Map<string, string>} */
const chosen = new Map();

/** @param {string} name */
export function recall(name) {
  if (chosen.has(name)) return chosen.get(name) ?? null;
  try {
    return localStorage.getItem(`bgref.1.${name}`);
  } catch {
    return null;
  }
}

/** @param {string} name @param {string} value */
export function remember(name, value) {
  chosen.set(name, value);
  try {
    localStorage.setItem(`bgref.1.${name}`, value);
  } catch {
    // The choice is still in `chosen`.
  }
}
