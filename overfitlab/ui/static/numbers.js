// A chart's numbers as a table and a CSV file, and its picture as a PNG.

import { element } from "./dom.js";
import { at } from "./marks.js";

const SHOWN_ROWS = 300;
const list = (value) => (Array.isArray(value) ? value : [value]);
const item = (value, i) => (Array.isArray(value) ? value[i] : value);

/** One row for each point that the panel shows at this frame: series, x, y, and any detail. */
function rows(panel, frame) {
  const { keys, marks } = panel.spec;
  const named = [...keys, ...marks.filter((mark) => mark.kind === "label")];
  const nameOf = (style, otherwise) => {
    const match = named.find((entry) => at(entry.style, frame)?.colour === style?.colour);
    return match?.label ?? at(match?.text, frame) ?? otherwise;
  };
  const found = panel.traces.flatMap((trace) =>
    list(trace.x).map((x, i) => [trace.name || "curve", x, item(trace.y, i), ""]),
  );
  for (const spec of panel.layers.flatMap((layer) => layer.marks)) {
    const mark = Object.fromEntries(Object.entries(spec).map(([k, v]) => [k, at(v, frame)]));
    const name = (i) => nameOf(item(mark.style, item(mark.palette, i) ?? i), mark.kind);
    if (mark.kind === "line") {
      const lines = Array.isArray(mark.y[0]) ? mark.y.slice(0, mark.count) : [mark.y.slice(0, mark.count)];
      lines.forEach((ys, n) => {
        const xs = Array.isArray(mark.x[0]) ? mark.x[n] : mark.x;
        ys.forEach((y, i) => found.push([name(n), xs[i], y, lines.length > 1 ? `line ${n + 1}` : ""]));
      });
    } else if (mark.kind === "image") {
      mark.grid.forEach((row, r) => found.push([name(0), "", r, row.join(" ")]));
    } else if (mark.kind !== "label" && mark.kind !== "rule") {
      const columns = [mark.x ?? mark.x0, mark.y ?? mark.y0, mark.x1, mark.y1, mark.text];
      (columns.find(Array.isArray) ?? [0]).slice(0, mark.count).forEach((_, i) => {
        const [x, y, x1, y1, text] = columns.map((column) => item(column, i));
        found.push([name(i), x, y, text ?? (x1 === undefined ? "" : `to ${x1}, ${y1}`)]);
      });
    }
  }
  return found.filter(([, x, y]) => x !== null && y !== null);
}

function csv(table) {
  // A spreadsheet would run text that starts like a formula, so such text gets an apostrophe.
  const cell = (value) =>
    typeof value === "string" ? `"${value.replace(/^[=+\-@\t\r]/, "'$&").replaceAll('"', '""')}"` : value;
  return new Blob(["\ufeff", table.map((row) => row.map(cell).join(",")).join("\r\n")], { type: "text/csv" });
}

async function png(panel) {
  const [SCALE, HEAD] = [2, 28];
  const { width, height, font, paper } = panel.view;
  const ctx = new OffscreenCanvas(width * SCALE, (height + HEAD) * SCALE).getContext("2d");
  ctx.scale(SCALE, SCALE);
  ctx.fillStyle = paper;
  ctx.fillRect(0, 0, width, height + HEAD);
  Object.assign(ctx, { fillStyle: panel.spec.layout.font.color, font: `650 15px ${font}` });
  ctx.fillText(panel.title.textContent, 4, 19, width - 8);
  const copy = ({ canvas }) => ctx.drawImage(canvas, 0, HEAD, width, height);
  panel.under.forEach(copy);
  if (panel.plot.data) {
    const src = await Plotly.toImage(panel.plot, { format: "png", width, height, scale: SCALE });
    const image = element("img", { src });
    await image.decode();
    ctx.drawImage(image, 0, HEAD, width, height);
  }
  panel.over.forEach(copy);
  return ctx.canvas.convertToBlob();
}

function saveButton(label, name, make) {
  const button = element("button", { type: "button", class: "ol-button" }, label);
  button.onclick = async () => {
    const href = URL.createObjectURL(await make());
    element("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 10_000);
  };
  return button;
}

export function showNumbers(panel) {
  const { xaxis, yaxis } = panel.spec.layout;
  const header = ["Series", xaxis.title.text ?? "x", yaxis.title.text ?? "y", "Detail"];
  const body = rows(panel, panel.frame);
  const title = panel.title.textContent;
  const file = title.toLowerCase().replace(/[^a-z0-9]+/g, "-");
  const line = (tag) => (row) => element("tr", {}, ...row.map((cell) => element(tag, {}, String(cell))));
  const more = body.length > SHOWN_ROWS ? ` The first ${SHOWN_ROWS} rows are shown; the CSV has all.` : "";
  const close = element("button", { type: "button", class: "ol-button" }, "Close");
  const dialog = element(
    "dialog",
    { class: "ol-share ol-numbers", "aria-label": title },
    element("strong", {}, title),
    element("p", {}, panel.spec.alt + more),
    element(
      "div",
      { class: "ol-actions" },
      saveButton("Download PNG", `${file}.png`, () => png(panel)),
      saveButton("Download CSV", `${file}.csv`, () => csv([header, ...body])),
      close,
    ),
    element(
      "div",
      { class: "ol-table", tabindex: 0, role: "region", "aria-label": "Numbers" },
      element("table", {}, line("th")(header), ...body.slice(0, SHOWN_ROWS).map(line("td"))),
    ),
  );
  close.onclick = () => dialog.close();
  dialog.onclose = () => dialog.remove();
  panel.node.append(dialog);
  dialog.showModal();
}
