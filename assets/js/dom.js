// Builds elements. A string child is always a text node, so a visitor's markup stays text.

export function h(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  if (classes.length) element.className = classes.join(" ");
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value !== null && value !== undefined) element.setAttribute(key, value);
  }
  return put(element, ...children);
}

/** Replaces an element's children, leaving out those that a condition turned off. */
export function put(element, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of children.flat(Infinity)) if (child) fragment.append(child);
  element.replaceChildren(fragment);
  return element;
}

export const button = (label, onclick, attributes = {}) =>
  h("button.fc-button", { type: "button", onclick, ...attributes }, label);

export const field = (label, control) => h("label.fc-field", {}, h("span", {}, label), control);

export function select(choices, value, onchange = () => {}) {
  const element = h(
    "select",
    { onchange },
    choices.map(([label, value]) => h("option", { value }, label)),
  );
  element.value = value;
  return element;
}

export const table = (headings, rows) =>
  h(
    "div.fc-table",
    {},
    h(
      "table",
      {},
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          headings.map((heading) => h("th", { scope: "col" }, heading)),
        ),
      ),
      h(
        "tbody",
        {},
        rows.map((cells) =>
          h(
            "tr",
            {},
            cells.map((cell) => h("td", {}, cell)),
          ),
        ),
      ),
    ),
  );

/** A link when the address is a web page's, and plain text otherwise. */
export const link = (label, href) =>
  /^https?:\/\//i.test(href ?? "") ? h("a", { href, target: "_blank", rel: "noopener noreferrer" }, label) : label;

export function fileButton(label, onFiles, attributes = {}) {
  const input = h("input", { type: "file", hidden: "", "aria-label": label, ...attributes });
  input.addEventListener("change", () => {
    const files = [...input.files];
    input.value = ""; // so that the same file can be chosen again
    if (files.length) onFiles(files);
  });
  return h(
    "span",
    {},
    button(label, () => input.click()),
    input,
  );
}

/** A folded section that is filled when it is first opened. */
export function fold(summary, build, open = false) {
  const body = h("div.fc-stack");
  const fill = () => element.open && !body.hasChildNodes() && put(body, build());
  const element = h("details.fc-fold", { open: open ? "" : null, ontoggle: fill }, h("summary", {}, summary), body);
  fill();
  return element;
}

/** Opens a fold and those around it, and fills it at once. */
export function unfold(element) {
  for (let around = element; around; around = around.parentElement?.closest("details")) around.open = true;
  element.dispatchEvent(new Event("toggle"));
}

/** Brings a child to the middle of its scrolling pane, without moving the page. */
export function centre(child, pane) {
  const [inner, outer] = [child.getBoundingClientRect(), pane.getBoundingClientRect()];
  if (inner.top >= outer.top && inner.bottom <= outer.bottom) return;
  pane.scrollTop += inner.top - outer.top - Math.max(0, (outer.height - inner.height) / 2);
}

/** Scrolls the page to an element whose top is out of sight, as on a phone. */
export function bringIntoView(element) {
  const { top } = element.getBoundingClientRect();
  if (top < 0 || top > innerHeight - 160) element.scrollIntoView({ block: "start" });
}

/** One tab stop for a pane of many items: the up and down arrows move among them, and Enter or Space picks. */
export function arrowKeys(pane, selector) {
  pane.addEventListener("keydown", (event) => {
    if (!event.target.matches(selector)) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (!step) return event.target.click();
    const items = [...pane.querySelectorAll(selector)];
    items[items.indexOf(event.target) + step]?.focus();
  });
}

export const openTab = (name) => document.getElementById(`${name}-button`).click();
