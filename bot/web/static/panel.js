import { element, names } from "./elements.js";
import { follow } from "./follow.js";
import { Graphic } from "./graphic.js";
import { Notes } from "./notes.js";
import { Outbox } from "./outbox.js";
import { Suggestions } from "./suggestions.js";

const DOUBLE_TAP_MS = 500;
const CONFIRM_MS = 4_000;
const PREVIEW_MARGIN = 12;
const RESULTS = ["win", "loss", "draw"];

const $ = (id) => document.getElementById(id);
const previews = [new Graphic($("close-up")), new Graphic($("screen"))];
const miniature = $("miniature");
const recordField = $("start").elements.record;
const outbox = new Outbox({ onChange: show, onAnswer: (outcome, text) => (problem = outcome === "unsure" ? panel.words.unsure : text) });
const notes = new Notes($("notes"), (name, value) => outbox.change("note", name, value, { ...seen(), name, value }));
const records = new Suggestions((name) => {
  recordField.value = name;
  show();
});
let panel = null;
let connection = "offline"; // or "online", or "gone"
let problem = ""; // why the last request was refused, until the host does something else
let press = null; // the latest, with its outcome once that is known
let lastTap = { button: null, at: 0 };
let confirming = null;

const seen = () => ({ card: panel.card.id, version: panel.card.version });

function take(next) {
  const before = panel;
  panel = next;
  connection = "online";
  if (before?.language !== panel.language) build();
  if (before?.card?.id !== panel.card?.id) $("start").reset();
  if (before?.card?.version !== panel.card?.version) outbox.forgetAnswered();
  show();
}

function show() {
  if (!panel) return;
  const { card, scene, words } = panel;
  const look = Object.fromEntries(Object.entries(panel.look).map(([name, value]) => [name, outbox.wish("look", name)?.value ?? value]));
  const isOffline = connection !== "online" || (outbox.stalled && press?.outcome !== null);
  $("notice").textContent = connection === "gone" ? words.gone : isOffline ? words.offline : problem;
  document.querySelector("main").hidden = connection === "gone" && (!press || press.outcome === "done");
  document.body.dataset.accent = look.accent;
  $("running").hidden = !card;
  $("start").hidden = Boolean(card);
  records.show(panel.records.map((name) => [name, name]), recordField.value, { sorted: true });
  $("name").replaceChildren(...names(scene));
  $("streak").textContent = scene.streak;
  for (const figure of ["count", "chance"]) {
    $(figure).textContent = scene[figure].text;
    $(`${figure}-caption`).textContent = scene[figure].caption;
  }
  if (card) showButtons();
  $("next").hidden = !panel.notes?.length || scene.decided;
  $("saving").textContent = panel.saving;
  notes.show(panel.notes ?? [], `${card?.id} ${card?.version}`, (name) => outbox.wish("note", name));
  for (const radio of $("choices").querySelectorAll("input")) radio.checked = look[radio.name] === radio.value;
  const isUntitled = look.layout === "title" && panel.look.layout === "title" && !panel.title;
  for (const notice of document.querySelectorAll(".untitled")) notice.hidden = !isUntitled;
  for (const preview of previews) preview.show(panel, look);
  fitPreview();
}

// Nothing more can be pressed until the last press is answered and the score shows it.
function showButtons() {
  const { card, scene, words } = panel;
  const changesSince = press?.card === card.id ? card.version - press.version : Infinity;
  const ownChanges = [...RESULTS, "undo"].includes(press?.button) ? 1 : 0;
  const isUnseen = press?.outcome === "done" && changesSince < ownChanges;
  $("buttons").disabled = $("next").disabled = connection !== "online" || press?.outcome === null || isUnseen;
  for (const id of [...RESULTS, "lock"]) $(id).disabled = scene.decided;
  $("lock").value = card.locked ? "unlock" : "lock";
  $("lock").textContent = words[$("lock").value];

  let state = press && (press.outcome ?? (outbox.stalled ? "retrying" : "sending"));
  if (press?.outcome && press.card !== card.id) state = null;
  if (state === "done") state = changesSince > ownChanges ? null : RESULTS.includes(press.button) ? "counted" : state;
  $("outcome").className = state ?? "";
  $("outcome").textContent = [state && `${words[press.button]} · ${words[state]}`, scene.decided && words.decided].filter(Boolean).join(" — ");
}

// It is scaled, since a browser may refuse a small font.
function fitPreview() {
  const [holder, graphic] = [$("close-up"), $("close-up").lastChild];
  const room = (side) => (holder[side] - PREVIEW_MARGIN) / graphic[side];
  if (holder.offsetWidth) graphic.style.setProperty("--shrink", Math.min(1, room("offsetWidth"), room("offsetHeight")));
}

function build() {
  const { words, links } = panel;
  document.documentElement.lang = outbox.language = panel.language;
  document.title = `${words.title} · Shoritsu`;
  for (const node of document.querySelectorAll("[data-word]")) node.textContent = words[node.dataset.word];
  for (const input of $("start").querySelectorAll("input")) input.placeholder = words.optional;
  $("choices").replaceChildren(...panel.choices.map(choiceRow));
  $("choices").querySelector("[name=size]").closest("fieldset").before(miniature);
  $("links").lastElementChild.replaceChildren(...Object.entries(links).map(linkRow));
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
  const isHotkey = !["view", "file", "state"].includes(key);
  return element("li", "", element("span", "", isHotkey ? `${words.hotkey} · ${words[key]}` : words[key]), button);
}

function stopConfirming() {
  clearTimeout(confirming);
  confirming = null;
  $("end").textContent = panel.words.end;
  $("end").classList.remove("armed");
}

$("buttons").onclick = async ({ target, timeStamp }) => {
  if (!target.value) return;
  const doubled = lastTap.button === target && timeStamp - lastTap.at < DOUBLE_TAP_MS;
  if (doubled) return;
  lastTap = { button: target, at: timeStamp };
  if (target.value === "end" && !confirming) {
    target.textContent = panel.words.confirm;
    target.classList.add("armed");
    confirming = setTimeout(stopConfirming, CONFIRM_MS);
    return;
  }
  stopConfirming();
  const fields = { ...seen(), button: target.value, receipt: crypto.getRandomValues(new Uint32Array(4)).join("-") };
  press = { ...fields, outcome: null };
  show();
  press.outcome = await outbox.send("press", fields);
  show();
};

$("start").onsubmit = async (event) => {
  event.preventDefault();
  $("begin").disabled = true;
  await outbox.send("start", Object.fromEntries(new FormData(event.target)));
  $("begin").disabled = false;
  show();
};

$("choices").onchange = ({ target: { name, value } }) => outbox.change("look", name, value, { [name]: value });

recordField.closest("label").after(records.node);
recordField.oninput = $("look").ontoggle = window.onresize = show;

document.onpointerdown = () => {
  if (!problem) return;
  problem = "";
  show();
};

function lose(state) {
  connection = state;
  show();
}

follow({ onContent: take, onLost: () => lose("offline"), onGone: () => lose("gone") });
