"""Turns parsed sentences into an ability that the rules can run, or refuses them.

A sentence alone does not say where "up to 1 card" is, what "that card" means, how far an "if"
reaches or how long a bonus lasts. Whatever cannot be settled from the paragraph raises `Unclear`,
and the card is left to the players.
"""

from copy import copy
from dataclasses import replace
from typing import Any

from engine.onepiece import actions as do
from engine.onepiece.actions import (
    Bind,
    Change,
    Choose,
    Grant,
    If,
    Later,
    May,
    Select,
    Steps,
    Targeted,
)
from engine.onepiece.cards import DON
from engine.onepiece.effects import (
    IT,
    RUSH,
    RUSH_CHARACTER,
    SELF,
    Ability,
    Both,
    Condition,
    Count,
    Every,
    Fact,
    Fits,
    Noted,
    Pick,
    Pool,
    Ref,
    Step,
    Target,
    Top,
    When,
)
from engine.onepiece.text.changes import ADDITIONAL, about
from engine.onepiece.text.conditions import exclude_each_other
from engine.onepiece.text.nouns import category_of
from engine.onepiece.text.places import ON_FIELD, Unclear, merged, on_field, placed
from engine.onepiece.text.selectors import DISTINCT, is_one_leader
from engine.onepiece.text.sentences import Instead, Otherwise, Tiers
from engine.onepiece.tree import find, is_only_don, rewrite, swap, walk

_OFF_FIELD = ("hand", "deck", "trash", "life")
_NOTES = ("seen", "revealed", "it")
_BATTLES = {"battle ends", "battles", "wins battle"}
_FIGHTERS = ("leader", "character")
# The areas that each action can reach.
_REACH: dict[type, tuple[str, ...]] = {
    do.KO: ("character", "stage"),
    do.Rest: ("leader", "character", "stage", "cost"),
    do.SetActive: ("leader", "character", "stage", "cost"),
    do.Play: _OFF_FIELD,
    do.ActivateEvent: ("hand", "trash"),
    do.GiveDon: _FIGHTERS,
    do.SwapPower: _FIGHTERS,
    do.Redirect: _FIGHTERS,
    do.TurnLife: ("life",),
    do.Look: _OFF_FIELD,
    do.Reveal: _OFF_FIELD,
}
_NEVER_TIMED = ("no effect play",)
_NEVER_PERMANENT = ("zero power", "zero cost", "next discount")
_FOR_ANY_CARD = ("no refresh", "negated", "no rest", "no removal", "no K.O.", "no set active")


_NO_PAYMENTS = (Later, do.ChooseCost, do.UseEffect)


def _reach(step: Step) -> tuple[str, ...]:
    if isinstance(step, do.Send):
        dons = step.to in ("DON!! deck", "cost")
        return ("cost", "given") if dons else ("character", "stage", *_OFF_FIELD)
    if isinstance(step, Grant):
        anything = all(change.kind in _FOR_ANY_CARD for change in step.changes)
        return ON_FIELD[:-1] if anything else _FIGHTERS
    return _REACH.get(type(step), ON_FIELD + _OFF_FIELD)


def _names_a_card(when: When, ability: Ability) -> bool:
    """After a battle "it" is the card battled, so text that may mean the other one is refused."""
    if when.event in _BATTLES and (not when.other or do.SetActive(IT) in walk(ability)):
        return False
    return bool(when.subject) and not when.label


