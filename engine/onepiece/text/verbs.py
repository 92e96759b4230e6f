"""Phrases that do something."""

from dataclasses import dataclass, replace
from typing import Any

from engine.onepiece import actions as do
from engine.onepiece.actions import Choose, Select, Send, Steps, Targeted
from engine.onepiece.cards import DON
from engine.onepiece.effects import (
    IT,
    Amount,
    Both,
    Count,
    End,
    Every,
    Per,
    Pick,
    Pool,
    Ref,
    Sum,
    Target,
    Top,
    Who,
)
from engine.onepiece.text.changes import traits_of
from engine.onepiece.text.nouns import FIELD, Pools, category, category_of, owned, state
from engine.onepiece.text.parser import rule, words
from engine.onepiece.text.selectors import count
from engine.onepiece.tree import find, rewrite

_DRAWN = Count(Ref("drawn"))


@dataclass(frozen=True)
class Place:
    area: str
    owner: Who
    end: End = "top"
    face_up: bool = False


def don(number: int, *traits: Any) -> Pick:
    return Pick((Pool((), "you", (category(DON), *traits)),), number, number)


def _claim(target: Target, owner: Who) -> Target | None:
    """A card only ever goes to its owner's areas, so "to your hand" says whose it is."""
    if isinstance(target, Both):
        parts = [_claim(part, owner) for part in target.parts]
        return None if None in parts else Both(tuple(part for part in parts if part))
    if isinstance(target, Top):
        return target if owner in ("any", target.owner) else None
    if isinstance(target, Ref):
        return target
    if owner == "you" and all(
        pool == Pool(pool.areas, "any", pool.traits) for pool in target.pools
    ):
        return replace(
            target, pools=tuple(replace(p, areas=p.areas or ("yours",)) for p in target.pools)
        )
    pools = owned(target.pools, owner)
    return replace(target, pools=pools) if pools else None


def _send(target: Target, place: Place) -> Steps | None:
    claimed = _claim(target, place.owner)
    return (Send(claimed, place.area, place.end, place.face_up),) if claimed else None


def either(first: Steps, second: Steps) -> Steps | None:
    """ "K.O. up to 1 Character, or return it to the hand" chooses the card first."""
    if len(first) != 1 or len(second) != 1:
        return None
    one, other = first[0], second[0]
    if isinstance(one, Targeted) and getattr(other, "target", None) == IT and one.target != IT:
        return Select(one.target), Choose(((replace(one, target=IT),), second))
    return (Choose((first, second)),)


def _give(dons: Target, target: Target, each: bool = False) -> Steps | None:
    if not isinstance(dons, Pick) or any(category_of(pool) != DON for pool in dons.pools):
        return None
    several = isinstance(target, Both) or (isinstance(target, Pick) and target.most != 1)
    owners = {pool.owner for pool in find(target, Pool)} - {"any"} or {"you"}
    if (several != each and not isinstance(target, Every)) or len(owners) > 1:
        return None
    owner = owners.pop()
    pools, receiver = owned(dons.pools, owner), _claim(target, owner)
    return (do.GiveDon(receiver, replace(dons, pools=pools)),) if pools and receiver else None


def _give_to_owners(dons: Target, target: Target) -> Steps | None:
    """Either player's card is given DON!! of that player's."""
    given = _give(
        dons, rewrite(target, lambda n: replace(n, owner="you") if isinstance(n, Pool) else n)
    )
    if not given or any(pool.owner != "any" for pool in find(dons, Pool)):
        return None
    return rewrite(given, lambda n: replace(n, owner="any") if isinstance(n, Pool) else n)


def _search(target: Target) -> Steps | None:
    if not isinstance(target, Pick) or any(pool.areas for pool in target.pools):
        return None
    pools = tuple(replace(pool, areas=("deck",), owner="you") for pool in target.pools)
    return (do.Reveal(replace(target, pools=pools)),)


def _down_to(player: Who, size: int) -> Send:
    spare = Sum((count(player, "hand"),), (size,))
    return Send(Pick((Pool(("hand",), player),), spare, spare, player), "trash", by=player)


def _drain(heap: Pools, place: Place | None, size: int, left: Pools) -> Steps | None:
    """Cards leave an area until so many are left there."""
    pool = heap[0]
    if len(heap) > 1 or pool.owner == "any" or not pool.areas or owned(left, pool.owner) != heap:
        return None
    spare = Sum((Count(Every(heap)),), (size,))
    is_life = pool == Pool(("life",), pool.owner)
    target = Top("life", pool.owner, spare) if is_life else Pick(heap, spare, spare)
    return _send(target, place or Place("trash", "any"))


def _level_don() -> Steps:
    mine, theirs = (Pool((FIELD,), who, (category(DON),)) for who in ("you", "opponent"))
    spare = Sum((Count(Every((mine,))),), (Count(Every((theirs,))),))
    return (Send(Pick((mine,), spare, spare), "DON!! deck"),)


