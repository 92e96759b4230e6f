// The guests' page for any game of flips. `?game=NAME` chooses which.
/** @import { Round, RulesPage, View } from "./view" */
import { cardFace, face, fill, isRed, percent, setUp } from "./controls.js";
import { showHost } from "./host.js";
import { showJoining } from "./joining.js";
import { $, element, follow, showHeader, tell, words } from "./link.js";
import { showTurn } from "./turn.js";

// On a link that somebody chose, so that the table does not lead them away until a round starts.
// The number of the round that was in play then, if any, follows it.
const STAY = "#stay";
const chosenGame = new URLSearchParams(location.search).get("game");
/** @type {View} */
let view;
let connected = false;

/** @param {string} name */
function animalOf(name) {
  const { seats, animals, round } = view;
  return animals[seats.indexOf(name)] ?? round?.animals[round.players.indexOf(name)];
}

/** @param {{reward: boolean}} staked */
const kindOfStake = ({ reward }) => (reward ? words.prize : words.forfeit);

/** @param {Round | null} round */
function showNow(round) {
  const mine = Boolean(view.you) && round?.turn === view.you;
  const who = round?.outcome?.headline ?? round?.turn ?? view.you ?? "";
  $("now").className = mine ? "mine" : round?.outcome?.headline ? "result" : "";
  $("now").classList.toggle("reward", Boolean(round?.reward));
  $("note").textContent = round?.note ?? "";
  $("caption").textContent = !round ? words.waiting : (round.outcome?.caption ?? (mine ? words.turn : words.in_turn));
  $("who").textContent = who;
  $("stake").textContent = (round ?? view).stake;
  $("stake").dataset.label = (round ?? view).stake ? `${kindOfStake(round ?? view)}: ` : "";
  const changed = round && view.stake && (view.stake !== round.stake || view.reward !== round.reward);
  $("next-stake").textContent = changed ? `${words.next_stake} ${view.stake} (${kindOfStake(view)})` : "";
  fill("face", who && animalOf(who), () => (who ? [face(animalOf(who))] : []));
  $("help").hidden = !round?.help;
  $("help-label").textContent = round?.help?.label ?? "";
  fill("help-cards", round?.help, () => round?.help?.cards.map((card) => cardFace(card)) ?? []);
}

/** @param {Round | null} round */
function showFlips(round) {
  const flips = round?.flips ?? [];
  const last = flips.at(round?.deciding?.flip ?? -1);
  fill("flips", flips, () => flips.map(({ name, card }) => element("span", name, isRed(card) ? "red" : "")));
  $("last").hidden = !last;
  if (!round || !last) return;
  fill("card", last, () => [cardFace(last.card, last.name)]);
  $("flipped-by").textContent = round.deciding ? last.player : `${words.last_card} · ${last.player}`;
  $("reason").textContent = round.deciding?.reason ?? round.reason;
  const owed = round.owed ? ` · ${words.owed}\u00a0${round.owed}` : "";
  $("counts").textContent = round.open ? `${words.left} ${round.cards_left}${owed}` : "";
}

/** @param {Round | null} round */
function rowsOf(round) {
  if (!round || !(round.goes_on || round.ranking.length)) {
    return (view.counted ? view.seats : []).map((name) => ({ name, notes: [""], kind: "" }));
  }
  const seated = round.players.flatMap((name, seat) => (round.gone.includes(seat) ? [] : [{ name, seat }]));
  if (!round.open) {
    const names = new Set([...round.ranking, ...seated.map(({ name }) => name)]);
    return [...names].map((name, place) => {
      const badge = round.badges?.[round.players.lastIndexOf(name)] ?? "";
      return { name, notes: [badge, place < round.ranking.length ? words.place.replace("{}", String(place + 1)) : ""], kind: "" };
    });
  }
  const playing = seated.map(({ name, seat }) => ({
    name,
    notes: [round.badges?.[seat] || (round.chances ? percent(round.chances[seat]) : "")],
    kind: round.turn === name ? "turn" : "",
  }));
  return [...playing, ...view.waiting.map((name) => ({ name, notes: [words.waits], kind: "waits" }))];
}

/** @param {Round | null} round */
function showPlayers(round) {
  const rows = rowsOf(round);
  $("chances").textContent = round?.open && round.chances ? words.chances : "";
  fill("players", [rows, view.you, view.animals], () =>
    rows.map(({ name, notes, kind }) => {
      const row = element("li", "", kind);
      const who = element("div", "", "who");
      who.append(element("bdi", name), element("span", name === view.you ? words.you : ""));
      if (animalOf(name)) row.append(face(animalOf(name)));
      row.append(who, ...notes.map((text) => element("span", text)));
      return row;
    }),
  );
}

/** @param {RulesPage} page */
function rulesOf([title, line, panels]) {
  const rows = panels.map(([cards, heading, text]) => {
    const row = element("div", "", "row");
    const about = element("p", text);
    const faces = cards.split(" ").filter((card) => card !== "back");
    about.prepend(element("b", heading));
    row.append(...faces.map((card) => Object.assign(cardFace(card), { loading: "lazy" })), about);
    return row;
  });
  return [element("h3", title), element("small", line), ...rows];
}

function showGames() {
  const others = view.games.filter(({ name }) => name !== view.game);
  const onTable = others.find(({ name, page }) => name === view.on_table && page.startsWith("./?"));
  const stay = STAY + (view.live_round ?? "");
  const stays = view.live_round ? location.hash === stay : location.hash.startsWith(STAY);
  if (onTable && !stays) location.replace(onTable.page);
  else if (stays && location.hash !== stay) history.replaceState(null, "", stay);
  if (view.on_table === view.game && location.hash) history.replaceState(null, "", location.search || "./");
  fill("games", [others, stay], () =>
    others.map(({ title, page }) => Object.assign(element("a", title), { href: page.startsWith("./?") ? page + stay : page })),
  );
}

function show() {
  const { round, you, waiting, rules } = view;
  const isStranger = view.resting && !you && !view.host; // the names may be those of the last group
  $("resting").hidden = !isStranger;
  $("table").hidden = isStranger;
  fill("rules", rules, () => rules.flatMap(rulesOf));
  showGames();
  showHeader(view.game, view);
  $("goal").textContent = view.goal;
  document.body.classList.toggle("host", Boolean(view.host));
  if (isStranger) return;
  showJoining(view);
  showNow(round);
  showTurn(round, you, waiting, connected);
  showFlips(round);
  showPlayers(round);
  showHost(view);
}

follow({
  folder: chosenGame ? `${encodeURIComponent(chosenGame)}/` : "",
  /** @param {View} latest */
  show(latest) {
    const wasMine = view?.round?.turn === view?.you;
    if (view?.you && !latest.you) {
      if (!latest.ousted) tell(words.unseated);
      scrollTo(0, 0);
    }
    view = latest.round?.past ? { ...latest, round: null } : latest;
    connected = true;
    setUp(view.game, show);
    show();
    if (view.you && view.round?.turn === view.you && !wasMine) {
      navigator.vibrate?.(120);
      if (!document.activeElement?.matches("#host input")) scrollTo(0, 0);
    }
  },
  lost() {
    connected = false;
    if (view) show();
  },
});
