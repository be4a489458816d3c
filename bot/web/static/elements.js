// Pages are built only from these, so a user's words are always text and never markup.

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

// Each name is cut short by itself, so that a long one never pushes the other out.
export function names({ name, versus, contenders: [player, opponent] }) {
  return (versus ? [player, versus, opponent] : [name]).map((text) => element("span", "", text));
}

export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}
