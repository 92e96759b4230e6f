// The host's controls. The server refuses them for a guest, whatever this page shows.
import { $, element, send, words } from "./link.js";
import { view } from "./page.js";

let shown = "";

function button(text, action, label = text) {
  return Object.assign(element("button", text), { onclick: action, ariaLabel: label });
}

function seatRow(name, seat) {
  const earlier = () => {
    const names = view.seats.filter((other) => other !== name);
    names.splice((seat + view.seats.length - 1) % view.seats.length, 0, name);
    send("host/seats", { names });
  };
  const rename = () => {
    const to = prompt(words.rename, name);
    if (to !== null) send("host/rename", { name, to });
  };
  const row = element("li");
  row.append(element("bdi", name), button("↑", earlier, words.earlier), button(words.rename, rename));
  row.append(button(words.remove, () => send("host/remove", { name })));
  return row;
}

function flipRow(flip, place) {
  const { round, revision } = view.host.correctable;
  const correct = (how) => () => {
    const card = how === "remove" ? "" : prompt(words.which);
    if (card !== null) send("host/correct", { round, revision, flip: place, how, card });
  };
  const row = element("li");
  row.append(element("span", `${place + 1}. ${flip.name} · ${flip.player}`));
  row.append(...["change", "insert", "remove"].map((how) => button(words[how], correct(how))));
  return row;
}

function wire() {
  const settings = (key, value) => ($(key).onchange = () => send("host/settings", { [key]: value($(key)) }));
  settings("real_deck", (box) => box.checked);
  settings("ranking", (box) => box.checked);
  settings("volume", (slider) => Number(slider.value));
  settings("language", (list) => list.value);
  $("start").onclick = () => {
    const round = view.round?.round;
    if (!view.round?.open || confirm(words.abandon)) send("host/start", { round });
  };
  $("enter").onclick = () => {
    const { round, revision } = view.round;
    const card = prompt(words.which);
    if (card !== null) send("host/enter", { round, revision, card });
  };
  $("add").onsubmit = async (event) => {
    event.preventDefault();
    const field = $("add").elements[0];
    if (await send("host/seats", { names: [...view.seats, field.value] })) field.value = "";
  };
  $("set-stake").onsubmit = (event) => {
    event.preventDefault();
    send("host/stake", { stake: $("set-stake").elements[0].value });
  };
}

export function showHost() {
  const { host, seats, stake, language, round } = view;
  $("host").hidden = !host;
  if (!host) return;
  $("enter").hidden = !(round?.open && round.real_deck);
  const state = JSON.stringify([host, seats, stake, language]);
  if (state === shown) return; // leave alone what the host is in the middle of
  if (!shown) wire();
  shown = state;
  $("seats").replaceChildren(...seats.map(seatRow));
  const field = $("set-stake").elements[0];
  if (document.activeElement !== field) field.value = stake;
  $("real_deck").checked = host.real_deck;
  $("ranking").checked = host.ranking;
  $("volume").value = host.volume;
  $("language").value = language;
  $("correct").hidden = !host.correctable;
  $("corrections").replaceChildren(...(host.correctable?.flips ?? []).map(flipRow).reverse());
}
