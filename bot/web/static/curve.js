// Draws the outline that the server measured, and glides from one to the next.

import { shape } from "./elements.js";

const GLIDE_MS = 900;
const HEADROOM = 0.94; // so that the line's own width is not cut off at the peak

const between = (from, to, share) => from + (to - from) * share;
const path = (points) => `M${points.map(([x, y]) => `${x.toFixed(4)},${(1 - HEADROOM * y).toFixed(4)}`).join("L")}`;

export class Curve {
  #band = shape("path", { class: "band" });
  #mean = shape("path", { class: "mean" });
  #line = shape("path", { class: "line" });
  #drawn = null;
  #frame = 0;
  node = shape("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, this.#band, this.#mean, this.#line);

  moveTo(target, { glide }) {
    cancelAnimationFrame(this.#frame);
    const from = this.#drawn;
    if (!glide || !from) return this.#draw(target);
    const start = performance.now();
    const step = () => {
      const elapsed = Math.min((performance.now() - start) / GLIDE_MS, 1);
      const share = 1 - (1 - elapsed) ** 3;
      const blend = (key) => target[key].map((to, index) => between(from[key][index], to, share));
      this.#draw({ xs: blend("xs"), ys: blend("ys"), band: blend("band"), mean: between(from.mean, target.mean, share) });
      if (elapsed < 1) this.#frame = requestAnimationFrame(step);
    };
    step();
  }

  #draw(curve) {
    this.#drawn = curve;
    const { xs, ys, mean, band: [low, high] } = curve;
    const points = xs.map((x, index) => [x, ys[index]]);
    const at = (x) => {
      const next = xs.findIndex((one) => one > x);
      if (next < 1) return [x, ys.at(next)];
      return [x, between(ys[next - 1], ys[next], (x - xs[next - 1]) / (xs[next] - xs[next - 1]))];
    };
    const within = points.filter(([x]) => low < x && x < high);
    this.#band.setAttribute("d", path([[low, 0], at(low), ...within, at(high), [high, 0]]));
    this.#mean.setAttribute("d", path([[mean, 0], at(mean)]));
    this.#line.setAttribute("d", path(points));
  }
}
