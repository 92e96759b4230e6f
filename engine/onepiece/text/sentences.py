"""The ways of joining actions into a sentence, or into a cost."""

from dataclasses import dataclass, replace

from engine.onepiece import actions as do
from engine.onepiece.actions import Choose, If, Later, May, Select, Send, Steps
from engine.onepiece.effects import (
    IT,
    MANY,
    Amount,
    Condition,
    Duration,
    Fact,
    Not,
    Per,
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


@dataclass(frozen=True)
class Tiers(Step):
    """Heads bullets that each compare this amount. The compiler puts them in its place."""

    amount: Amount


def _scaled(steps: Steps, scale: tuple[int, Amount]) -> Steps | None:
    """An action on a number of cards, done so many times over."""
    step = steps[0]
    if len(steps) > 1 or not isinstance(step, Send | do.KO | do.Rest | do.SetActive):
        return None
    target = step.target
    if isinstance(target, Top) and isinstance(target.count, int):
        return (replace(step, target=replace(target, count=Per(target.count, *scale))),)
    if isinstance(target, Pick) and isinstance(target.most, int) and target.most != MANY:
        most = Per(target.most, *scale)
        return (replace(step, target=replace(target, least=target.least and most, most=most)),)
    return None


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


def _for_a_while(until: Duration, steps: Steps) -> Steps | None:
    changes = [step for step in steps if isinstance(step, do.Grant | do.Bind) and not step.until]
    return tuple(replace(step, until=until) for step in changes) if changes == [*steps] else None


def _unless_paid(steps: Steps, payment: Steps) -> Steps | None:
    theirs = by_opponent(payment)
    return (May(theirs, "opponent"), If(Not(Fact("did"))), *steps) if theirs else None


def _turn_of(owner: Who) -> Fact:
    return Fact("your turn" if owner == "you" else "opponent's turn")


def _only_if(steps: Steps, condition: Condition) -> Steps:
    """In "play the other card if it has…", "it" is the card just named."""
    target = getattr(steps[0], "target", None)
    named = isinstance(target, Ref) and target.name == "other"
    return (If(swap(condition, IT, Ref("other")) if named else condition), *steps)


words(
    "moment",
    {
        "at the end of (this | the) turn": "turn ends",
        "at the end of (this | the) battle": "battle ends",
        "at the start of (their | opponent's) next main phase": "opponent's next main",
        "at the start of your next main phase": "your next main",
    },
)
rule("clause", "[you] <verb>")
rule("clause", "[either] <verb> or <verb>", either)
rule("clause", "<verb> <scale>", _scaled)
rule("clause", "<scale> <verb>", lambda scale, steps: _scaled(steps, scale))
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
    "[both] you and your opponent [each] <verb> | (each player -s | both player) <verb>",
    lambda a, b: _both_players(a or b),
)
rule("act", "<clause>")
rule("act", "<duration> <clause>", _for_a_while)
rule("act", "<clause> <moment>", lambda steps, moment: (Later(moment, steps),))
rule("act", "<clause> (if | as long as | while) <condition>", _only_if)
rule(
    "act",
    "<clause> (during | on) <whose> turn",
    lambda steps, owner: (If(_turn_of(owner)), *steps),
)
rule("act", "<clause> unless <condition>", lambda steps, condition: _only_if(steps, Not(condition)))
rule("act", "<clause> unless your opponent -s <verb>", _unless_paid)
rule("act", "unless your opponent -s <verb> <clause>", lambda due, steps: _unless_paid(steps, due))
rule("acts", "<moment> <acts>", lambda moment, steps: (Later(moment, steps),))
rule("acts", "<act> [[and | then | and then | ;] <acts>]", joined)
rule(
    "acts",
    "(if | while | as long as) <condition> <acts>",
    lambda condition, steps: (If(condition), *steps),
)
rule(
    "acts",
    "during <whose> turn <acts>",
    lambda owner, steps: (If(_turn_of(owner)), *steps),
)
rule(
    "acts",
    "you (may | can) <acts>",
    lambda steps: (steps[0], May(steps[1:])) if isinstance(steps[0], If) else (May(steps),),
)
rule(
    "acts",
    "you may <verb> to <verb>",
    lambda due, steps: (May(due), If(Fact("did")), *steps),
)
words(
    "acts",
    {
        "choose one [of the following [effect]] :": (Choose(()),),
        "your opponent -s choose one [of the following [effect]] :": (Choose((), "opponent"),),
    },
)
rule(
    "acts",
    "apply (each | all) of the following [effect] (based | depending) on <amount> :",
    lambda amount: (Tiers(amount),),
)
rule(
    "tier",
    "[if (there is | <player> have | it is)] <ranges> [<noun> | life] [:] <acts>",
    lambda _, ranges, __, steps: (ranges, steps),
)
rule("sentence", "[then | also | after that | in addition | additionally] <acts>")
rule("sentence", "(under the rules of this game | according to the rules) <acts>")
rule("sentence", "<acts> according to the rules")
words("may", {"you may": True})
rule(
    "sentence",
    "if <condition> [<may>] <clause> instead [of (drawing <NUM> card | a <cards>)]",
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
rule("payment", "[you (may | can)] [either] <verb> or <verb>", either)
rule("payment", "[you (may | can)] take <NUM> damage", lambda n: (do.Damage("you", n),))
rule("payments", "<payment> [[and] <payments>]", joined)
rule("sentence", "(otherwise | if not) <acts>", lambda steps: (Otherwise(steps),))
