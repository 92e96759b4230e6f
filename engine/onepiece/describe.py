"""English for the parts of an effect that describe, count and compare cards."""

from engine.onepiece.effects import (
    MANY,
    THIS,
    AllOf,
    Amount,
    Both,
    Cause,
    Compare,
    Condition,
    Count,
    Either,
    Every,
    Fact,
    Fits,
    Is,
    Lacks,
    Measures,
    Not,
    Noted,
    Per,
    Pool,
    Ref,
    Sum,
    Target,
    Top,
    Trait,
    Who,
)

_OPS = {"<=": "at most ", ">=": "at least ", "==": "exactly ", "<": "less than ", ">": "more than "}
_TAGS = {
    "category": "{}",
    "color": "{}",
    "name": "named [{}]",
    "name part": 'name including "{}"',
    "type": "type {{{}}}",
    "type part": 'type including "{}"',
    "attribute": "<{}>",
    "keyword": "with [{}]",
    "timing": "with [{}]",
    "state": "{}",
}
_NOUNS = {
    "leader": "Leader",
    "character": "Character",
    "stage": "Stage",
    "cost": "cost-area DON!!",
    "given": "given DON!!",
    "hand": "hand card",
    "deck": "deck card",
    "trash": "trash card",
    "life": "Life card",
    "seen": "looked-at card",
    "revealed": "revealed card",
    "it": "chosen card",
}
_REFS = {
    "self": "this card",
    "held": "this card",
    "it": "that card",
    "other": "the other card",
    "seen": "the remaining looked-at cards",
    "revealed": "the revealed card",
    "moved": "the cards just moved",
    "rested": "the cards just rested",
    "played": "the card just played",
    "battled": "the Character it battled",
    "attacker": "the attacker",
}
_FACTS = {
    "your turn": "it is your turn",
    "opponent's turn": "it is the opponent's turn",
    "did": "that was done",
    "unused": "this effect has done nothing yet this turn",
    "past first turn": "your first turn is over",
}


def listed(parts: list[str], word: str) -> str:
    return f" {word} ".join(parts)


def whose(owner: Who) -> str:
    return {"you": "your", "opponent": "the opponent's", "any": "either player's"}[owner]


def _trait(trait: Trait) -> str:
    if isinstance(trait, Is):
        return listed([_TAGS[trait.key].format(value) for value in trait.values], "or")
    if isinstance(trait, Measures):
        return f"{trait.stat} {_OPS[trait.op]}{amount(trait.amount)}"
    if isinstance(trait, Lacks):
        return f"not {_trait(trait.trait)}"
    if isinstance(trait, Either):
        return listed([_trait(one) for one in trait.traits], "or")
    return f"sharing a {trait.key} with {target(trait.ref)}"


def traits(described: tuple[Trait, ...], noun: str = "card") -> str:
    return f"{noun} ({', '.join(map(_trait, described))})" if described else noun


def _pool(pool: Pool) -> str:
    if pool.traits == (THIS,):
        return "this card"
    noun = "/".join(_NOUNS[area] for area in pool.areas).replace("cost-area DON!!/given ", "")
    noted = pool.areas[0] in _REFS
    return traits(pool.traits, f"{'the' if noted else whose(pool.owner)} {noun}")


def pools(several: tuple[Pool, ...]) -> str:
    return listed([_pool(pool) for pool in several], "or")


def target(cards: Target) -> str:
    if isinstance(cards, Ref):
        return _REFS[cards.name]
    if isinstance(cards, Both):
        return listed([target(part) for part in cards.parts], "and")
    if isinstance(cards, Every):
        one_leader = all(pool.areas == ("leader",) for pool in cards.pools)
        return pools(cards.pools) if one_leader else f"each of {pools(cards.pools)}"
    if isinstance(cards, Top):
        end = "top or bottom" if cards.end == "either" else cards.end
        pile = f"{whose(cards.owner)} {'Life' if cards.area == 'life' else 'deck'}"
        return f"{'up to ' * cards.up_to}{amount(cards.count)} from the {end} of {pile}"
    if cards.most == MANY:
        size = f"{cards.least} or more" if cards.least else "any number"
    else:
        size = f"{'up to ' * (cards.least == 0)}{amount(cards.most)}"
    limits = ["with different names"] * cards.distinct
    limits += [f"with a total {_trait(cards.total)}"] if cards.total else []
    limits += ["chosen by the opponent"] * (cards.by == "opponent")
    return ", ".join([f"{size} of {pools(cards.pools)}", *limits])


def amount(number: Amount) -> str:
    if isinstance(number, int):
        return str(number)
    if isinstance(number, Count):
        counted = number.target
        return f"the number of {pools(counted.pools) if isinstance(counted, Every) else target(counted)}"
    if isinstance(number, Sum):
        plus = " plus ".join(map(amount, number.plus))
        return f"({' minus '.join([plus, *map(amount, number.minus)])})"
    if isinstance(number, Per):
        return f"({number.each:+} for every {number.every} in {amount(number.of)})"
    if isinstance(number, Noted):
        return "the chosen cost" if number.name == "chosen cost" else "as many as were trashed"
    several = isinstance(number.target, Every) and target(number.target).startswith("each")
    return f"the {'total ' * several}{number.stat} of {target(number.target)}"


def condition(test: Condition) -> str:
    if isinstance(test, Compare):
        return f"{amount(test.left)} is {_OPS[test.op]}{amount(test.right)}"
    if isinstance(test, Fits):
        return f"{target(test.target)} is ({', '.join(map(_trait, test.traits))})"
    if isinstance(test, Fact):
        return _FACTS[test.name]
    if isinstance(test, Not):
        return f"it is not so that {condition(test.condition)}"
    parts = [condition(part) for part in test.conditions]
    return listed(parts, "and") if isinstance(test, AllOf) else f"either {listed(parts, 'or')}"


def cause(by: Cause | None) -> str:
    if by is None:
        return ""
    card = traits(by.traits, f"{whose(by.side)} card")
    if by.means == "battle":
        return " in battle" + (f" by {card}" if by.traits or by.side != "any" else "")
    return f" by an effect of {card}"