class _Linker:
    def __init__(self, ability: Ability) -> None:
        events = {when.event for when in ability.timings}
        self.known = {"self", "attacker", "defender", "each"}
        if any(_names_a_card(when, ability) for when in ability.timings):
            self.known.add("it")
        if events & _BATTLES:
            self.known.add("battled")
        if events & {"hand trashed", "deck trashed"}:
            self.known.add("event count")
        self.looking = False
        self.narrowed = False  # some of the cards looked at were just revealed
        self.it_is_on_field = True
        self.acted = False
        self.until: Any = None

    def check(self, value: object) -> None:
        for node in walk(value):
            if isinstance(node, Ref | Noted) and node.name not in self.known:
                raise Unclear
            if isinstance(node, Pool) and not self.known >= set(node.areas) & set(_NOTES):
                raise Unclear
            if node == DISTINCT or (node == Fact("did") and not self.acted):
                raise Unclear

    def pool(self, pool: Pool, step: Step) -> Pool:
        if pool.areas in ((), ("yours",)):
            picks_seen = isinstance(step, do.Play | do.Reveal | do.Send | Select)
            if self.looking and picks_seen and pool.owner == "any":
                return replace(pool, areas=("seen",))
            pool = Pool((), "you" if pool.areas else pool.owner, pool.traits)
        if pool == Pool(("seen",)) and self.narrowed:
            return Pool(("it",))
        pool = on_field(pool)
        areas = tuple(area for area in pool.areas if area in _reach(step) + _NOTES)
        if not areas or (pool.owner == "any" and set(areas) & set(_OFF_FIELD)):
            raise Unclear
        if isinstance(step, do.Play | do.ActivateEvent):
            chooser = getattr(step.target, "by", "you")
            if pool.owner not in ("any", chooser):
                raise Unclear
        return replace(pool, areas=areas)

    def target(self, target: Target, step: Step) -> Target:
        if isinstance(target, Both):
            return Both(tuple(self.target(part, step) for part in target.parts))
        if isinstance(target, Top) and target.area not in _reach(step):
            raise Unclear
        if isinstance(target, Pick | Every):
            return replace(target, pools=merged(tuple(self.pool(p, step) for p in target.pools)))
        return target

    def note(self, step: Step) -> None:
        """What later sentences can refer to, once this step has run."""
        self.acted = True
        self.narrowed = isinstance(step, do.Reveal) and isinstance(step.target, Pick)
        if isinstance(step, do.ChooseCost):
            self.known.add("chosen cost")
        if isinstance(step, do.Draw):
            self.known.add("drawn")
        if not isinstance(step, Targeted):
            return
        if not isinstance(step.target, Ref) and not is_only_don(step.target):
            self.known.add("it")
            areas = {area for pool in find(step.target, Pool) for area in pool.areas}
            self.it_is_on_field = bool(areas & {*ON_FIELD, "it"})
        if (
            isinstance(step, do.Play | do.Send | do.KO)
            and (step.target == IT or not isinstance(step.target, Ref))
            and not is_only_don(step.target)
        ):
            self.it_is_on_field = isinstance(step, do.Play)
        if any(set(pool.areas) & set(_NOTES) for pool in find(step.target, Pool)):
            self.known.add("other")
        if isinstance(step, do.Look) or (
            isinstance(step, do.Reveal) and isinstance(step.target, Top)
        ):
            self.known.add("seen")
            self.looking = True
        elif step.target == Ref("seen") or (step.target == IT and "other" not in self.known):
            self.looking = False
        notes = {
            do.Reveal: "revealed",
            do.Send: "moved",
            do.KO: "moved",
            do.Play: "played",
            do.Rest: "rested",
        }
        self.known.add(notes.get(type(step), "self"))

    def step(self, step: Step) -> Step:
        if isinstance(step, If):
            condition = rewrite(step.condition, placed)
            self.check(condition)
            return If(condition, self.branch(step.then), self.branch(step.otherwise))
        if isinstance(step, May | Later):
            return replace(step, steps=self.steps(step.steps))
        if isinstance(step, Choose):
            if len(step.options) < 2:
                raise Unclear
            return replace(step, options=tuple(self.branch(option) for option in step.options))
        if isinstance(step, Instead | Otherwise | Tiers | do.Also | do.DeckRule):
            raise Unclear
        if "event count" in self.known and "moved" not in self.known:
            step = swap(step, Count(Ref("moved")), Noted("event count"))
        if isinstance(step, Targeted):
            step = replace(step, target=self.target(step.target, step))
        if isinstance(step, do.GiveDon):
            pools = tuple(map(on_field, step.don.pools))
            pools = tuple(
                p if p.areas in (("given",), ("DON!! deck",)) else replace(p, areas=("cost",))
                for p in pools
            )
            step = replace(step, don=replace(step.don, pools=pools))
        step = rewrite(step, placed)
        if isinstance(step, Grant) and not isinstance(step.target, Ref) and "it" not in self.known:
            step = replace(step, changes=swap(step.changes, IT, Ref("each")))
        if isinstance(step, Grant | Bind):
            step = self.lasting(step)
        self.check(step.target if isinstance(step, Targeted) else ())
        on_field_only = not set(_reach(step)) & set(_OFF_FIELD)
        if getattr(step, "target", None) == IT and on_field_only and not self.it_is_on_field:
            raise Unclear  # "that Character" is not the card that was dealt with last
        self.note(step)
        self.check(step)
        return step

    def branch(self, steps: Steps) -> Steps:
        """Steps that may not run, so that neither a sibling nor what follows can rely on them."""
        inner = copy(self)
        inner.known = set(self.known)
        linked = inner.steps(steps)
        self.acted = True
        return linked

    def lasting(self, step: Grant | Bind) -> Step:
        if isinstance(step, Grant) and any(change.word == ADDITIONAL for change in step.changes):
            plain = tuple(replace(c, word="") if c.word == ADDITIONAL else c for c in step.changes)
            step = replace(step, changes=plain, until=step.until or self.until)
        if isinstance(step, Grant) and all(c.word in (RUSH, RUSH_CHARACTER) for c in step.changes):
            step = replace(step, until=step.until or "turn")  # it means nothing on a later one
        if step.until is None or any(c.kind in _NEVER_TIMED for c in find(step, Change)):
            raise Unclear
        self.until = step.until
        return rewrite(
            step, lambda node: link(node) if isinstance(node, Ability) and node.cost else node
        )

    def steps(self, steps: Steps) -> Steps:
        linked = [self.step(step) for step in _nested(steps)]
        for at, step in enumerate(linked):
            if isinstance(step, do.Look):
                later = tuple(linked[at + 1 :])
                asks = any(isinstance(s, do.Send | do.Play | do.Reveal) for s in later[:1])
                linked[at] = replace(step, pause=not asks)
        return tuple(linked)


