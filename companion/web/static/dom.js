// Builds elements. Text only ever becomes text nodes, so a name cannot become markup.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

function present(children) {
  return children.flat(Infinity).filter((child) => child != null && child !== false && child !== "");
}

export function html(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Replaces the children. The keyboard's focus stays on the element with the same `data-id`. */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement.dataset.id;
  element.replaceChildren(...present(children));
  if (focused) element.querySelector(`[data-id="${focused}"]`)?.focus({ preventScroll: true });
}

/** A part of a view that is rebuilt only when what it shows changes, so that no tap is lost. */
export function part(attributes, build) {
  const element = html("div", attributes);
  let shown;
  element.show = (...facts) => {
    const key = JSON.stringify(facts);
    if (key !== shown) fill(element, build(...facts));
    shown = key;
  };
  return element;
}

export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
