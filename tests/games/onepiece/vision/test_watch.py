"""Films of mats, through `onepiece watch` and through the kiosk."""

import cv2
import pytest

from engine.onepiece.saving import save
from models.onepiece import demo
from models.onepiece.film import FULL_HD, RATE
from pi_table.games.onepiece.cards import shown_cards
from pi_table.games.onepiece.cards.library import PRACTICE_DECKS
from pi_table.games.onepiece.table.match import Mode
from pi_table.games.onepiece.vision import finder
from pi_table.games.onepiece.vision.finder import CardFinder
from pi_table.hardware.camera_protocol import CameraTask, ShownCard
from tests.games.onepiece.camera_cards import frame, import_pictures
from tests.games.onepiece.mats import BLUE, PICTURED, RED, board, card, film, mat
from tests.games.onepiece.watching.players import AgainstTheScreen, Watched
from tests.rig import running
from tests.scenery import write_video

PIP, FINN = "PT01-002", "PT01-016"
RED_PLAYED = mat(card(1, RED), card(3, PIP), don=(0, 1))
BLUE_PLAYED = mat(card(2, BLUE), card(4, FINN), don=(1, 1))
OPENING = [
    board(),
    board(RED_PLAYED, time=0.8),
    board(RED_PLAYED, BLUE_PLAYED, time=1.6),
    board(mat(card(1, RED), card(3, PIP), don=(3, 0)), BLUE_PLAYED, time=2.4),
    board(mat(card(1, RED, True), card(3, PIP), don=(3, 0)), BLUE_PLAYED, time=3.2),
]
MOVES = [
    (0, "play", PIP, None),
    (0, "end", None, None),
    (1, "play", FINN, None),
    (1, "end", None, None),
    (0, "attack", RED, BLUE),
]


def moves(result):
    return [(r["seat"], r["move"], r["card"], r["target"]) for r in result.records]


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    frames = [(t, one) for t, one in film(1).frames(OPENING) if t < 3.6]
    return write_video(tmp_path_factory.mktemp("film") / "game.avi", frames, FULL_HD, RATE)


def test_watch_lists_the_moves_of_a_video(cli, data, video):
    import_pictures(data, PICTURED)
    result = cli("onepiece", "watch", video, "--decks", *PRACTICE_DECKS, "--json")
    assert (result.status, moves(result)) == (0, MOVES)
    assert [r["t"] for r in result.records if r["move"] == "play"] == pytest.approx(
        [0.8, 1.6], abs=0.15
    )
    assert not any(r["asked"] for r in result.records) and "no picture" in result.err


def test_watch_takes_photos_and_leaders_without_decklists(cli, data, tmp_path):
    import_pictures(data, PICTURED)
    (photos := tmp_path / "photos").mkdir()
    camera = film(1)
    for n, laid in enumerate(OPENING[:2]):
        cv2.imwrite(str(photos / f"{n}.jpg"), camera.photo(laid))
    result = cli("onepiece", "watch", photos, "--decks", RED, BLUE)
    assert "A: play PT01-002 Deckhand Pip" in result.out


def test_watch_says_what_is_wrong_with_its_input(cli, tmp_path):
    cv2.imwrite(str(bare := tmp_path / "bare.jpg"), frame(None))
    (headless := tmp_path / "deck.txt").write_text(f"4 {PIP}")
    for recording, deck, cause in (
        (bare, RED, "bare.jpg: the two Leaders were not found"),
        (tmp_path / "gone.avi", RED, "no such video"),
        (bare, headless, "deck.txt: There is no Leader"),
    ):
        result = cli("onepiece", "watch", recording, "--decks", deck, BLUE, "--json")
        assert (result.status, result.out) == (2, "") and cause in result.err


class Filmed(Watched):
    """The camera's job runs in this process, on the test's clock."""

    def __init__(self, rig, data):
        super().__init__(rig)
        self._data, self._film, self._t, self._laid = data, film(1), 0, None
        self._finder, self.shown = CardFinder(data), []

    def restart(self):
        self.rig.reboot()
        self._finder = CardFinder(self._data)

    def see(self, t, picture):
        task = self.game.camera_task(CameraTask()).showing
        for news in self._finder.see(t, picture, task) if task else ():
            self.shown += [news.card] if isinstance(news, ShownCard) else []
            self.rig.give(news)
            while self.referee.work():
                self.rig.step()

    def hold(self, picture):
        for _frame in range(4):
            self._t += 1.1
            self.see(self._t, picture)

    def lay(self, laid, seconds=0.5):
        if laid.mats != self._laid:
            self._laid = laid.mats
            self.hold(self._film.photo(laid))
        self.pause(seconds)
        self.rig.step()


@pytest.fixture(autouse=True)
def index_at_once(monkeypatch):
    monkeypatch.setattr(finder, "_SLICE", float("inf"))


@pytest.fixture
def b(data):
    with running(data) as rig:
        yield Filmed(rig, data)


@pytest.mark.long
def test_the_demos_game_reaches_its_winner_through_a_restart(data):
    with running(data) as rig:
        b, frames, last = Filmed(rig, data), demo.film(data), 0
        b.game.demonstrate()
        for t, picture in frames:
            if t == 100:
                before = save(b.match.position)
                b.restart()
                assert save(b.match.position) == before
            b.see(t, picture)
            if t - last >= 1:
                rig.now, last = rig.now + 1, t
                rig.step()
        b.think()
        assert b.title == "Does the attack hit?"
        b.press()
        assert b.match.outcome == demo.performance().outcome and not b.shown


@pytest.mark.long
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_filmed_real_deck_plays_the_bot_to_the_end_through_a_restart(b, data, seed):
    demo.put_pictures(data)
    b.begin(Mode.REAL_AND_BOT)
    player = AgainstTheScreen.at_first_turn(b, seed)
    while b.match.position.turn < 5:
        player.step()
    before = save(b.match.position)
    b.restart()
    assert save(b.match.position) == before
    player.play_out()
    assert b.match.outcome.reason == "damage" and {"play", "attack"} <= set(player.shown)
    assert "corrected" not in [event.kind for _revision, event in b.match.log] and not b.shown


def test_a_card_that_was_named_on_the_mat_is_known_from_then_on(b, data):
    import_pictures(data, [RED, BLUE])
    b.begin()
    b.lay(board())
    b.lay(board(RED_PLAYED))
    b.think()
    b.referee.name(b.referee.concern.id, PIP)
    b.rig.until(lambda: PIP in b.game.collection.pictures)
    assert [path.name for path in shown_cards.folder(data).iterdir()] == [f"{PIP}.1.jpg"]
    b.lay(board(RED_PLAYED, mat(card(2, BLUE), don=(2, 0))))
    b.lay(
        board(
            mat(card(1, RED), card(3, PIP), card(5, PIP), don=(2, 1)),
            mat(card(2, BLUE), don=(2, 0)),
        )
    )
    b.think()
    assert [seen.card.number for seen in b.side(0).characters] == [PIP, PIP]
    assert not b.referee.concern


def test_a_camera_too_close_for_the_mats_still_takes_cards_that_are_shown(b, data):
    import_pictures(data, PICTURED)
    b.begin(Mode.REAL_AND_BOT)
    for number in (None, PIP):
        b.hold(frame(number))
    assert b.shown == [PIP] and not b.referee.is_watching


def test_a_leader_that_leaves_the_picture_is_told_of(b, data):
    import_pictures(data, PICTURED)
    b.begin()
    b.lay(board())
    b.hold(frame(None))
    b.pause(0.5)
    assert b.rig.shows("cannot see a Leader")
