"""The history, the attract mode and the operator's screens, for `tests.gallery`."""

from dataclasses import replace
from unittest import mock

import cv2

from pi_table.inputs import Key, Typed
from pi_table.kiosk.operator.guide import Guide
from pi_table.locale import _
from pi_table.phone import wifi
from pi_table.phone.wifi import Network, Security
from pi_table.storage import decks
from pi_table.voice.output import Device
from pi_table.voice.sound_cards import Socket, SoundCard
from tests.scenery import deck


def _table_settings(rig):
    heard = [
        Network("우리 카페 5G".encode(), Security.WPA, 88, joined=True),
        Network(b"iptime", Security.OPEN, 60),
        Network(b"SK_WiFiGIGA4F2C_2.4G", Security.WPA, 30),
    ]
    output = rig.app.speaker.output
    output.can_choose, output.device = True, Device("HDMI 0", "")
    output.cards = [
        SoundCard(Socket.USB, "UAC", "UACDemoV1.0"),
        SoundCard(Socket.HDMI, "", "HDMI 0"),
    ]
    rig.choose(_("Table settings"))
    yield "table-settings"
    rig.choose(_("Sound device"))
    yield "sound-devices"
    output.device = None
    rig.press(Key.BACK)
    with mock.patch.multiple(wifi, networks=lambda: heard, country=lambda: "KR"):
        rig.choose(_("Wi-Fi country"))
        rig.until(lambda: rig.shows("✓"))
        yield "wifi-country"
        rig.press(Key.BACK)
        rig.choose(_("Wi-Fi network"))
        rig.until(lambda: rig.shows("iptime"))
    yield "wifi"
    rig.press()
    rig.give(Typed("Latte&cake_42"))
    rig.navigator.top._switch()
    yield "wifi-password"
    while rig.screen != "OperatorMenu":
        rig.navigator.top.close()


def operator_tour(rig):
    rig.app.lineup.go_home()
    rig.choose(_("History"), _("ONE CARD ROULETTE"))
    yield "history"
    rig.press(Key.PREVIOUS)
    rig.press()
    yield "history-round"
    rig.app.lineup.go_home()
    rig.party.venue_profile.name.set("Café 달빛")
    rig.wait(125)
    rig.wait(20)
    yield "attract"
    rig.wait(22)
    yield "attract-finale"
    rig.press()
    rig.app.configuration.settings = replace(rig.app.configuration.settings, operator_pin="2468")
    rig.press(Key.MENU)
    yield "pin"
    rig.give(Typed("2468"))
    yield "operator"
    rig.party.venue_profile.add_stake(rig.party.stake, False)
    rig.party.venue_profile.add_stake(_("Wins the prize"), True)
    queen = cv2.imencode(".jpg", deck()["QS"].image)[1].tobytes()
    decks.save_new_deck(rig.app.camera.setup.data_dir, 1, {"QS": decks.StoredFace(queen)})
    paths = {
        "camera": [_("Camera")],
        "zone": [_("Camera"), _("Flip zone")],
        "teach": [_("Camera"), _("Teach the jokers")],
        "decks": [_("Camera"), _("Learnt decks")],
        "deck": [_("Camera"), _("Learnt decks"), _("Deck {number}", number=1)],
        "show-deck": [_("Camera"), _("Show a deck")],
        "clip": [_("Camera"), _("Pictures for reports")],
        "report": [_("Problem report")],
        "report-code": [_("Problem report"), _("Save on the host's phone")],
        "phones": [_("Phones")],
        "sound": [_("Table settings"), _("Sound device")],
        "rotation": [_("Table settings"), _("Turn the screen")],
        "pin-menu": [_("Table settings"), _("Operator PIN")],
        "new-pin": [_("Table settings"), _("Operator PIN"), _("Change the PIN")],
        "venue": [_("Name and stakes")],
        "checks": [_("Checks")],
        "erase": [_("Erase the history")],
    }
    for name, labels in paths.items():
        rig.choose(*labels)
        yield name
        while rig.screen != "OperatorMenu":
            rig.press(Key.BACK)
    rig.app.links.hotspot._login = ["pi-table-rp6s", "x6mqt4anns"]
    yield from _table_settings(rig)
    rig.app.links.hotspot.is_on = True
    rig.choose(_("Phones"))
    yield "hotspot"
    rig.navigator.close_operator()
    for on in (True, False):
        rig.app.links.hotspot.is_on = on
        rig.app.lineup.go_home()
        yield "home-hotspot"
        rig.app.buttons.problem = rig.app.camera.cause = "busy"
        yield "home-faults"
        rig.app.buttons.problem = rig.app.camera.cause = ""
    rig.navigator.open(guide := Guide(rig.navigator, rig.app.controls))
    for step in range(5):
        yield f"guide-{step + 1}"
        guide._go_on()
    rig.navigator.toast(_("Counted as a plain card. If it was anything else, choose Fix a card."))
    yield "toast"
