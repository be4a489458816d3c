// The deck, the opponent's and the side, which are saved with the next result.

import { element } from "./elements.js";

const SHORTCUTS = 4;

export class Notes {
  #holder;
  #send;
  #shape = null;
  #rows = [];

  constructor(holder, send) {
    this.#holder = holder;
    this.#send = send;
  }

  // Rows stay in place while they can, so that a viewer's guess never interrupts the host's typing.
  show(notes) {
    const shape = JSON.stringify(notes.map(({ name, title }) => [name, title]));
    if (shape !== this.#shape) {
      this.#shape = shape;
      this.#rows = notes.map((note, index) => new Row(note, `note-${index}`, this.#send));
      this.#holder.replaceChildren(...this.#rows.map((row) => row.node));
    }
    notes.forEach((note, index) => this.#rows[index].show(note));
  }
}

class Row {
  #input = Object.assign(element("input"), { maxLength: 100, autocomplete: "off" });
  #list = element("datalist");
  #shortcuts = element("div", "shortcuts");
  #shown = {};

  constructor({ name, title, typed }, id, send) {
    this.#list.id = id;
    this.#input.setAttribute("list", id);
    this.#input.setAttribute("aria-label", title);
    this.#input.onchange = () => send(name, this.#input.value);
    this.#shortcuts.onclick = ({ target }) => {
      if (target.value) send(name, target.value === this.#shown.value ? "" : target.value);
    };
    this.node = element("fieldset", "", element("legend", "", title), ...(typed ? [this.#input, this.#list] : []), this.#shortcuts);
  }

  show({ value, choices, typed }) {
    if (JSON.stringify(choices) !== JSON.stringify(this.#shown.choices)) {
      const latest = choices.slice(0, SHORTCUTS);
      if (typed) latest.sort(); // so that they seldom move
      this.#list.replaceChildren(...choices.map(([one]) => new Option(one)));
      this.#shortcuts.replaceChildren(...latest.map(([one, label]) => Object.assign(element("button", "", label), { value: one })));
    }
    if (value !== this.#shown.value || document.activeElement !== this.#input) this.#input.value = value;
    for (const button of this.#shortcuts.children) button.setAttribute("aria-pressed", button.value === value);
    this.#shown = { value, choices };
  }
}
