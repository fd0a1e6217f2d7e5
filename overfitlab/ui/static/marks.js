// Paints marks on a canvas. Python has computed every number; see overfitlab/drawing/marks.py.

export const moves = (value) => value?.frames !== undefined;
export const at = (value, frame) => (moves(value) ? value.frames[frame] : value);
const item = (value, i) => (Array.isArray(value) ? value[i] : value);

/** Calls `paint(i)` for each of the mark's items, with that item's style set. */
function each(ctx, mark, columns, paint) {
  const total = columns.find(Array.isArray)?.length ?? 1;
  let current;
  for (let i = 0; i < Math.min(total, mark.count ?? total); i++) {
    if (columns.some((column) => item(column, i) === null)) continue;
    const style = item(mark.style, mark.palette === undefined ? i : item(mark.palette, i));
    if (style && style !== current) pen(ctx, (current = style));
    ctx.globalAlpha = item(mark.opacity, i) ?? 1;
    paint(i, style);
  }
}

function pen(ctx, style) {
  ctx.fillStyle = ctx.strokeStyle = style.colour;
  ctx.lineWidth = style.width;
  ctx.setLineDash(style.dash);
}

const CORNERS = {
  triangle: [[0, -1.2], [1.15, 0.85], [-1.15, 0.85]],
  square: [[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]],
  diamond: [[0, -1.25], [1.25, 0], [0, 1.25], [-1.25, 0]],
  cross: [[-1, -1], [1, 1], [0, 0], [1, -1], [-1, 1], [0, 0]],
};

