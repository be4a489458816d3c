import { element } from "./elements.js";
import { follow } from "./follow.js";
import { Graphic } from "./graphic.js";
import { Notes } from "./notes.js";

const DOUBLE_TAP_MS = 500;
const CONFIRM_MS = 4_000;
const PATIENCE_MS = 15_000;

const $ = (id) => document.getElementById(id);
const previews = [new Graphic($("close-up")), new Graphic($("screen"))];
const miniature = $("miniature");
const notes = new Notes($("notes"), (name, value) => send("note", { card: panel.card.id, name, value }));
let panel = null;
let sending = Promise.resolve();
let online = false;
let lastPress = { button: null, at: 0 };
let confirming = null;

function tell(text) {
  $("notice").textContent = text ?? "";
}

// One at a time, so that a deck that was just typed arrives before its result.
function send(form, fields) {
  tell("");
  sending = sending.then(() => post(form, fields));
}

async function post(form, fields) {
  try {
    const response = await fetch(`${location.pathname}/${form}`, {
      method: "POST",
      headers: { "Content-Type": "application/json", "Accept-Language": panel.language },
      body: JSON.stringify(fields),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    if (!response.ok) tell(await response.text());
  } catch {
    tell(panel.words.unsure);
  }
}

function show(next) {
  const before = panel;
  panel = next;
  if (!online) tell("");
  online = true;
  if (before?.language !== panel.language) build();
  const { card, scene, look, words } = panel;
  document.querySelector("main").hidden = $("buttons").disabled = $("next").disabled = false;
  document.body.dataset.accent = look.accent;
  $("running").hidden = !card;
  $("start").hidden = Boolean(card);
  $("records").replaceChildren(...panel.records.map((name) => new Option(name)));
  $("name").textContent = scene.name;
  $("streak").textContent = scene.streak;
  for (const figure of ["count", "chance"]) {
    $(figure).textContent = scene[figure].text;
    $(`${figure}-caption`).textContent = scene[figure].caption;
  }
  $("next").hidden = !panel.notes?.length;
  $("unsaved").hidden = Boolean(panel.notes);
  notes.show(panel.notes ?? []);
  $("lock").value = card?.locked ? "unlock" : "lock";
  $("lock").textContent = words[$("lock").value];
  for (const radio of $("choices").querySelectorAll("input")) radio.checked = look[radio.name] === radio.value;
  for (const preview of previews) preview.show(scene, look);
}

function build() {
  const { words, links } = panel;
  document.documentElement.lang = panel.language;
  document.title = `${words.title} · Shoritsu`;
  for (const node of document.querySelectorAll("[data-word]")) node.textContent = words[node.dataset.word];
  for (const input of $("start").querySelectorAll("input")) input.placeholder = words.optional;
  $("choices").replaceChildren(...panel.choices.map(choiceRow));
  $("choices").querySelector("[name=size]").closest("fieldset").before(miniature);
  const file = Object.assign(element("a", "", words.download), { href: `../view/${links.view.split("/").at(-1)}/file` });
  const [view, ...others] = Object.entries(links).map(linkRow);
  $("links").lastElementChild.replaceChildren(view, element("li", "", element("span", "", words.file), file), ...others);
}

function choiceRow({ name, title, values }) {
  const options = values.map(([value, label]) => {
    const option = element("label", "", Object.assign(element("input"), { type: "radio", name, value }), element("span", "", label));
    if (name === "accent") option.dataset.accent = value;
    return option;
  });
  return element("fieldset", "", element("legend", "", title), ...options);
}

// A dock may be on screen during a stream, so a link is copied without ever being shown.
function linkRow([key, url]) {
  const { words } = panel;
  const button = element("button", "", words.copy);
  button.onclick = () => {
    // `navigator.clipboard` is missing over plain HTTP, as from a phone.
    const fill = (event) => {
      event.clipboardData.setData("text/plain", url);
      event.preventDefault();
      button.textContent = words.copied;
      setTimeout(() => (button.textContent = words.copy), CONFIRM_MS);
    };
    document.addEventListener("copy", fill, { once: true });
    document.execCommand("copy");
  };
  const isHotkey = !["view", "state"].includes(key);
  return element("li", "", element("span", "", isHotkey ? `${words.hotkey} · ${words[key]}` : words[key]), button);
}

function stopConfirming() {
  clearTimeout(confirming);
  confirming = null;
  $("end").textContent = panel.words.end;
  $("end").classList.remove("armed");
}

$("buttons").onclick = ({ target, timeStamp }) => {
  if (!target.value) return;
  const doubled = lastPress.button === target && timeStamp - lastPress.at < DOUBLE_TAP_MS;
  if (doubled) return;
  lastPress = { button: target, at: timeStamp };
  if (target.value === "end" && !confirming) {
    target.textContent = panel.words.confirm;
    target.classList.add("armed");
    confirming = setTimeout(stopConfirming, CONFIRM_MS);
    return;
  }
  stopConfirming();
  send("press", { button: target.value, card: panel.card.id, version: panel.card.version });
};

$("start").onsubmit = (event) => {
  event.preventDefault();
  send("start", Object.fromEntries(new FormData(event.target)));
};

$("choices").onchange = () => send("look", Object.fromEntries(new FormData($("choices"))));

$("look").ontoggle = () => previews.forEach((preview) => preview.fit());

function goOffline(word) {
  online = false;
  $("buttons").disabled = $("next").disabled = true;
  tell(panel?.words[word]);
}

follow({
  onContent: show,
  onLost: () => goOffline("offline"),
  onGone() {
    goOffline("gone");
    document.querySelector("main").hidden = true;
  },
});
