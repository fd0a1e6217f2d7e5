// Draws a student's view of their class. Its HTML is written, and escaped, in seat_view.py.

import { element, load, persist, setText } from "./dom.js";

let scrubber, styled;

export class Screen {
  constructor(onTap, onGo) {
    this.parts = {
      seat: element("div"),
      head: element("div", { "aria-live": "polite" }),
      form: element("form"),
      status: element("div", { class: "ol-status", role: "status" }),
      board: element("div"),
    };
    this.drawn = {};
    this.stage = element("div");
    this.warning = element("p", { class: "ol-said bad", role: "alert" });
    const { seat, head, form, status, board } = this.parts;
    const saving = element("p", { class: "ol-said neutral ol-wait" }, "Saving…");
    this.node = element("div", { class: "ol-seat", hidden: "" });
    this.node.append(seat, head, this.stage, form, this.warning, saving, status, board);
    form.onsubmit = (event) => {
      event.preventDefault();
      onTap(Object.fromEntries(new FormData(form, event.submitter)));
    };
    form.addEventListener("click", ({ target }) => "go" in target.dataset && onGo());
    form.addEventListener("input", ({ target }) => {
      if (target.type === "range") setText(target.previousSibling, target.value);
    });
  }

  /** Also fetches the charts' code while the class waits, not when all of it is sent to a lesson. */
  attach(parent) {
    if (!parent) return this.node.remove();
    if (this.node.parentNode !== parent) parent.append(this.node);
    scrubber ??= persist(() => import("./scrubber.js"));
    styled ??= load("link", "seat.css").then(() => (this.node.hidden = false));
  }

  toTop() {
    document.querySelector('[data-testid="stMain"]')?.scrollTo(0, 0);
  }

  /** `is` names the states that seat.css styles. */
  show(screen, warning, is) {
    for (const [name, on] of Object.entries(is)) this.node.classList.toggle(`ol-${name}`, Boolean(on));
    setText(this.warning, warning ?? "");
    for (const [name, part] of Object.entries(this.parts)) {
      const html = screen[name] ?? "";
      if (html === this.drawn[name]) continue; // Leaves alone whatever is under a finger.
      const focused = [...part.children].indexOf(document.activeElement);
      part.innerHTML = this.drawn[name] = html;
      if (name === "form" && screen.head === this.head) part.children[focused]?.focus({ preventScroll: true });
    }
    this.head = screen.head;
    const component = { parentElement: this.stage, key: "seat", data: { ...screen.stage, revealed: !is.preview } };
    scrubber?.then((module) => (screen.stage ? module.render(component) : module.unmount(component)));
  }
}