def _branches(condition: Condition, steps: Steps) -> tuple[Steps, Steps]:
    """A later "if" that could never hold along with this one is its alternative."""
    for at, step in enumerate(steps):
        if at and isinstance(step, If) and exclude_each_other(condition, step.condition):
            return steps[:at], steps[at:]
    return steps, ()


def _nested(steps: Steps) -> Steps:
    """An "if" governs everything after it (R76); an "instead" stands in for what is before it."""
    for at, step in enumerate(steps):
        if isinstance(step, If) and not step.then:
            if not steps[at + 1 :]:
                raise Unclear
            if isinstance(last := steps[-1], Otherwise) and len(find(steps, If)) == 1:
                return (*steps[:at], If(step.condition, steps[at + 1 : -1], last.steps))
            then, otherwise = _branches(step.condition, steps[at + 1 :])
            return (*steps[:at], If(step.condition, _nested(then), _nested(otherwise)))
        if isinstance(step, Instead) and at:
            start = at - 2 if at > 1 and getattr(steps[at - 1], "target", None) == IT else at - 1
            usual, other = steps[start:at], step.steps
            if isinstance(other[0], Select) and isinstance(usual[0], Targeted):
                other = (replace(usual[0], target=other[0].target), *usual[1:])
            elif isinstance(other[0], Grant) and isinstance(usual[0], Grant) and len(usual) == 1:
                target = usual[0].target if other[0].target == IT else other[0].target
                until = other[0].until or usual[0].until
                other = (replace(other[0], target=target, until=until), *other[1:])
            branch = (Choose((other, usual)),) if step.optional else other
            return (*steps[:start], If(step.condition, branch, usual), *_nested(steps[at + 1 :]))
    return steps


def with_subjects(sentences: list[Steps]) -> list[Steps]:
    """Where no card is ever chosen, "it" is the one card that was last named: this, or a Leader."""
    named: list[Any] = []

    def resolve(node: Any) -> Any:
        if not isinstance(node, Targeted | Fits):
            return node
        if node.target == IT and named:
            return replace(node, target=named[-1])
        if node.target == SELF or is_one_leader(node.target):
            named.append(node.target)
        else:
            named.clear()
        return node

    return [rewrite(steps, resolve) for steps in sentences]


