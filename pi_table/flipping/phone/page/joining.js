// Taking a seat, and leaving it.
/** @import { View } from "./view" */
import { ask, askOnce, button, face, fill } from "./controls.js";
import { $, element, find, words } from "./link.js";

const name = find("#name", HTMLInputElement);

/** @param {View} view */
function seatButtons({ seats, animals, with_phone }) {
  const buttons = seats.map((seat, number) => {
    const claim = button("", () => askOnce("guest", "join", { seat, name: name.value }));
    claim.append(face(animals[number]), element("bdi", seat));
    if (with_phone.includes(seat)) claim.append(element("small", words.has_phone));
    return claim;
  });
  return [...buttons, button(words.new_seat, () => askOnce("guest", "join", { new: true, name: name.value }))];
}

/** @param {View} view */
export function showJoining(view) {
  const { you, seats, animals, with_phone } = view;
  $("ousted").hidden = !view.ousted;
  $("join").hidden = Boolean(you);
  $("claim").hidden = Boolean(you);
  $("leave").hidden = !you;
  $("name-label").textContent = words.optional;
  fill("free-seats", [seats, animals, with_phone], () => seatButtons(view));
}

$("join").onsubmit = (event) => {
  event.preventDefault();
  ask("guest", "join", { name: name.value });
};
$("leave").onclick = () => confirm(words.leave_sure) && askOnce("guest", "leave");
