// Lays a scene out. Every layout has the same parts, and graphic.css arranges them.

import { Curve } from "./curve.js";
import { element, names } from "./elements.js";
import { graph } from "./graph.js";
import { contenders } from "./title.js";

// Whether a layout's lesser parts stand in a row, or are stacked as on the card.
const FLOWS = { bar: "row", versus: "row", card: "column", graph: "column", title: "column" };

export class Graphic {
  #curve = new Curve();
  #parts = {};
  #scene = null;
  #root;

  constructor(stage) {
    const part = (name, ...children) => (this.#parts[name] = element("div", name, ...children));
    this.#root = element(
      "div",
      "graphic",
      part("player", part("name"), part("detail")),
      part("rival", part("opponent")),
      part("count", part("count-text"), part("sides", part("wins"), part("losses")), part("captions", part("count-caption"), part("draws"))),
      part("tug", part("tug-share")),
      part(
        "shelf",
        part("form", part("recent"), part("streak")),
        part("chance", part("chance-text"), part("chance-caption")),
        part("plot", part("plot-title"), this.#curve.node, part("axis", part("left"), part("plot-caption"), part("right"))),
        part("graph"),
        part("audience", part("guess-win"), part("audience-caption"), part("guess-loss"), part("split", part("split-share"))),
      ),
      part("contenders"),
      part("flash"),
    );
    stage.append(this.#root);
  }

  hide() {
    this.#root.classList.remove("on-air");
    this.#scene = null;
  }

  show({ scene, title }, look) {
    const shown = look.layout === "title" ? title : scene;
    if (!shown) return this.hide();
    this.#root.lang = shown.language;
    Object.assign(this.#root.dataset, look, { flow: FLOWS[look.layout] });
    if (shown === title) this.#showTitle(title);
    else this.#showScene(scene, look);
    this.fit();
  }

  #showTitle({ name, detail, rows }) {
    this.#scene = null;
    this.#root.className = "graphic on-air";
    this.#parts.name.replaceChildren(...names({ name, contenders: [] }));
    this.#parts.detail.textContent = detail;
    this.#parts.contenders.replaceChildren(...contenders(rows));
  }

  #showScene(scene, look) {
    const before = this.#scene?.card === scene.card ? this.#scene : null;
    this.#scene = scene;
    const [name, opponent] = look.layout === "versus" ? scene.contenders : [scene.name, ""];
    this.#write({ ...scene, opponent }, FLOWS[look.layout]);
    this.#parts.name.replaceChildren(...names({ ...scene, name, versus: opponent ? "" : scene.versus }));
    this.#parts.graph.replaceChildren(...(look.layout === "graph" ? graph(scene.graph) : []));
    this.#mark({ ...scene, name, opponent });
    this.#parts.recent.replaceChildren(...scene.recent.map(([result, mark]) => element("i", `result-${result}`, mark)));
    this.#parts["tug-share"].style.width = `${100 * scene.chance.share}%`;
    this.#parts["split-share"].style.width = `${100 * (scene.audience?.share ?? 0.5)}%`;
    if (JSON.stringify(before?.curve) !== JSON.stringify(scene.curve)) {
      this.#curve.moveTo(scene.curve, { glide: before !== null });
    }
    if (before && scene.games > before.games) this.#celebrate(scene.recent.at(-1)[0]);
  }

  // Fonts differ from PC to PC, so what must shrink is measured: a card's figures, or a whole bar.
  fit() {
    const spills = (name) => this.#parts[name].scrollWidth > this.#parts[name].clientWidth;
    this.#root.classList.remove("long-figures");
    this.#root.classList.toggle("long-figures", ["count-text", "chance-text"].some(spills));
    const ems = Math.ceil(this.#root.offsetWidth / parseFloat(getComputedStyle(this.#root).fontSize));
    this.#root.style.setProperty("--widest", ems);
  }

  #write({ opponent, detail, count, chance, curve, streak, audience }, flow) {
    const texts = {
      opponent,
      detail,
      streak,
      wins: count.wins,
      losses: count.losses,
      "count-caption": count.caption,
      draws: count.draws,
      "chance-caption": chance.caption,
      "plot-title": curve.title,
      left: curve.left,
      right: curve.right,
      "plot-caption": flow === "row" ? curve.title : curve.caption,
      "guess-win": audience?.win,
      "guess-loss": audience?.loss,
      "audience-caption": audience?.caption,
    };
    for (const [key, text] of Object.entries(texts)) this.#parts[key].textContent = text ?? "";
    setFigure(this.#parts["count-text"], count.text);
    setFigure(this.#parts["chance-text"], chance.text);
  }

  #mark({ name, opponent, detail, curve, games, streak, winning, audience, decided, chance }) {
    const marks = {
      "on-air": true,
      nameless: !name && !detail,
      "long-name": [name, opponent].some((one) => [...one].length > 14),
      "peaks-left": curve.mean < 0.5,
      winning,
      decided,
      lost: decided && !chance.share,
      "no-curve": !curve.wanted,
      "no-form": !games && !streak,
      "no-audience": !audience,
      "no-guesses": audience?.share === null,
      locked: Boolean(audience?.locked),
    };
    for (const [mark, on] of Object.entries(marks)) this.#root.classList.toggle(mark, on);
  }

  #celebrate(result) {
    const easing = "cubic-bezier(0.2, 0.8, 0.2, 1)";
    const pop = (node, scale) => node.animate({ transform: [`scale(${scale})`, "none"] }, { duration: 600, easing });
    this.#parts.flash.dataset.result = result;
    this.#parts.flash.animate({ opacity: [0.45, 0] }, { duration: 900, easing: "ease-out" });
    pop(this.#parts.recent.lastChild, 1.9);
    for (const name of ["count-text", "sides"]) pop(this.#parts[name], 1.18);
  }
}

// Digits are large, and what stands between them, such as 勝 or %, is small.
function setFigure(node, text) {
  const pieces = /\d/.test(text) ? text.split(/([^\d.,]+)/) : [text];
  node.replaceChildren(...pieces.map((piece, index) => (index % 2 ? element("small", piece === "–" ? "dash" : "", piece) : piece)));
}
