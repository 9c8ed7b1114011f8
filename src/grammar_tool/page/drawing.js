// The drawings that the page lays out itself: railroad diagrams, and a state among its neighbours.

const BOX_HEIGHT = 26;
const BEND = 10;

/** @param {Label} label */
function boxWidth(label) {
  return label.text.length * LETTER + 18;
}

/** `x` is the box's left edge, and `y` its middle.
 * @param {Label} label @param {number} x @param {number} y */
function drawBox(label, x, y, width = boxWidth(label)) {
  const rx = label.kind.includes("token") ? BOX_HEIGHT / 2 : 3;
  const parts = [
    svg("rect", { x, y: y - BOX_HEIGHT / 2, width, height: BOX_HEIGHT, rx }),
    svg("text", { x: x + 9, y }, [label.text]),
  ];
  return label.target ? svg("a", { class: label.kind, href: `#${placeText(label.target)}` }, parts)
                      : svg("g", { class: label.kind }, parts);
}

/** @param {string} steps */
function drawPath(steps) {
  return svg("path", { d: steps });
}

/** A drawing shrinks to fit, but only so far: past that it scrolls.
 * @param {string} title @param {number} width @param {number} height @param {Element[]} parts */
function picture(title, width, height, parts) {
  const style = `max-width: ${width / 16}rem; min-width: ${(width / 16) * 0.7}rem`;
  const attributes = { viewBox: `0 0 ${width} ${height}`, style, role: "group", "aria-label": title };
  return html("div", [svg("svg", attributes, parts)], { class: "diagram" });
}

// ---- Railroad diagrams ----

/** A piece of track. It enters on the left and leaves on the right at the same height, and reaches
 * `BOX_HEIGHT / 2` above that and `depth` below.
 * @typedef {{width: number, depth: number, draw: (x: number, y: number) => Element[]}} Track */

/** @param {Label} label @returns {Track} */
function station(label) {
  return { width: boxWidth(label), depth: BOX_HEIGHT / 2, draw: (x, y) => [drawBox(label, x, y)] };
}

/** One after another.
 * @param {Track[]} tracks @returns {Track} */
function series(tracks) {
  const gap = 12;
  return {
    width: tracks.reduce((sum, track) => sum + track.width + gap, gap),
    depth: tracks.reduce((most, track) => Math.max(most, track.depth), 4),
    draw(x, y) {
      /** @type {Element[]} */
      const parts = [drawPath(`M${x} ${y}h${gap}`)];
      for (const track of tracks) {
        parts.push(...track.draw(x + gap, y));
        x += gap + track.width;
        parts.push(drawPath(`M${x} ${y}h${gap}`));
      }
      return parts;
    },
  };
}

/** Any one of them.
 * @param {Track[]} tracks @returns {Track} */
function choice(tracks) {
  if (tracks.length === 1) return tracks[0];
  const inner = Math.max(...tracks.map((track) => track.width));
  const drops = [0];
  for (const track of tracks) drops.push(drops[drops.length - 1] + track.depth + 7 + BOX_HEIGHT / 2);
  return {
    width: inner + 4 * BEND,
    depth: drops[tracks.length - 1] + tracks[tracks.length - 1].depth,
    draw: (x, y) => tracks.flatMap((track, i) => {
      const b = BEND, fall = drops[i] - 2 * b;
      const wayIn = i ? `q${b} 0 ${b} ${b}v${fall}q0 ${b} ${b} ${b}` : `h${2 * b}`;
      const wayOut = i ? `q${b} 0 ${b} ${-b}v${-fall}q0 ${-b} ${b} ${-b}` : `h${2 * b}`;
      const end = `M${x + 2 * b + track.width} ${y + drops[i]}h${inner - track.width}`;
      return [drawPath(`M${x} ${y}${wayIn}${end}${wayOut}`), ...track.draw(x + 2 * b, y + drops[i])];
    }),
  };
}

/** Once or more: a line leads back underneath.
 * @param {Track} track @returns {Track} */
function loop(track) {
  const b = BEND, drop = Math.max(track.depth + 9, 2 * b), fall = drop - 2 * b;
  return {
    width: track.width + 2 * b,
    depth: drop + 4,
    draw: (x, y) => [
      drawPath(`M${x} ${y}h${b}m${track.width} 0h${b}m${-b} 0q${b} 0 ${b} ${b}v${fall}` +
               `q0 ${b} ${-b} ${b}h${-track.width}q${-b} 0 ${-b} ${-b}v${-fall}q0 ${-b} ${b} ${-b}`),
      drawPath(`M${x + b + track.width / 2 + 4} ${y + drop - 4}l-7 4l7 4`),
      ...track.draw(x + b, y),
    ],
  };
}

/** @param {string} title @param {Track} track */
function drawRailroad(title, track) {
  const whole = series([track]), y = BOX_HEIGHT / 2 + 2;
  const ends = drawPath(`M2 ${y - 8}v16m${whole.width} 0v-16`);
  return picture(title, whole.width + 4, y + Math.max(whole.depth, 8) + 2, [ends, ...whole.draw(2, y)]);
}

// ---- A node among its neighbours ----

/** @typedef {{edge: Label, node: Label}} Successor */

/** @param {string} title @param {Label[]} before @param {Label} edgeIn @param {Label} centre
 * @param {Successor[]} after */
function drawMap(title, before, edgeIn, centre, after) {
  const row = BOX_HEIGHT + 7, curve = 44, arrow = "m-7 -4l7 4l-7 4";
  const height = Math.max(before.length, after.length, 1) * row, middle = height / 2;
  /** @param {Label[]} labels */
  const widest = (labels) => Math.max(0, ...labels.map(boxWidth));
  /** @param {number} index @param {number} count */
  const middleOf = (index, count) => middle + (index - (count - 1) / 2) * row;
  /** @param {number} x @param {number} from @param {number} to */
  const bend = (x, from, to) => `M${x} ${from}C${x + curve / 2} ${from} ${x + curve / 2} ${to} ${x + curve} ${to}`;

  const parts = [];
  let x = 2;
  if (before.length) {
    const width = widest(before);
    before.forEach((label, i) => {
      const y = middleOf(i, before.length);
      parts.push(drawPath(bend(x + width, y, middle)), drawBox(label, x, y, width));
    });
    x += width + curve;
    parts.push(drawPath(`M${x} ${middle}h${boxWidth(edgeIn) + 20}${arrow}`), drawBox(edgeIn, x, middle));
    x += boxWidth(edgeIn) + 20;
  }
  parts.push(drawBox(centre, x, middle));
  x += boxWidth(centre);
  const run = widest(after.map(({ edge }) => edge)) + 20, width = widest(after.map(({ node }) => node));
  after.forEach(({ edge, node }, i) => {
    const y = middleOf(i, after.length);
    parts.push(drawPath(`${bend(x, middle, y)}h${run}${arrow}`), drawBox(edge, x + curve, y),
               drawBox(node, x + curve + run, y, width));
  });
  return picture(title, x + (after.length ? curve + run + width : 0) + 2, height, parts);
}
