"""Puts a laid-out position on a rig's table."""

from pi_table.games.onepiece.cards.library import Library
from pi_table.games.onepiece.table.match import Mode, Setup
from pi_table.games.onepiece.table.moves import Begin
from tests.engine.onepiece.table import Table

PRACTICE = Library()


def practice(*ends):
    return [PRACTICE[f"PT01-{end:03}"] for end in ends]


def lay_out(rig, a=None, b=None, mode=Mode.BOT):
    """The sides are as for the engine's `Table`, with the practice Leaders unless they give one."""
    red, blue = practice(1, 15)
    position = Table({"leader": red} | (a or {}), {"leader": blue} | (b or {})).game
    setup = Setup(mode, ("Ann", "Bo"), open_hand=mode in (Mode.BOT, Mode.LESSON))
    rig.app.lineup.open("onepiece").table.apply(Begin(setup, laid_out=position))
    rig.wait(0.4 if rig.real_time else 2)
    return position
