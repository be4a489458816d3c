// The deck, the opponent's and the side, which are saved with the next result.

import { element } from "./elements.js";
import { Suggestions } from "./suggestions.js";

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
  show(notes, game, wishFor) {
    const shape = JSON.stringify(notes.map(({ name, title }) => [name, title]));
    if (shape !== this.#shape) {
      this.#shape = shape;
      this.#rows = notes.map((note) => new Row(note, this.#send));
      this.#holder.replaceChildren(...this.#rows.map((row) => row.node));
    }
    notes.forEach((note, index) => this.#rows[index].show(note, game, wishFor(note.name)));
  }
}

class Row {
  #input = Object.assign(element("input"), { maxLength: 100, autocomplete: "off" });
  #suggestions;
  #game = null;
  #typedFor = null;

  constructor({ name, title, typed }, send) {
    this.#input.ariaLabel = title;
    // Every keystroke is sent, since a hotkey may score the game while the cursor is still here.
    this.#input.oninput = () => {
      this.#typedFor = this.#game;
      send(name, this.#input.value);
    };
    this.#suggestions = new Suggestions((value) => send(name, value));
    this.node = element("fieldset", "", element("legend", "", title), ...(typed ? [this.#input] : []), this.#suggestions.node);
  }

  show({ value, choices, typed }, game, wish) {
    this.#game = game;
    // The server respells a value, which must not happen under the host's fingers.
    const isBeingTyped = this.#input.matches(":focus") && (this.#typedFor === game || this.#input.value.trim() === value);
    const text = wish?.value ?? (isBeingTyped ? this.#input.value : value);
    if (this.#input.value !== text) this.#input.value = text;
    this.node.ariaBusy = Boolean(wish && !wish.answered);
    this.#suggestions.show(choices, text, { sorted: typed });
  }
}
