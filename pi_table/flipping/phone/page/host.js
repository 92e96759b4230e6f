// The host's controls. The server refuses them for a guest, whatever this page shows.
/** @import { Correctable, Flip, Host, Question, View } from "./view" */
import { ask, askOnce, button, cooling, fill, isRed } from "./controls.js";
import { $, element, find, words } from "./link.js";
import { showPicker } from "./picker.js";

const realDeck = find("#real_deck", HTMLInputElement);
const modes = find("#mode", HTMLSelectElement);
const volume = find("#volume", HTMLInputElement);
const languages = find("#language", HTMLSelectElement);
const newName = find("#add input", HTMLInputElement);
const newStake = find("#set-stake input", HTMLInputElement);
/** @type {View} */
let view;
let settingsShown = "";
let typingStake = false;
/** @type {{title: string, body: {round: number, revision: number, flip: number, how: string}} | null} */
let correcting = null;

const answering = () => ({ round: view.round?.round, revision: view.round?.revision });

/**
 * @param {string} name
 * @param {number} seat
 */
function seatRow(name, seat) {
  const earlier = () => {
    const names = view.seats.filter((other) => other !== name);
    names.splice((seat + view.seats.length - 1) % view.seats.length, 0, name);
    askOnce("host", "seats", { names });
  };
  const rename = () => {
    const to = prompt(words.rename, name);
    if (to !== null) ask("host", "rename", { name, to });
  };
  const row = element("li");
  row.append(element("bdi", name), button("↑", earlier, { ariaLabel: words.earlier, disabled: cooling }));
  row.append(button(words.rename, rename));
  row.append(button(words.remove, () => askOnce("host", "remove", { name }), { disabled: cooling }));
  return row;
}

/**
 * @param {Correctable} correctable
 * @param {Flip} flip
 * @param {number} place
 */
function flipRow({ round, revision }, flip, place) {
  const label = `${place + 1}. ${flip.name} · ${flip.player}`;
  /** @param {string} how */
  const correct = (how) => () => {
    const body = { round, revision, flip: place, how };
    if (how === "remove") {
      askOnce("host", "correct", body);
      return;
    }
    correcting = { title: `${words[how]}: ${label}`, body };
    showHost(view);
    $("picker").scrollIntoView({ block: "center" });
  };
  const row = element("li");
  row.append(element("span", label));
  row.append(...["change", "insert", "remove"].map((how) => button(words[how === "remove" ? "delete" : how], correct(how), { disabled: cooling })));
  return row;
}

/** @param {string} card */
const enter = (card) => askOnce("host", "enter", { ...answering(), card });

/** @param {Question | null} asked */
function showQuestion(asked) {
  $("question").hidden = !asked;
  if (!asked) return;
  $("asked").textContent = asked.title;
  $("advice").textContent = asked.advice;
  Object.assign($("seen"), { src: asked.picture ?? "data:,", hidden: !asked.picture });
  const noCard = () => askOnce("host", "no_card", { ...answering(), question: asked.question });
  fill("guesses", [asked.question, asked.cards, cooling], () => [
    ...asked.cards.map(({ card, name }) => button(name, () => enter(card), { className: isRed(card) ? "red" : "", disabled: cooling })),
    button(words.no_card, noCard, { id: "no-card", disabled: cooling }),
  ]);
}

/** @param {Host} host */
function showRound({ correctable, question }) {
  const { round } = view;
  const real = round?.open && round.real_deck ? round : null;
  if (correcting && correcting.body.revision !== correctable?.revision) correcting = null;
  if (correcting) {
    const { title, body } = correcting;
    showPicker({ title, take: (card) => askOnce("host", "correct", { ...body, card }) });
  } else {
    showPicker(real && { title: `${words.enter} · ${real.turn}`, taken: real.flipped, take: enter });
  }
  showQuestion(correcting ? null : question);
  $("cancel").hidden = !correcting;
  Object.assign($("virtual"), { hidden: !real, disabled: cooling });
  Object.assign($("flip-for"), { hidden: !round?.open || round.real_deck || round.turn === view.you });
  Object.assign($("flip-for"), { disabled: cooling || round?.peeling });
  Object.assign($("start"), { textContent: round?.goes_on && !round.open ? round.next : words.start, disabled: cooling });
  $("start").className = round?.open ? "" : "main";
  $("correct").hidden = !correctable;
  fill("corrections", [correctable, cooling], () =>
    correctable ? correctable.flips.map((flip, place) => flipRow(correctable, flip, place)).reverse() : [],
  );
}

/** @param {Host} host */
function showSettings(host) {
  const state = JSON.stringify([host.real_deck, host.modes, host.volume, view.language]);
  if (state === settingsShown) return; // leave alone what the host is in the middle of
  settingsShown = state;
  realDeck.checked = host.real_deck;
  modes.replaceChildren(...host.modes.map(({ name, chosen }) => new Option(name, name, chosen, chosen)));
  volume.value = String(host.volume);
  languages.replaceChildren(...Object.entries(host.languages).map(([code, name]) => new Option(name, code)));
  languages.value = view.language;
}

/** @param {View} latest */
export function showHost(latest) {
  view = latest;
  const { host, seats, stake } = view;
  $("host").hidden = !host;
  $("host-round").hidden = !host;
  $("undo").hidden = !host?.undo;
  if (!host) return;
  find("#undo span", HTMLElement).textContent = host.undo;
  find("#undo button", HTMLButtonElement).disabled = cooling;
  fill("seats", [seats, cooling], () => seats.map(seatRow));
  if (!typingStake) newStake.value = stake;
  $("as-forfeit").ariaPressed = String(Boolean(stake) && !view.reward);
  $("as-prize").ariaPressed = String(view.reward);
  $("report-contents").textContent = host.report;
  showRound(host);
  showSettings(host);
}

/** @param {object | undefined} settings */
async function change(settings) {
  if (await ask("host", "settings", settings)) return;
  settingsShown = "";
  showHost(view);
}

/** @param {boolean} reward */
async function saveStake(reward) {
  $("which-kind").hidden = true;
  if (await ask("host", "stake", { stake: newStake.value, reward })) typingStake = false;
}

realDeck.onchange = () => change({ real_deck: realDeck.checked });
modes.onchange = () => change(view.host?.modes[modes.selectedIndex].settings);
volume.onchange = () => change({ volume: Number(volume.value) });
languages.onchange = () => change({ language: languages.value });
$("start").onclick = () => (!view.round?.open || confirm(words.abandon)) && askOnce("host", "start", answering());
$("flip-for").onclick = () => askOnce("host", "flip", answering());
$("virtual").onclick = () => askOnce("host", "virtual", answering());
find("#undo button", HTMLButtonElement).onclick = () => askOnce("host", "take_back");
$("cancel").onclick = () => {
  correcting = null;
  showHost(view);
};
$("add").onsubmit = async (event) => {
  event.preventDefault();
  if (await askOnce("host", "add", { name: newName.value })) newName.value = "";
};
newStake.oninput = () => {
  typingStake = true;
};
$("as-forfeit").onclick = () => saveStake(false);
$("as-prize").onclick = () => saveStake(true);
// Enter keeps the present stake's kind. With no stake there is none to keep.
$("set-stake").onsubmit = (event) => {
  event.preventDefault();
  if (view.stake || !newStake.value.trim()) {
    saveStake(view.reward);
    return;
  }
  $("which-kind").hidden = false;
  newStake.blur();
  $("set-stake").scrollIntoView({ block: "center" });
};
