"""Reading ONE PIECE mats, and the kiosk that watches them. With ../shared, every card is imported."""

import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from unittest import mock

import cv2
import numpy as np

from bench import yardstick
from bench.onepiece import CARDS
from bench.tools import Figure, folder, p95, usage
from models.onepiece import demo, faces
from models.onepiece.film import FULL_HD, RATE, MatFilm, invented_face
from models.onepiece.simulator.performance import perform
from pi_table.games.onepiece.cards.checking import legal_deck
from pi_table.games.onepiece.cards.importing import import_path
from pi_table.games.onepiece.cards.library import PRACTICE_DECKS, Library, open_library
from pi_table.games.onepiece.cards.library import folder as cards_folder
from pi_table.games.onepiece.vision.mat.players import Player
from pi_table.games.onepiece.vision.mat.reader import MatReader
from pi_table.games.onepiece.vision.outlines import Outliner
from pi_table.games.onepiece.vision.references import References
from pi_table.games.onepiece.watching.board import Board
from pi_table.vision.networks import session
from tests.desktop import eventually, kiosk, xvfb
from tests.rig import running
from tests.scenery import write_video

BOARDS, APART, FIRST, STILL = 14, 2, 8, 20  # in the video, and seconds


def _import_everything(data: Path) -> None:
    """Each card gets a picture. Few of the publisher's are at hand, so the art is invented."""
    demo.put_pictures(data)
    if CARDS.is_dir():
        import_path(CARDS, data)
        canvas = faces.art(np.random.default_rng(0), (1500, 1500), 6000)
        for n, number in enumerate(open_library(data).store.cards):
            art = canvas[n // 50 * 24 :, n % 50 * 24 :][:293, :210]
            cv2.imwrite(str(cards_folder(data) / "pictures" / f"{number}.jpg"), art)


def _cpu_ms(job: Callable[..., object], *given: object) -> float:
    began = time.process_time()
    job(*given)
    return (time.process_time() - began) * 1000


def _reading(data: Path, boards: list[Board]) -> Iterator[Figure]:
    references, cards = References(data, outliner := Outliner()), open_library(data).printed
    list(references.catch_up())
    first, second = (Player.of(cards, mat.cards[0].number) for mat in boards[0].mats)
    yolo, image = session(yardstick.build()[0]), np.zeros((1, 3, 640, 640), np.float32)
    film, reader = MatFilm(np.random.default_rng(1), invented_face), None
    changed, whole, passes = [], [], []
    for n, board in enumerate(boards):
        frame = film.photo(board)
        if reader:
            changed.append(_cpu_ms(reader.read, frame))
        if n % 10 == 0:
            fresh = [MatReader((first, second), references.index, outliner) for _try in range(3)]
            ratios = []
            for new in fresh:  # they take turns, so that a machine's changing speed cancels out
                passes.append(_cpu_ms(yolo.run, None, {"image": image}))
                ratios.append(_cpu_ms(new.read, frame) / passes[-1])
            whole.append(statistics.median(ratios))
            reader = reader or fresh[0]
    one = statistics.median(passes)
    yield "a YOLOv8n-sized pass", one, "ms", None
    yield (
        "a changed ONE PIECE board read, no decklists, mean",
        statistics.mean(changed) / one,
        "passes",
        1,
    )
    yield "  p95", p95(changed) / one, "passes", None
    yield "a whole new board, Leaders found too, slowest", max(whole), "passes", 5


def _waits(data: Path, video: Path, boards: list[Board]) -> list[float]:
    """Milliseconds from each board's first frame without a hand to the frame that shows its move.

    A move that was read from under a lingering arm is on screen before the hand leaves, and is left out.
    """
    with running(data, size=FULL_HD, real_time=True, camera=str(video), demo="onepiece") as rig:
        camera, game = rig.app.camera, rig.app.lineup.open("onepiece")
        offsets, shown = [], dict[float, float]()  # by the video's time of the board
        with mock.patch.object(game.referee, "see", wraps=game.referee.see) as see:
            while camera.setup.skip_to < boards[-1].time + APART:
                played, revision = camera.setup.skip_to, game.table.shown.revision
                rig.loop.step(patient=True)
                if camera.setup.skip_to != played:  # the video's clock against ours
                    offsets.append(time.monotonic() - camera.setup.skip_to)
                if game.table.shown.revision != revision and see.called:
                    shown.setdefault(see.call_args.args[0].time, time.monotonic())
    waits = [
        (at - min(offsets) - board.time) * 1000
        for board in boards[1:]
        for seen, at in shown.items()
        if -0.5 / RATE < seen - board.time < APART / 2
    ]
    assert len(waits) > BOARDS / 2, "the moves were not followed"
    return waits


def _kiosk(work: Path, boards: list[Board]) -> Iterator[Figure]:
    timed = [replace(board, time=FIRST + n * APART) for n, board in enumerate(boards[:BOARDS])]
    film = MatFilm(np.random.default_rng(1), invented_face)
    video = write_video(work / "game.avi", film.frames(timed), FULL_HD, RATE)
    yield (
        "the hand leaving to its move on screen, p95",
        p95(_waits(work / "data", video, timed)),
        "ms",
        700,
    )
    still = film.photo(timed[-1])
    video = write_video(work / "still.avi", [(0, still)] * STILL * 30, FULL_HD, 30)
    with xvfb("1920x1080") as env, kiosk(env, work / "data", "--camera", str(video)) as process:
        eventually(lambda: usage(process.pid, 1)[1] > 200, 60)
        time.sleep(9)
        share, resident = usage(process.pid, 8)
    yield "a still mat, both processes, from 1080p MJPEG at 30 frames a second", share, "% core", 15
    yield "resident memory of both processes", resident, "MB", 400


def measure() -> Iterator[Figure]:
    cv2.setNumThreads(1)
    boards = perform([legal_deck(name, Library()) for name in PRACTICE_DECKS], 3).boards
    with folder() as work:
        _import_everything(work / "data")
        yield from _reading(work / "data", boards)
        yield from _kiosk(work, boards)
