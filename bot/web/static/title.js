// Lists a tournament's entrants, each over a bar as long as their chance of the title.

import { element } from "./elements.js";

export function contenders(rows) {
  return rows.map(({ name, text, share }) => {
    // Long names that start alike come with their ends, so it is the start that must give way.
    const pieces = name.split(/(?<=…)/).map((piece) => element("span", "", piece));
    const row = element("div", share ? "contender" : "contender out", ...pieces, element("b", "", text));
    row.style.backgroundSize = `${100 * share}% 0.3em, 100% 0.3em`;
    return row;
  });
}
