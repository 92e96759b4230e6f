"""Says why too large a party cannot all play, and offers a way to choose who does."""

from functools import partial

from pi_table.flipping.moves import Begin
from pi_table.flipping.session import FlipSession
from pi_table.kiosk.party_screens import Seats
from pi_table.locale import _
from pi_table.ui.menu import Ask, Choice


def _seat(game: FlipSession, names: list[str]) -> None:
    players = [name for name in game.party.players if name in names]
    beginning = Begin(game.party.real_cards, players, game.next_options)
    if len(players) < len(names):  # somebody has left meanwhile
        game.begin_round()
    else:
        game.table.submit(beginning, answering=game.table.revision)


def ask_who_plays(game: FlipSession) -> None:
    navigator, stage, most = game.navigator, game.stage, game.table.kind.RULES.MAX_SEATS
    answers = []
    if lowest := stage.party_order()[-most:]:
        label = _("Seat the lowest {count}", count=most)
        answers.append(Choice(label, partial(_seat, game, lowest), ", ".join(lowest)))
    if orderer := stage.orderer_title():
        detail = _("One card each. The lowest {count} play on.", count=most)
        answers.append(Choice(orderer, partial(stage.play_for_seats, game.name), detail))
    answers.append(Choice(_("Players"), lambda: navigator.open(Seats(navigator, game.party))))
    title = _(
        "This game seats {most}, and you are {count}", most=most, count=len(game.party.players)
    )
    why = _("With more, a round would often end before everybody had a turn.")
    question = Ask(navigator, title, answers, why)
    question.widest_column = 1400  # for eight names
    navigator.open(question)
