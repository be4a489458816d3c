// Buttons under a field that offer its values. In an OBS dock, a <datalist> does not open.

import { element } from "./elements.js";

const SHOWN = 4;
const fold = (text) => text.normalize("NFKC").toLowerCase().replaceAll(" ", "");

export class Suggestions {
  node = element("div", "shortcuts");
  #offered = null;

  constructor(onPick) {
    this.node.onclick = ({ target }) => {
      if (target.value) onPick(target.ariaPressed === "true" ? "" : target.value);
    };
  }

  // `choices` are values with their labels, the latest first. Part of one narrows them down.
  show(choices, text, { sorted }) {
    const isChosen = (value) => fold(value) === fold(text);
    const fitting = choices.filter(([value]) => fold(value).includes(fold(text)));
    const isPart = fitting.some(([value]) => !isChosen(value));
    const offered = (isPart && !choices.slice(0, SHOWN).some(([value]) => isChosen(value)) ? fitting : choices).slice(0, SHOWN);
    if (sorted) offered.sort(); // so that they seldom move
    if (JSON.stringify(offered) !== this.#offered) {
      this.#offered = JSON.stringify(offered);
      this.node.replaceChildren(...offered.map(([value, label]) => Object.assign(element("button", "", label), { value, type: "button" })));
    }
    for (const button of this.node.children) button.ariaPressed = isChosen(button.value);
  }
}