def share_durations(steps: Steps) -> Steps:
    """Within one sentence, a change with no duration takes that of its neighbour."""
    durations = [getattr(step, "until", None) for step in steps]
    durations = [None if until == "next refresh" else until for until in durations]
    shared = []
    for at, step in enumerate(steps):
        if isinstance(step, Grant | Bind) and step.until is None:
            nearest = filter(None, durations[at:] + durations[:at][::-1])
            step = replace(step, until=next(nearest, None))
        shared.append(step)
    return tuple(shared)


def _standing(steps: Steps) -> Steps:
    """The steps of a permanent effect: conditions and changes, with no choice and no duration."""
    result: list[Step] = []
    linker = _Linker(Ability("permanent"))
    linker.known.add("held")
    for step in _nested(steps):
        if isinstance(step, If):
            if step.otherwise:
                raise Unclear
            step = If(rewrite(step.condition, placed), _standing(step.then))
        elif (
            not isinstance(step, Grant | Bind)
            or step.until
            or any(isinstance(node, Pick | Top) for node in walk(step))
        ):
            raise Unclear
        elif (
            isinstance(step, Grant)
            and isinstance(step.target, Every)
            and step.target.pools[0].areas == ("hand",)
        ):
            change = about("cost in hand", step.target.pools, amount=step.changes[0].amount)
            if change is None or [c.kind for c in step.changes] != ["cost"]:
                raise Unclear
            step = Bind(step.target.pools[0].owner, change)
        elif isinstance(step, Grant):
            own = swap(step.changes, IT, SELF) if step.target == SELF else step.changes
            step = replace(step, target=linker.target(step.target, step), changes=own)
        result.append(rewrite(step, placed))
    linker.check(tuple(result))
    if any(change.kind in _NEVER_PERMANENT for change in find(steps, Change)):
        raise Unclear
    return tuple(result)


def _names_only_don(target: Target) -> bool:
    """As `is_only_don`, before the areas are known."""
    return isinstance(target, Pick) and all(category_of(pool) == DON for pool in target.pools)


def link(ability: Ability) -> Ability:
    if not ability.timings and not ability.cost and not ability.optional:
        if ability.once:
            raise Unclear
        if all(isinstance(step, do.Also | do.DeckRule) for step in ability.steps):
            return replace(ability, kind="rule")
        steps = _standing(*with_subjects([ability.steps]))
        held = [grant for grant in find(steps, Grant) if grant.target == Ref("held")]
        if held and (
            len(held) != len(find(steps, Grant) + find(steps, Bind))
            or any(
                c.kind not in ("cost", "own counter", "no effect play")
                for g in held
                for c in g.changes
            )
        ):
            raise Unclear
        if not held and any(change.kind in _NEVER_TIMED for change in find(steps, Change)):
            raise Unclear
        return replace(ability, kind="held" if held else "permanent", steps=steps)
    if ability.kind == "timed" and ability.timings and not ability.steps:
        raise Unclear
    searches = any("deck" in pool.areas for pool in find(tuple(find(ability, Pick)), Pool))
    at_set_up = any(when.event == "game starts" for when in ability.timings)
    if searches and not at_set_up and not find(ability, do.Shuffle):
        raise Unclear  # the player would know the deck's order
    linker = _Linker(ability)
    targets = [step.target for step in find(ability, Targeted) if not _names_only_don(step.target)]
    if "it" not in linker.known and all(isinstance(target, Ref) for target in targets):
        ability = replace(ability, steps=with_subjects([ability.steps])[0])
    gate = rewrite(ability.gate, placed)
    linker.check(gate)
    timings = rewrite(ability.timings, placed)
    cost = linker.steps(ability.cost)
    if any(isinstance(step, _NO_PAYMENTS) for step in walk(cost)):
        raise Unclear
    if ability.kind == "replacement" and cost and isinstance(cost[0], May):
        raise Unclear  # the event would be cancelled even if nothing was done instead
    return replace(
        ability, timings=timings, gate=gate, cost=cost, steps=linker.steps(ability.steps)
    )
