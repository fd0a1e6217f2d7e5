// The Share button. Python supplies every setting; only the browser knows the slider's position.

import { element } from "./dom.js";
import { position } from "./scrubber.js";

export function render({ parentElement, data }) {
  const button = element("button", { type: "button", class: "ol-button" }, data.label);
  const field = element("input", { type: "text", readonly: "", "aria-label": "Link to this page" });
  const status = element("p", { role: "status" });
  const box = element("div", { class: "ol-share", popover: "" }, field, status);
  button.onclick = async () => {
    const url = new URL(location.pathname, location);
    const at = position(data.slider);
    url.search = new URLSearchParams(at == null ? data.query : { ...data.query, at });
    field.value = url;
    status.textContent = "Copy this link. It restores every setting, the seed and the slider.";
    box.showPopover();
    field.focus();
    field.select();
    // The clipboard is closed to plain-HTTP pages on a network; the selected text still serves.
    const copied = await navigator.clipboard?.writeText(url).then(() => true, () => false);
    if (copied) status.textContent = "Link copied. It restores every setting, the seed and the slider.";
  };
  parentElement.querySelector(".ol-sharing")?.remove();
  parentElement.append(element("div", { class: "ol-sharing" }, button, box));
}