def _play_one_and_other(one: Target, first: bool | None, second: Steps) -> Steps | None:
    if not isinstance(one, Pick) or one.most != 1 or Ref("other") not in find(second, Ref):
        return None
    pools = (Pool(("it",)),) if one.pools == (Pool(),) else one.pools
    return (do.Play(replace(one, pools=pools), bool(first)), *second)


def _draw(number: Amount, up_to: bool = False) -> Steps:
    return (do.Draw(number, up_to),)


def _for_size(size: tuple[int, int], build: Any) -> Any:
    return build(size[1], not size[0]) if size[0] in (0, size[1]) and size[1] <= 20 else None


def _add_don_as(size: tuple[int, int], stance: Any) -> Any:
    if stance not in (state("active"), state("rested")):
        return None
    return _for_size(size, lambda n, up_to: (do.AddDon(n, up_to, stance == state("rested")),))


words(
    "home",
    {"your": "you", "opponent's": "opponent", "[the | its | their] owner 's | their | the": "any"},
)
words("facing", {"face-up": "up", "face-down": "down"})
rule("goal", "<home> hand", lambda owner: Place("hand", owner))
rule("goal", "<home> trash", lambda owner: Place("trash", owner))
rule("goal", "<home> deck", lambda owner: Place("deck", owner, "bottom"))
rule("goal", "<home> don deck", lambda owner: Place("DON!! deck", owner))
rule("goal", "<home> cost area rested", lambda owner: Place("cost", owner))
rule(
    "goal",
    "[the] <end> of <home> <pile> [<facing>] [in any order]",
    lambda end, owner, area, facing: Place(area, owner, end, facing == "up"),
)
rule("to", "(to | at | in | on) <goal>")
rule(
    "to",
    "<facing> <to>",
    lambda side, place: replace(place, face_up=side == "up") if place.area == "life" else None,
)
rule(
    "to",
    "to <home> life (card | area) [<facing>]",
    lambda who, side: Place("life", who, "top", side == "up"),
)
rule("to", "back in <home> life area in any order", lambda owner: Place("life", owner))
words("move", {"add | return | place | put | reorder it and (place | return)": True})
words("rested", {"[as] rested": True})

