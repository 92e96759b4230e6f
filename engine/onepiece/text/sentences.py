"""The ways of joining actions into a sentence, or into a cost."""

from dataclasses import dataclass, replace

from engine.onepiece import actions as do
from engine.onepiece.actions import Choose, If, Later, May, Select, Send, Steps
from engine.onepiece.effects import (
    IT,
    Condition,
    Fact,
    Not,
    Pick,
    Pool,
    Ref,
    Step,
    Top,
    Who,
)
from engine.onepiece.text.nouns import joined, state
from engine.onepiece.text.parser import rule, words
from engine.onepiece.text.verbs import don, either
from engine.onepiece.tree import rewrite, swap


@dataclass(frozen=True)
class Instead(Step):
    """Stands in for the action before it, or for that action's target. The linker resolves it."""

    condition: Condition
    optional: bool
    steps: Steps


@dataclass(frozen=True)
class Otherwise(Step):
    """What happens when the "if" before it fails. The linker resolves it."""

    steps: Steps


def by_opponent(steps: Steps) -> Steps | None:
    if any(isinstance(step, do.Grant | do.Look | do.ActivateEvent | do.KO) for step in steps):
        return None  # these would need the opponent as their player, not only as their chooser
    return rewrite(steps, lambda n: replace(n, by="opponent") if hasattr(n, "by") else n)


def _both_players(steps: Steps) -> Steps | None:
    """Each does it with their own cards, the turn player first (R75)."""

    def as_player(who: Who) -> Steps:
        return rewrite(steps, lambda n: replace(n, owner=who) if isinstance(n, Pool | Top) else n)

    mine, theirs = as_player("you"), by_opponent(as_player("opponent"))
    return (If(Fact("your turn"), mine + theirs, theirs + mine),) if theirs else None


def _only_if(steps: Steps, condition: Condition) -> Steps:
    """In "play the other card if it has…", "it" is the card just named."""
    target = getattr(steps[0], "target", None)
    named = isinstance(target, Ref) and target.name == "other"
    return (If(swap(condition, IT, Ref("other")) if named else condition), *steps)


words(
    "moment",
    {
        "at the end of this turn": "turn ends",
        "at the end of this battle": "battle ends",
        "at the start of (their | opponent's) next main phase": "opponent's next main",
        "at the start of your next main phase": "your next main",
    },
)
rule("clause", "[you] <verb>")
rule("clause", "<verb> or <verb>", either)
rule(
    "clause",
    "[your opponent] -s <verb> | your opponent must <verb>",
    lambda a, b: by_opponent(a or b),
)
rule(
    "clause",
    "your opponent may <verb>",
    lambda steps: (s := by_opponent(steps)) and (May(s, "opponent"),),
)
rule(
    "clause",
    "[both] you and your opponent [each] <verb> | each player -s <verb>",
    lambda a, b: _both_players(a or b),
)
rule("act", "<clause>")
rule(
    "act",
    "<duration> <clause>",
    lambda until, steps: (
        (replace(steps[0], until=until),)
        if len(steps) == 1 and isinstance(steps[0], do.Bind) and not steps[0].until
        else None
    ),
)
rule("act", "<clause> <moment>", lambda steps, moment: (Later(moment, steps),))
rule("act", "<moment> <clause>", lambda moment, steps: (Later(moment, steps),))
rule("act", "<clause> (if | as long as | while) <condition>", _only_if)
rule("act", "<clause> unless <condition>", lambda steps, condition: _only_if(steps, Not(condition)))
rule("acts", "<act> [[and | then | and then | ;] <acts>]", joined)
rule("acts", "if <condition> <acts>", lambda condition, steps: (If(condition), *steps))
rule(
    "acts",
    "during <whose> turn <acts>",
    lambda owner, steps: (If(Fact("your turn" if owner == "you" else "opponent's turn")), *steps),
)
rule(
    "acts",
    "you (may | can) <acts>",
    lambda steps: (steps[0], May(steps[1:])) if isinstance(steps[0], If) else (May(steps),),
)
words(
    "acts",
    {"choose one :": (Choose(()),), "your opponent -s choose one :": (Choose((), "opponent"),)},
)
rule("sentence", "[then | also | after that] <acts>")
rule("sentence", "(under the rules of this game | according to the rules) <acts>")
rule("sentence", "<acts> according to the rules")
words("may", {"you may": True})
rule(
    "sentence",
    "if <condition> [<may>] <verb> instead [of (drawing <NUM> card | a <cards>)]",
    lambda condition, may, steps, *_: (Instead(condition, bool(may), steps),),
)
rule(
    "sentence",
    "if <condition> [<may>] (select | choose) <cards> instead",
    lambda condition, may, pools: (Instead(condition, bool(may), (Select(Pick(pools, 0, 1)),)),),
)

rule("payment", "don <SIGNED>", lambda n: (Send(don(-n), "DON!! deck"),) if n < 0 else None)
rule("payment", "<CIRCLE>", lambda n: (do.Rest(don(n, state("active"))),))
rule("payment", "[you (may | can)] <verb>")
rule("payment", "[you (may | can)] <verb> or <verb>", either)
rule("payments", "<payment> [[and] <payments>]", joined)
rule("sentence", "otherwise <acts>", lambda steps: (Otherwise(steps),))
