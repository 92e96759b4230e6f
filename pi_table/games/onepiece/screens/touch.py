"""What a board needs to know to answer to a finger."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

from pi_table.games.onepiece.choices.spots import Spot, SpotKind
from pi_table.ui.painter import Box, Painter


@dataclass(frozen=True)
class Touching:
    """As the chooser's properties of these names. The default answers to nothing."""

    touch: Callable[[Spot], object] = lambda _spot: None
    drop: Callable[[Spot], object] = lambda _spot: None
    grab: Callable[[Spot], object] = lambda _spot: None  # a card that is only opened to be read
    touchable: Collection[Spot] = ()
    glowing: Collection[Spot] = ()
    held: Spot | None = None
    marks: Collection[int] = ()  # of the question

    @property
    def cards(self) -> set[int]:
        return {spot.of for spot in self.touchable if spot.kind is SpotKind.CARD}

    def offer(self, p: Painter, spot: Spot, box: Box) -> None:
        """Let a box stand for a spot, to a tap."""
        if spot == self.held:
            p.hit(box, lambda: None)  # a drag may start here
        elif spot in self.touchable:
            p.hit(box, partial(self.touch, spot))

    def catch(self, p: Painter, spot: Spot, box: Box) -> None:
        """Let a box stand for a spot, to whatever is being dragged."""
        p.drop(box, partial(self.drop, spot))
