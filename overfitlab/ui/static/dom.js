// Builds elements. Strings become text nodes: nothing that is passed here is parsed as HTML.

export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** For downloads: one lost request must not leave a tab without its charts. */
export const persist = (attempt) =>
  attempt().catch(() => new Promise((wake) => setTimeout(wake, 2000)).then(() => persist(attempt)));

/** Resolves once a script or stylesheet beside this file has loaded. */
export function load(tag, name) {
  const url = new URL(name, import.meta.url);
  const attributes = tag === "link" ? { rel: "stylesheet", href: url } : { src: url };
  const attach = (onload, onerror) =>
    document.head.append(Object.assign(element(tag, attributes), { onload, onerror }));
  return persist(() => new Promise(attach));
}
