"""Plays any listed game at its table: python -m tests.games.players rewrites the transcripts.

A game of flips needs nothing here. Any other game needs a player of its own.
"""

from pathlib import Path
from random import Random

from engine.deck.cards import DECK
from engine.onepiece.bot.player import decide
from engine.onepiece.kinds import MoveKind, PromptKind
from pi_table import games
from pi_table.flipping import moves as flips
from pi_table.flipping.game import FlipGame
from pi_table.flipping.words import card_name
from pi_table.games.onepiece.choices.viewer import Viewer
from pi_table.games.onepiece.lesson import lesson_decks
from pi_table.games.onepiece.table import moves as duel
from pi_table.games.onepiece.table.match import Mode, Setup
from pi_table.games.onepiece.words import events
from pi_table.locale import set_language
from tests.rig import Stacked, running

TRANSCRIPTS = Path(__file__).parent / "transcripts"
PARTY = ["Ann", "Bo", "Cy", "Dee"]


class FlipPlayer:
    def __init__(self, rig):
        self.rig = rig

    def beginning(self):
        self.rig.party.seat(PARTY)
        return self.rig.game.beginning()

    def random_move(self, luck):
        shown = self.rig.shown
        return flips.Call(luck.choice(list(shown.calls))) if shown.awaits_call else flips.Draw()

    def good_move(self, _luck):
        shown = self.rig.shown
        return flips.Call(shown.likelier_call) if shown.awaits_call else flips.Draw()

    quiet_move = good_move

    def luck_that_hides(self, seed):
        """The first cards are the same for every seed."""
        return Stacked(" ".join(["4S", "5S", "6S", *Random(seed).sample(DECK[6:], 48)]))

    quiet_moves = 3

    def tell(self, shown, change):
        said = " ".join(self.rig.game._speech.announcement(change, shown))
        if change is not flips.Change.FLIPPED:
            return [f'Said: "{said}"']
        flip = shown.flips[-1]
        reason = self.rig.game.words.reason(flip.events, shown.players, shown.terms)
        return [
            f'{shown.players[flip.seat]} flips {card_name(flip.card)}. {reason} · said "{said}"'
        ]


class OnePiecePlayer:
    def __init__(self, rig):
        self.rig = rig

    def beginning(self):
        return duel.Begin(Setup(Mode.PHONES, tuple(PARTY[:2])), lesson_decks())

    def _move(self, choose):
        match = self.rig.shown
        if match.asks == PromptKind.TOSS:
            return duel.Toss(0)
        return duel.Play(choose(match.view(match.deciding)))

    def random_move(self, luck):
        return self._move(lambda view: luck.choice(view.prompt.options))

    def good_move(self, _luck):
        return self._move(decide)

    def quiet_move(self, _luck):
        """It plays no card, and so shows none."""
        return self._move(
            lambda view: max(view.prompt.options, key=lambda move: move.kind == MoveKind.END)
        )

    def luck_that_hides(self, seed):
        return Random(seed)

    quiet_moves = 8

    def tell(self, shown, news):
        viewer = Viewer(self.rig.table, self.rig.game.collection.library, None)
        logged = [event for revision, event in shown.log if revision == shown.revision]
        return events.lines(logged, shown.setup.players, viewer.name_of_number)


def player_for(rig, name):
    is_flips = isinstance(games.load(name), FlipGame)
    return FlipPlayer(rig) if is_flips else {"onepiece": OnePiecePlayer}[name](rig)


def submit(rig, move):
    assert rig.table.submit(move, answering=rig.table.revision)
    rig.store.settle(wait=True)


def transcript(name):
    lines = []
    with running(game=name) as rig:
        player, rig.table.luck = player_for(rig, name), Random(1)
        rig.table.listen(lambda shown, news: lines.extend(player.tell(shown, news)))
        submit(rig, player.beginning())
        while rig.table.unfinished:
            submit(rig, player.good_move(rig.table.luck))
    return "".join(f"{line}\n" for line in lines)


if __name__ == "__main__":
    set_language("en")
    for name in games.NAMES:
        (TRANSCRIPTS / f"{name}.txt").write_text(transcript(name), "utf-8")