function wrap(ctx, text, width) {
  return text.split("\n").flatMap((paragraph) => {
    if (width === undefined) return paragraph;
    const lines = [];
    for (const word of paragraph.split(" ")) {
      const longer = `${lines.at(-1)} ${word}`;
      if (lines.length && ctx.measureText(longer).width <= width) lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    return lines;
  });
}

// A grid is parsed afresh for each theme, so its picture can be kept for as long as it is.
const bitmaps = new WeakMap();

function bitmap(grid, ctx, colour) {
  if (bitmaps.has(grid)) return bitmaps.get(grid);
  ctx.fillStyle = colour; // Reading it back gives #rrggbb, however it was written.
  const rgb = [1, 3, 5].map((at) => parseInt(ctx.fillStyle.slice(at, at + 2), 16));
  const pixels = new ImageData(grid[0].length, grid.length);
  let place = 0;
  for (const row of grid) {
    for (const level of row) {
      for (const channel of rgb) pixels.data[place++] = channel;
      pixels.data[place++] = (level * 255) / 99;
    }
  }
  const canvas = new OffscreenCanvas(pixels.width, pixels.height);
  canvas.getContext("2d").putImageData(pixels, 0, 0);
  return bitmaps.set(grid, canvas).get(grid);
}

const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

export const PAINTERS = {
  line(ctx, mark, view) {
    const many = Array.isArray(mark.y[0]);
    const rows = many ? mark.y : [mark.y];
    each(ctx, { ...mark, count: many ? mark.count : 1 }, [rows], (row) => {
      const xs = Array.isArray(mark.x[0]) ? mark.x[row] : mark.x;
      const ys = many ? rows[row] : rows[row].slice(0, mark.count);
      let down = false;
      ctx.beginPath();
      ys.forEach((y, i) => {
        const present = y !== null && xs[i] !== null;
        if (present) ctx[down ? "lineTo" : "moveTo"](view.x(xs[i]), view.y(y));
        down = present;
      });
      mark.fill ? ctx.fill() : ctx.stroke();
    });
  },

  segments(ctx, mark, view) {
    each(ctx, mark, [mark.x0, mark.y0, mark.x1, mark.y1], (i) => {
      const [x0, y0, x1, y1] = view.corners(mark, i);
      ctx.beginPath();
      ctx.moveTo(x0, y0);
      ctx.lineTo(x1, y1);
      for (const side of mark.arrow ? [-0.5, 0.5] : []) {
        const angle = Math.atan2(y0 - y1, x0 - x1) + side;
        ctx.moveTo(x1, y1);
        ctx.lineTo(x1 + 7 * Math.cos(angle), y1 + 7 * Math.sin(angle));
      }
      ctx.stroke();
    });
  },

  dots(ctx, mark, view) {
    const outlined = mark.hollow || mark.shape === "cross";
    each(ctx, mark, [mark.x, mark.y], (i, style) => {
      const [x, y, r] = [view.x(item(mark.x, i)), view.y(item(mark.y, i)), item(mark.size, i) / 2];
      ctx.beginPath();
      if (mark.shape === "circle") ctx.arc(x, y, r, 0, 2 * Math.PI);
      else for (const [dx, dy] of CORNERS[mark.shape]) ctx.lineTo(x + dx * r, y + dy * r);
      ctx.closePath();
      if (!outlined) return ctx.fill();
      ctx.setLineDash([]);
      ctx.lineWidth = Math.min(style.width, 2);
      ctx.stroke();
    });
  },

  boxes(ctx, mark, view) {
    each(ctx, mark, [mark.x0, mark.y0, mark.x1, mark.y1], (i, style) => {
      // Whole pixels, so that a box hides the one beneath it without a fringe.
      const [x0, y0, x1, y1] = view.corners(mark, i).map(Math.round);
      if (style) ctx.fillRect(x0, y0, x1 - x0, y1 - y0);
      if (!mark.outline) return;
      const fill = ctx.fillStyle;
      pen(ctx, mark.outline);
      ctx.strokeRect(x0 + 0.5, y0 + 0.5, x1 - x0, y1 - y0);
      ctx.fillStyle = fill;
    });
  },

  text(ctx, mark, view) {
    ctx.font = `${mark.bold ? 650 : 400} ${mark.size}px ${view.font}`;
    const limit = mark.wrap && Math.abs(view.x(mark.wrap) - view.x(0));
    const share = { left: 0, center: 0.5, right: 1 }[mark.align];
    each(ctx, mark, [mark.x, mark.y, mark.text], (i) => {
      const lines = wrap(ctx, String(item(mark.text, i)), limit);
      const [leading, half] = [mark.size * 1.15, (lines.length * mark.size * 1.15) / 2];
      const middle = clamp(view.y(item(mark.y, i)) + (mark.dy ?? 0), half, view.height - half);
      lines.forEach((line, row) => {
        const width = ctx.measureText(line).width;
        const left = view.x(item(mark.x, i)) + (mark.dx ?? 0) - share * width;
        const place = [clamp(left, mark.inside ? view.left + 3 : 0, (mark.inside ? view.right : view.width) - width), middle - half + (row + 0.5) * leading];
        if (mark.halo !== false) {
          Object.assign(ctx, { strokeStyle: view.paper, lineWidth: 3 }).setLineDash([]);
          ctx.strokeText(line, ...place);
        }
        ctx.fillText(line, ...place);
      });
    });
  },

  image(ctx, mark, view) {
    const [x0, y0, x1, y1] = view.corners(mark, 0);
    Object.assign(ctx, { imageSmoothingEnabled: !!mark.smooth, globalAlpha: mark.opacity ?? 1 });
    ctx.transform(x1 - x0, 0, 0, y1 - y0, x0, y0);
    ctx.drawImage(bitmap(mark.grid, ctx, mark.style.colour), 0, 0, 1, 1);
  },

  rule(ctx, mark, view) {
    each(ctx, mark, [mark.x], (i) => {
      ctx.beginPath();
      ctx.moveTo(view.x(item(mark.x, i)), view.top);
      ctx.lineTo(view.x(item(mark.x, i)), view.bottom);
      ctx.stroke();
    });
  },
};

export const labelFont = (font) => `600 13px ${font}`;

/** Line names in the right margin, pushed apart where they would overlap. */
export function paintLabels(ctx, labels, view) {
  const LEADING = 14;
  const placed = labels
    .filter((label) => label.y !== null && label.text)
    .map((label) => ({ ...label, y: clamp(view.y(label.y), view.top + 2, view.bottom) }))
    .sort((a, b) => a.y - b.y);
  placed.forEach((label, i) => (label.y = Math.max(label.y, (placed[i - 1]?.y ?? -99) + LEADING)));
  ctx.font = labelFont(view.font);
  let floor = view.bottom;
  for (const label of placed.reverse()) {
    const y = Math.min(label.y, floor);
    floor = y - LEADING;
    ctx.fillStyle = label.style.colour;
    ctx.fillText(label.text, view.right + 7, y);
  }
}
