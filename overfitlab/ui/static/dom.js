// Builds elements. Strings become text nodes, so nothing from Python is ever parsed as HTML.

export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Resolves once a script or stylesheet beside this file has loaded, however many tries it takes. */
export function load(tag, name) {
  const url = new URL(name, import.meta.url);
  const attributes = tag === "link" ? { rel: "stylesheet", href: url } : { src: url };
  return new Promise((onload) => {
    const onerror = () => setTimeout(() => onload(load(tag, name)), 2000);
    document.head.append(Object.assign(element(tag, attributes), { onload, onerror }));
  });
}
