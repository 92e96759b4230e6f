"""The camera over the table: its zone, what it was taught, its clip, and the pile that lies under it."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from pathlib import Path

from engine.deck.cards import JOKERS, Card
from pi_table.hardware.camera import Camera
from pi_table.hardware.camera_protocol import DEMO, CameraStatus, CameraTask, CardSnapshot, Setup
from pi_table.inputs import Inputs
from pi_table.kiosk.configuration import Configuration
from pi_table.locale import _
from pi_table.storage import decks
from pi_table.storage.clips import Clip
from pi_table.storage.files import why_not_saved
from pi_table.storage.jokers import joker_files, save_jokers
from pi_table.storage.preferences import Preference
from pi_table.storage.store import Store
from pi_table.vision.detection import Zone


class TableCamera(Camera):
    def __init__(
        self,
        setup: Setup,
        inputs: Inputs,
        store: Store,
        configuration: Configuration,
        toast: Callable[[str], None],
    ) -> None:
        super().__init__(setup, inputs)
        self.is_demo = setup.source.startswith(DEMO)
        self.is_recording = Path(setup.source).exists() and not setup.source.startswith("/dev/")
        self.has_pile = False  # an earlier round's cards may lie under it, of whichever game
        self.is_dealing = False  # it stays on between real rounds, or a recording would restart
        self.is_being_taught = False
        self.jokers_known = self._taught_jokers()
        self.snapshot: CardSnapshot | None = None
        self._configuration, self._toast = configuration, toast
        self._zone = Preference[list[float]](store, "zone", [])
        self._keeps_clip = Preference(store, "keeps_clip", False)
        self.clip = Clip()
        self.lessons = self._snapshots = 0
        configuration.on_change.append(self._settings_changed)

    def _taught_jokers(self) -> set[Card]:
        return set(JOKERS) if self.setup.data_dir and joker_files(self.setup.data_dir) else set()

    def forget_the_deck(self) -> None:
        """Other guests may bring another."""
        self.jokers_known = self._taught_jokers()

    @property
    def keeps_clip(self) -> bool:
        return self._keeps_clip.get()

    def keep_clip(self, consented: bool) -> None:
        self._keeps_clip.set(consented)
        self.forget_the_clip()

    def forget_the_clip(self) -> None:
        self.clip = Clip()

    def report_contents(self) -> str:
        if not self.keeps_clip:
            return _(
                "The report holds the table's settings, checks and log, but no pictures."
                " To show a misread card, switch on Pictures for reports at the table, and flip it again."
            )
        if self.clip.is_empty:
            return _(
                "The report holds the table's settings, checks and log. It will have pictures once real cards have been flipped."
            )
        return _(
            "The report holds the table's settings, checks and log, the camera's last pictures,"
            " and the learnt decks. Hands may be in the pictures."
        )

    def take(self, pulse: CameraStatus) -> None:
        super().take(pulse)
        if self.keeps_clip:
            for frame in pulse.clip:
                self.clip.add(frame)
            self.clip.note_played(self.orders.answers)

    def _settings_changed(self, keys: Collection[str]) -> None:
        if "camera" in keys or "camera_rotation" in keys:
            settings = self._configuration.settings
            source = settings.camera if "camera" in keys else self.setup.source
            self.switch_to(
                replace(self.setup, source=source, rotation=settings.camera_rotation, skip_to=0)
            )

    @property
    def zone(self) -> Zone:
        return Zone(*self._zone.get())

    def set_zone(self, zone: Zone) -> None:
        self._zone.set(list(zone))

    def common_task(self, *, aiming: bool) -> CameraTask:
        """What holds whichever game is on the table."""
        return CameraTask(
            self.zone,
            aiming=aiming,
            lessons=self.lessons,
            studies=self._snapshots,
            keeps_clip=self.keeps_clip,
        )

    def ask_for_snapshot(self) -> None:
        self.snapshot = None
        self._snapshots += 1

    def take_snapshot(self) -> CardSnapshot | None:
        snapshot, self.snapshot = self.snapshot, None
        return snapshot

    def learnt_decks(self) -> dict[int, dict[Card, decks.StoredFace]]:
        folder = self.setup.data_dir
        return {n: decks.load_deck(folder, n) for n in decks.deck_numbers(folder)} if folder else {}

    def teach_card(self, deck: int, card: Card, face: decks.StoredFace) -> bool:
        return self._change_lessons(partial(decks.save_new_deck, number=deck, faces={card: face}))

    def forget_learnt_deck(self, number: int) -> None:
        self._change_lessons(partial(decks.forget_deck, number=number), _("The deck is forgotten."))

    def teach_jokers(self, lessons: dict[Card, tuple[bytes, Card | None]]) -> None:
        done = _("The jokers are remembered.") if lessons else _("The taught jokers are forgotten.")
        self._change_lessons(partial(save_jokers, lessons=lessons), done)

    def _change_lessons(self, change: Callable[[Path], None], done: str = "") -> bool:
        try:
            if self.setup.data_dir:
                change(self.setup.data_dir)
        except OSError as error:
            self._toast(why_not_saved(error))
            return False
        self.lessons += 1
        self.forget_the_deck()
        if done:
            self._toast(done)
        return True
