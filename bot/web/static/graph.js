// Draws the chance game by game, filled towards whoever leads, as an evaluation graph is.

import { element, shape } from "./elements.js";

export function graph(points) {
  const corners = points.map(({ x, chance }) => [100 * x, 100 * (1 - chance)]);
  const outline = [[corners[0][0], 50], ...corners, [corners.at(-1)[0], 50]];
  const lead = element("div", "lead");
  lead.style.clipPath = `polygon(${outline.map(([x, y]) => `${x}% ${y}%`)})`;
  const line = shape("path", { class: "line", d: `M${corners.join("L")}` });
  const marks = points.flatMap(({ chance, text, score }, index) => {
    if (!text) return [];
    const dot = element("i", chance < (points[index - 1]?.chance ?? 0.5) - 0.005 ? "dot falling" : "dot", element("b", "", text));
    const tick = element("span", "tick", score);
    dot.style.left = tick.style.left = `${corners[index][0]}%`;
    dot.style.top = `${corners[index][1]}%`;
    return [dot, tick];
  });
  return [lead, shape("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, line), ...marks];
}
