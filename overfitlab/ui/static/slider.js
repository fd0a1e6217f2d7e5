// The main slider: a native range input, a play button, and the position in the address bar.

import { element, setText } from "./dom.js";

const PLAY_MS = 7000;

export class Slider {
  constructor(id, onMove, onRest) {
    Object.assign(this, { onMove, onRest });
    this.input = element("input", { type: "range", min: 0, step: 1, id });
    this.label = element("label", { for: id });
    // The input announces its own value, so the output stays quiet.
    this.output = element("output", { for: id, "aria-live": "off" });
    this.button = element("button", { type: "button", class: "ol-play" });
    this.ends = [element("span"), element("span")];
    const heading = element("div", { class: "ol-value" }, this.label, this.output);
    const ends = element("div", { class: "ol-ends", "aria-hidden": "true" }, ...this.ends);
    const track = element("div", { class: "ol-track" }, heading, this.input, ends);
    this.node = element("div", { class: "ol-slider" }, this.button, track);
    this.input.oninput = () => {
      this.pause();
      this.move(this.frame);
    };
    this.button.onclick = () => (this.timer ? this.pause() : this.play());
    this.pause();
  }

  get frame() {
    return this.input.valueAsNumber;
  }

  /** Takes a new sweep, and goes to the position nearest to `value`. */
  load(spec, value) {
    this.spec = spec;
    this.input.max = spec.values.length - 1;
    setText(this.label, spec.label);
    this.ends.forEach((end, i) => setText(end, spec.ends[i]));
    const distances = spec.values.map((candidate) => Math.abs(candidate - value));
    this.input.value = value == null ? spec.start : distances.indexOf(Math.min(...distances));
  }

  show(spoken) {
    const text = this.spec.texts[this.frame];
    setText(this.output, text);
    this.input.setAttribute("aria-valuetext", [text, ...spoken].join(", "));
  }

  move(frame) {
    this.input.value = frame;
    this.onMove(this.spec.values[frame]);
    clearTimeout(this.resting);
    this.resting = setTimeout(this.onRest, 250);
  }

  play() {
    const last = () => this.spec.values.length - 1;
    if (this.frame === last()) this.move(0);
    const advance = () => (this.frame < last() ? this.move(this.frame + 1) : this.pause());
    this.timer = setInterval(advance, Math.min(700, PLAY_MS / last()));
    this.button.setAttribute("aria-label", "Pause");
  }

  pause() {
    this.timer = clearInterval(this.timer);
    if (this.button.ariaLabel !== "Play") this.button.setAttribute("aria-label", "Play");
  }
}
