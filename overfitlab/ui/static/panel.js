// One chart: Plotly draws the still parts once, between canvases that follow the slider.

import { element, setText } from "./dom.js";
import { PAINTERS, at, labelFont, moves, paintLabels } from "./marks.js";

const GLYPHS = { circle: "●", triangle: "▲", square: "■", diamond: "◆", cross: "✕", ring: "○" };
const CONFIG = { displayModeBar: false, showSendToCloud: false, doubleClick: false };
const CLEAR = "rgba(0,0,0,0)";

const ruler = new OffscreenCanvas(1, 1).getContext("2d");

/** Canvases for these marks. What lies below or above all the moving ones is painted only once. */
function layers(marks) {
  const isLabel = (mark) => mark.kind === "label";
  const ordered = [...marks.filter((mark) => !isLabel(mark)), ...marks.filter(isLabel)];
  const moving = (mark) => Object.values(mark).some(moves);
  // Labels make room for each other, so if one moves they all do.
  const restless = ordered.map((mark) => moving(mark) || (isLabel(mark) && marks.filter(isLabel).some(moving)));
  const [first, end] = [Math.max(restless.indexOf(true), 0), restless.lastIndexOf(true) + 1];
  return [ordered.slice(0, first), ordered.slice(first, end), ordered.slice(end)]
    .map((own, i) => ({ marks: own, moving: i === 1, canvas: element("canvas") }))
    .filter((layer) => layer.marks.length);
}

function scale(axis, from, to) {
  const [low, high] = axis.range;
  const stretch = axis.type === "log" ? (value) => Math.log10(Math.max(value, 1e-300)) : Number;
  // Far-off points are pulled in: a canvas is slow to dash a line a million pixels long.
  return (value) =>
    Math.max(-3e4, Math.min(3e4, from + ((stretch(value) - low) / (high - low)) * (to - from)));
}

function key({ label, style, shape }) {
  const glyph = element("span", { "aria-hidden": "true" });
  glyph.textContent = GLYPHS[shape] ?? (style.dash.length ? "╍╍" : "━");
  glyph.style.color = style.colour;
  return element("span", { class: "ol-key" }, glyph, ` ${label}`);
}

export class Panel {
  constructor(spec, theme, revealed, describedBy) {
    Object.assign(this, { spec, theme });
    const marks = spec.marks.filter((mark) => revealed || !mark.secret);
    this.traces = spec.traces.filter((trace) => revealed || !trace.meta.secret);
    const [under, over] = [true, false].map((side) => layers(marks.filter((m) => !!m.under === side)));
    Object.assign(this, { under, over, layers: [...under, ...over] });
    this.title = element("strong");
    this.plot = element("div");
    const canvases = (side) => side.map((layer) => layer.canvas);
    const attributes = { class: "ol-plot", role: "img", "aria-label": spec.alt, "aria-describedby": describedBy };
    this.box = element("div", attributes, ...canvases(under), this.plot, ...canvases(over));
    this.box.style.height = `${spec.height}px`;
    const heading = element("figcaption", {}, this.title, ...spec.keys.map(key));
    const label = "This chart's numbers, and downloads";
    const save = element("button", { type: "button", class: "ol-save", "aria-label": label, title: label });
    save.onclick = () => import("./numbers.js").then((module) => module.showNumbers(this));
    this.node = element("figure", { class: "ol-panel" }, heading, this.box, save);
    this.node.style.flexGrow = spec.weight;
  }

  /** The plotting area in pixels. Margins are fixed here, so canvas and Plotly agree. */
  measure() {
    const { layout, marks, equal } = this.spec;
    const { clientWidth: width, clientHeight: height } = this.box;
    ruler.font = labelFont(this.theme.font);
    const names = marks.flatMap((m) => (m.kind === "label" ? (m.text.frames ?? m.text) : []));
    const bare = layout.xaxis.visible ? 14 : 4;
    const labels = Math.max(bare, ...names.map((name) => ruler.measureText(name).width + 9));
    let [left, right] = [layout.margin.l, Math.floor(width - labels)];
    let [top, bottom] = [8, height - layout.margin.b];
    if (equal) {
      const [across, up] = [layout.xaxis, layout.yaxis].map((a) => Math.abs(a.range[1] - a.range[0]));
      const unit = Math.min((right - left) / across, (bottom - top) / up);
      const [dx, dy] = [right - left - unit * across, bottom - top - unit * up].map((d) => d >> 1);
      [left, right, top, bottom] = [left + dx, right - dx, top + dy, bottom - dy];
    }
    const [x, y] = [scale(layout.xaxis, left, right), scale(layout.yaxis, bottom, top)];
    const corners = (mark, i) =>
      ["x0", "y0", "x1", "y1"].map((name, n) => (n % 2 ? y : x)(mark[name][i] ?? mark[name]));
    return { ...this.theme, width, height, left, right, top, bottom, x, y, corners };
  }

  draw(frame) {
    const { width, height, left, right, top, bottom, font } = (this.view = this.measure());
    for (const { canvas } of this.layers) {
      [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
    }
    this.show(frame, true);
    const { layout } = this.spec;
    if (!this.traces.length && !layout.xaxis.visible && !layout.yaxis.visible) return;
    const margin = { l: left, r: width - right, t: top, b: height - bottom, autoexpand: false };
    const still = { showlegend: false, dragmode: false, paper_bgcolor: CLEAR, plot_bgcolor: CLEAR };
    const sized = { ...layout, ...still, width, height, margin, font: { ...layout.font, family: font } };
    Plotly.react(this.plot, this.traces, structuredClone(sized), CONFIG);
  }

  show(frame, everything = false) {
    const view = this.view;
    this.frame = frame;
    setText(this.title, at(this.spec.title, frame));
    for (const layer of view ? this.layers : []) {
      if (!layer.moving && !everything) continue;
      const ctx = layer.canvas.getContext("2d");
      ctx.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
      ctx.clearRect(0, 0, view.width, view.height);
      Object.assign(ctx, { lineJoin: "round", textBaseline: "middle" });
      const marks = layer.marks.map((mark) =>
        Object.fromEntries(Object.entries(mark).map(([name, value]) => [name, at(value, frame)])),
      );
      for (const mark of marks.filter((mark) => mark.kind !== "label" && mark.opacity !== 0)) {
        ctx.save();
        if (mark.clip ?? mark.kind !== "text") {
          const pad = mark.kind === "dots" ? 6 : 0;
          const [width, height] = [view.right - view.left + 1, view.bottom - view.top + 1];
          ctx.beginPath();
          ctx.rect(view.left - pad, view.top - pad, width + 2 * pad, height + 2 * pad);
          ctx.clip();
        }
        PAINTERS[mark.kind](ctx, mark, view);
        ctx.restore();
      }
      paintLabels(ctx, marks.filter((mark) => mark.kind === "label"), view);
    }
  }

  remove() {
    Plotly.purge(this.plot);
  }
}
