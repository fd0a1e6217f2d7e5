// Shows frame i of a stage that Python has computed in full. It holds no statistics.

import { element, load, setText } from "./dom.js";
import { at } from "./marks.js";
import { Panel } from "./panel.js";
import { Slider } from "./slider.js";

const ready = Promise.all([load("script", "plotly.min.js"), load("link", "scrubber.css")]);
const mounted = new WeakMap();
// These outlive a page, so that a slider is where it was left after a trip to another.
const positions = new Map();
const cuesFollowed = new Set();

function inflate(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).text();
}

class Scrubber {
  constructor(parent, key) {
    this.slider = new Slider(`ol-${key}`, (value) => this.moved(value), () => this.writeAddress());
    this.readouts = element("dl", { class: "ol-readouts", id: `ol-${key}-readouts` });
    this.bar = element("div", { class: "ol-bar" });
    this.rows = element("div");
    this.caption = element("p", { class: "ol-caption", id: `ol-${key}-caption` });
    this.node = element("div", {}, this.bar, this.rows, this.caption);
    this.panels = [];
    parent.append(this.node);
    this.resizing = new ResizeObserver(() => this.node.clientWidth !== this.width && this.draw());
    this.resizing.observe(this.node);
  }

  get frame() {
    return this.stage.slider ? this.slider.frame : 0;
  }

  async update(data) {
    const turn = (this.turn = Symbol());
    const [text] = await Promise.all([inflate(data.stage), ready, document.fonts.ready]);
    if (turn !== this.turn) return;
    const css = getComputedStyle(this.node);
    const variable = (name) => css.getPropertyValue(name).trim();
    const theme = { font: css.fontFamily, paper: variable("--st-background-color") };
    const changed = text !== this.text || theme.paper !== this.paper;
    const rebuild = changed || data.revealed !== this.data.revealed;
    Object.assign(this, { data, text, paper: theme.paper });
    if (data.cue && !cuesFollowed.has(data.cue.id)) {
      cuesFollowed.add(data.cue.id);
      positions.set(data.name, data.cue.value);
    }
    if (changed) {
      const colours = {};
      const resolve = (_, name) => (colours[name] ??= variable(name));
      this.stage = JSON.parse(text.replace(/var\((--st-[a-z-]+color)\)/g, resolve));
    }
    if (this.stage.slider) this.slider.load(this.stage.slider, positions.get(data.name));
    if (rebuild) this.build(theme);
    this.show();
    this.writeAddress();
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (data.autoplay && !calm && !positions.has(data.name) && !this.slider.timer) this.slider.play();
  }

  build(theme) {
    const { slider, readouts, rows } = this.stage;
    this.node.className = slider ? "ol-stage scrubber" : "ol-stage";
    // The slider itself is kept, so that it keeps the keyboard's focus.
    if (!slider) this.bar.replaceChildren(this.readouts);
    else if (!this.slider.node.isConnected) this.bar.replaceChildren(this.slider.node, this.readouts);
    this.cells = readouts.map(() => [element("dd"), element("dd", { class: "ol-note" })]);
    this.readouts.replaceChildren(
      ...readouts.map(({ label, style }, i) => {
        this.cells[i][0].style.color = style.colour;
        return element("div", {}, element("dt", {}, label), ...this.cells[i]);
      }),
    );
    this.panels.forEach((panel) => panel.remove());
    // The caption and read-outs say what the charts show now, so they are their description.
    const described = `${this.caption.id} ${this.readouts.id}`;
    const grid = rows.map((row) => row.map((s) => new Panel(s, theme, this.data.revealed, described)));
    this.panels = grid.flat();
    this.rows.replaceChildren(
      ...grid.map((row) => element("div", { class: "ol-row" }, ...row.map((panel) => panel.node))),
    );
    this.draw();
  }

  draw() {
    this.width = this.node.clientWidth;
    if (this.width) this.panels.forEach((panel) => panel.draw(this.frame));
  }

  moved(value) {
    positions.set(this.data.name, value);
    this.show();
  }

  show() {
    const { stage, frame, data } = this;
    const spoken = stage.readouts.flatMap(({ label, text, note, secret }, i) => {
      const hidden = secret && !data.revealed;
      setText(this.cells[i][0], hidden ? "?" : at(text, frame));
      setText(this.cells[i][1], hidden ? "" : at(note, frame));
      return hidden ? [] : `${label} ${at(text, frame)}`;
    });
    if (stage.slider) this.slider.show(spoken);
    setText(this.caption, at(data.revealed ? stage.caption : stage.teaser, frame));
    this.panels.forEach((panel) => panel.show(frame));
  }

  /** Keeps the position in the address, for a reload or a link, without troubling the server. */
  writeAddress() {
    if (!this.data.linked || !this.node.isConnected) return;
    const url = new URL(location);
    if (positions.get(this.data.name) == null) url.searchParams.delete("at");
    else url.searchParams.set("at", this.stage.slider.values[this.frame]);
    history.replaceState(history.state, "", url);
  }

  remove() {
    this.turn = null;
    this.slider.pause();
    this.resizing.disconnect();
    this.panels.forEach((panel) => panel.remove());
    this.node.remove();
  }
}

export function render({ parentElement, data, key }) {
  if (!mounted.has(parentElement)) mounted.set(parentElement, new Scrubber(parentElement, key));
  mounted.get(parentElement).update(data);
}

export function unmount({ parentElement }) {
  mounted.get(parentElement)?.remove();
  mounted.delete(parentElement);
}

/** Where the named slider stands, once the learner has moved it. */
export const position = (name) => positions.get(name);