rule("verb", "<move> <target> <to>", lambda _, target, place: _send(target, place))
rule("verb", "<move> <NUM> <to>", lambda _, n, place: _send(Pick((Pool(("seen",)),), n, n), place))
rule(
    "verb",
    "<move> <target> <to> or [to | at] <goal>",
    lambda _, target, one, other: (a := _send(target, one)) and either(a, _send(IT, other) or ()),
)
words("deed-word", {"ko": do.KO, "rest": do.Rest, "trash": lambda target: Send(target, "trash")})
rule(
    "verb",
    "<deed-word> or <deed-word> <target>",
    lambda one, other, target: either((one(target),), (other(IT),)),
)
rule("verb", "trash <target>", lambda target: (Send(target, "trash"),))
rule("verb", "ko <target>", lambda target: (do.KO(target),))
rule("verb", "rest <target>", lambda target: (do.Rest(target),))
rule("verb", "set (<target> as active | as active <target>)", lambda a, b: (do.SetActive(a or b),))
rule("verb", "play <target> as active", lambda target: (do.Play(target),))
rule("verb", "play <target> [<rested>] and <act>", _play_one_and_other)
rule(
    "verb",
    "play <target> [<rested>] [without paying its cost]",
    lambda target, rested: (do.Play(target, bool(rested)),),
)
rule("verb", "look at <target>", lambda target: (do.Look(target),))
rule("verb", "reveal <target>", lambda target: (do.Reveal(target),))
rule("verb", "(select | choose) <target>", lambda target: (Select(target),))
rule("verb", "turn <target> <facing>", lambda target, side: (do.TurnLife(target, side == "up"),))
rule("verb", "give <single> to <target>", _give)
rule("verb", "give <single> to (its | the | their) owner 's <target>", _give_to_owners)
rule("verb", "search your deck for <single>", _search)
rule(
    "verb",
    "give <single> to <target> and <single> to <target>",
    lambda a, one, b, other: (x := _give(a, one)) and (y := _give(b, other)) and x + y,
)
rule("verb", "give <target> <single>", lambda target, dons: _give(dons, target))
rule("verb", "give <target> <single> each", lambda target, dons: _give(dons, target, True))
rule(
    "verb",
    "give <single> (each to | to each of) <target>",
    lambda dons, target: _give(dons, target, True),
)
rule("verb", "activate this card 's <TIMING> effect", lambda label: (do.UseEffect(label),))
rule("verb", "activate <target>", lambda target: (do.ActivateEvent(target),))
rule(
    "verb",
    "activate the <TIMING> effect of <target>",
    lambda label, target: (do.ActivateEvent(target),) if label == "Main" else None,
)
rule(
    "verb",
    "change the (attack target | target of (the | that) attack) to <target>",
    lambda target: (do.Redirect(target),),
)
rule("verb", "draw <size> [additional | more] card", lambda size: _for_size(size, _draw))
rule("verb", "draw (a | <NUM>) card <scale>", lambda n, scale: _draw(Per(n or 1, *scale)))
rule("verb", "draw [a number of] card equal to <amount>", _draw)
rule(
    "verb",
    "draw card (so that | until) you have <NUM> card in [your] hand",
    lambda size: _draw(Sum((size,), (count("you", "hand"),))),
)
rule(
    "verb",
    "draw card (so that | until) you have the same number of card in your hand as your opponent",
    lambda: _draw(Sum((count("opponent", "hand"),), (count("you", "hand"),))),
)
words("arriving", {"set it as active": "active", "rest it": "rested"})
rule(
    "verb",
    "add <size> [additional] don card [from (your | their) don deck] [to your cost area]"
    " and <arriving>",
    lambda size, how: _for_size(size, lambda n, up_to: (do.AddDon(n, up_to, how == "rested"),)),
)
rule("heap", "card from the top of <whose> life [card | area]", lambda who: (Pool(("life",), who),))
rule("heap", "<cards>")
rule(
    "verb",
    "(trash <heap> | <move> <heap> <to>) until (you | it) have <NUM> <cards>",
    lambda trashed, _, moved, place, *left: _drain(trashed or moved, place, *left),
)
rule(
    "clause",
    "you and your opponent trash card from your hand until you each have <NUM> card in your hand",
    lambda size: (_down_to("you", size), _down_to("opponent", size)),
)
rule("verb", "add <size> don card as <stance> from your don deck", _add_don_as)
rule("verb", "add <size> don card from your don deck [as] <stance>", _add_don_as)
rule(
    "verb",
    "shuffle <target> into <home> deck",
    lambda target, owner: (
        (sent := _send(target, Place("deck", "you", "bottom"))) and (*sent, do.Shuffle())
        if owner == "you"
        else None
    ),
)
rule("verb", "add <size> <stance> don card from your don deck", _add_don_as)
rule(
    "verb",
    "add <size> <stance> don card and <size> <stance> don card from your don deck",
    lambda *parts: (a := _add_don_as(*parts[:2])) and (b := _add_don_as(*parts[2:])) and a + b,
)
rule(
    "verb",
    "trash the same number of card from your hand",
    lambda: (Send(Pick((Pool(("hand",), "you"),), _DRAWN, _DRAWN), "trash"),),
)
rule(
    "verb",
    "deal <NUM> damage to (your opponent | opponent's (leader | life))",
    lambda n: (do.Damage("opponent", n),),
)
rule("clause", "<player> take <NUM> damage", lambda player, n: (do.Damage(player, n),))
words(
    "verb",
    {
        "draw a card": _draw(1),
        "draw (that many | the same number of) card": _draw(Count(Ref("moved"))),
        "shuffle ((your | their | the) deck | it)": (do.Shuffle(),),
        "take a extra turn after this one": (do.ExtraTurn(),),
        "choose a cost": (do.ChooseCost(),),
        "trash the same number of card from the top of your deck as you do from your hand": (
            Send(Top("deck", "you", Count(Ref("moved"))), "trash"),
        ),
        "return don card from your field to your don deck until you have the same number"
        " of don card on your field as your opponent": _level_don(),
    },
)
words("clause", {"you win the game": (do.Win("you"),), "you lose the game": (do.Win("opponent"),)})

# Text that holds everywhere.
rule("tag-key", "name as <names>", lambda names: do.Also("name", names))
rule("tag-key", "type as <types>", lambda types: do.Also("type", types))
rule("tag-key", "attribute as <attributes>", lambda attributes: do.Also("attribute", attributes))
rule(
    "clause",
    "this <thing> is [also] treated as having the <tag>",
    lambda _, tag: (do.Also(tag.key, tag.values),),
)
rule(
    "clause",
    "this <thing> is treated as (a card with | having) all card name type and attribute",
    lambda _: tuple(do.Also(key, ()) for key in ("name", "type", "attribute")),
)
rule(
    "clause",
    "this <thing> ['s [card] name] is also treated as <names>",
    lambda _, names: (do.Also("name", names),),
)
rule("clause", "[also] treat this card 's <tag-key>", lambda also: (also,))
words("clause", {"you may have any number of this card in your deck": (do.DeckRule("any number"),)})
rule(
    "clause",
    "your don deck consists of <NUM> card",
    lambda n: (do.DeckRule("DON!! deck", size=n),) if 0 < n <= 20 else None,
)
words("deck-limit", {"cannot": "never", "can only": "only"})
rule(
    "clause",
    "you <deck-limit> include <kind> in your deck",
    lambda kind, pools: (traits := traits_of(pools)) and (do.DeckRule(kind, traits),),
)
