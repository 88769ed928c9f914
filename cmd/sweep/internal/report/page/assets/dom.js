// Building elements. Strings become text nodes, never markup.

const byId = (id) => document.getElementById(id);

// An attribute that is null or false is left out, and a function is a listener.
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value != null && value !== false) element.setAttribute(name, value);
  }
  put(element, children);
  return element;
}

// put replaces an element's children. Lists are flattened, and false is skipped.
function put(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// painted sets styles, which the page's security policy forbids as attributes.
function painted(element, styles) {
  Object.assign(element.style, styles);
  return element;
}

// start runs a page's script, and says so on the page if it fails.
async function start(main) {
  try {
    await main();
  } catch (error) {
    document.querySelector("main").prepend(html("p", { class: "warning" }, `This page could not be shown in full: ${error.message}`));
    throw error;
  } finally {
    document.body.removeAttribute("aria-busy");
  }
}
