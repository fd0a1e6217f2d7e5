// Sends the learner's file to their workspace, and again if a dropped connection released it.

import { element } from "./dom.js";

let chosen, sentTo;

async function send({ data, setStateValue }, status) {
  sentTo = data.url;
  status.textContent = "Sending…";
  const url = `${data.url}?${new URLSearchParams({ name: chosen.name })}`;
  const put = () => fetch(url, { method: "PUT", body: chosen }).then((reply) => reply.status, () => 0);
  const code = chosen.size > data.limit ? 413 : await put();
  status.textContent = "";
  if (code !== 204) chosen = null;
  setStateValue("sent", { code, id: Math.random() });
}

export function render(component) {
  const { parentElement, data } = component;
  if (!parentElement.querySelector(".ol-upload")) {
    const label = element("label", {}, "Choose or drop your file ", element("input", { type: "file" }));
    parentElement.append(element("div", { class: "ol-upload" }, label, element("span", { role: "status" })));
  }
  const [box, input, status] = [".ol-upload", "input", "span"].map((s) => parentElement.querySelector(s));
  const take = (file) => file && ((chosen = file), send(component, status));
  input.onchange = () => take(input.files[0]);
  input.onclick = () => (input.value = ""); // so that a mended file of the same name counts as new
  box.ondragover = (event) => event.preventDefault();
  box.ondrop = (event) => (event.preventDefault(), take(event.dataTransfer.files[0]));
  if (chosen && data.url !== sentTo) send(component, status);
  else if (chosen && data.name !== chosen.name.slice(0, 200) && !status.textContent) [chosen, input.value] = [null, ""];
}
