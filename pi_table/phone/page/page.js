// The guests' page. Names and stakes only ever go into textContent.
import { showHost } from "./host.js";

export const $ = (id) => document.getElementById(id);
export let words = {};
export let view = null;
let language = null;
let stream = null;
let hiding = null;

export function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function tell(text, stay = false) {
  clearTimeout(hiding);
  Object.assign($("message"), { textContent: text, hidden: !text });
  if (!stay) hiding = setTimeout(() => ($("message").hidden = true), 5000);
}

export async function send(path, body = {}) {
  try {
    const headers = { "Content-Type": "application/json" };
    const reply = await fetch(path, { method: "POST", headers, body: JSON.stringify(body) });
    const said = await reply.json();
    if (said.confirm) return confirm(said.confirm) && send(path, { ...body, confirmed: true });
    tell(said.error ?? "");
    return reply.ok;
  } catch {
    tell(words.offline);
    return false;
  }
}

const isRed = (card) => /[HD]$|^CJ$/.test(card);

function showButton(round, you) {
  const playing = round?.open && round.players.includes(you);
  const mine = playing && round.turn === you;
  $("draw").hidden = !you || !round?.open;
  $("draw").disabled = !mine || round.real_deck;
  const label = !playing ? "next_round" : !mine ? "wait" : round.real_deck ? "flip_real" : "draw";
  $("draw").textContent = words[label];
}

function showPlayers(round, you) {
  const ordered = round && !round.open && round.ranking.length > 0;
  const names = round?.open ? round.players : ordered ? round.ranking : view.seats;
  $("players").replaceChildren(
    ...names.map((name, seat) => {
      const row = element("li", "", round?.turn === name ? "turn" : "");
      const chance = round?.open && round.chances ? `${Math.round(round.chances[seat] * 100)}%` : "";
      row.append(element("bdi", name), element("span", name === you ? words.you : ""));
      row.append(element("span", ordered ? `#${seat + 1}` : chance));
      return row;
    }),
  );
}

function show() {
  const { round, you } = view;
  const last = round?.flips.at(-1);
  $("join").hidden = Boolean(you);
  $("leave").hidden = !you;
  $("caption").textContent = !round ? words.waiting : round.picked ? words.picked : round.turn === you ? words.turn : "";
  $("who").textContent = round?.picked ?? round?.turn ?? "";
  $("stake").textContent = (round ?? view).stake;
  $("reason").textContent = round?.open ? round.reason : "";
  const owed = round?.owed ? ` · ${words.owed} ${round.owed}` : "";
  $("counts").textContent = round?.open ? `${words.left} ${round.cards_left}${owed}` : "";
  Object.assign($("card"), { hidden: !last, textContent: last?.name ?? "" });
  $("card").className = last ? `${isRed(last.card) ? "red" : ""} ${last.name.length > 3 ? "long" : ""}` : "";
  $("flips").replaceChildren(...(round?.flips ?? []).map((f) => element("span", f.name, isRed(f.card) ? "red" : "")));
  showButton(round, you);
  showPlayers(round, you);
  showHost();
}

async function learnWords(code) {
  words = await (await fetch("words")).json();
  document.documentElement.lang = language = code;
  for (const node of document.querySelectorAll("[data-word]")) node.textContent = words[node.dataset.word];
}

function connect() {
  stream?.close();
  const opened = (stream = new EventSource("events"));
  let fresh = true;
  opened.onmessage = async ({ data }) => {
    const wasMine = view?.round?.turn === view?.you;
    view = JSON.parse(data);
    if (fresh) tell("");
    fresh = false;
    if (view.language !== language) await learnWords(view.language);
    if (view.you && view.round?.turn === view.you && !wasMine) navigator.vibrate?.(120);
    show();
  };
  opened.onerror = async () => {
    opened.close();
    const reply = await fetch("words").catch(() => null);
    const expired = reply?.status === 403;
    tell(expired ? await reply.text() : (words.offline ?? "…"), true);
    $("draw").disabled = true;
    if (!expired) setTimeout(() => stream === opened && connect(), 1500);
  };
}

$("join").onsubmit = (event) => {
  event.preventDefault();
  send("guest/join", { name: $("name").value });
};
$("draw").onclick = async () => {
  $("draw").disabled = true;
  if (!(await send("guest/draw", { round: view.round.round, revision: view.round.revision }))) show();
};
$("leave").onclick = () => confirm(`${words.leave}?`) && send("guest/leave");
// A sleeping phone's connection dies without a word.
document.onvisibilitychange = () => (document.hidden ? stream?.close() : connect());
connect();
