"""The table of a game of flips: its moves, the shuffled deck, and its rounds in the journal."""

import logging
import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from engine.deck.cards import COLOUR_JOKER, Card, candidates, is_unknown
from pi_table.animals import Animal
from pi_table.errors import BadInput
from pi_table.flipping.corrections import Correction
from pi_table.flipping.moves import (
    Begin,
    Call,
    Change,
    Close,
    Draw,
    FlipReal,
    GoVirtual,
    Leave,
    Move,
    Rename,
    Return,
    Shuffle,
)
from pi_table.flipping.round import Aside, Flip, Options, Round, plain_flip
from pi_table.kiosk.evening import Pick
from pi_table.kiosk.party import Party
from pi_table.kiosk.table import Step, Table, now_stamp
from pi_table.locale import _
from pi_table.names import FEWEST_PLAYERS
from pi_table.storage import journal
from pi_table.storage.journal import Statement, Status
from pi_table.storage.store import Store

log = logging.getLogger(__name__)
_LOOK_BACK = 20  # rounds, for one to correct
_LONGEST_NIGHT = 300  # rounds


class FlipTable(Table[Round, Move, Change]):
    def __init__(self, kind: type[Round], store: Store, party: Party) -> None:
        self.kind, self.party = kind, party
        self.luck: random.Random = random.SystemRandom()
        self._order: list[Card] = []
        resumed = None
        if latest := store.latest_of(kind.GAME):
            try:
                resumed, self._order = kind.from_record(latest), list(latest.secret)
            except journal.SENSELESS:
                log.exception("round %d cannot be read", latest.seq)
                store.notice = _("The last round could not go on, and was set aside.")
        super().__init__(store, resumed)
        party.on_rename.append(self._rename_in_play)
        party.on_leave.append(self._let_go)

    def _step(self, move: Move) -> Step[Round, Change]:
        match move:
            case Begin():
                return self._begin(move)
            case Draw():
                return self._draw()
            case Call(call):
                after = self._next().calling(call)
                return self._stepping(after, Change.CALLED, {"input": "call", "call": call})
            case Shuffle():
                after = self._shuffled(self._next())
                return self._stepping(after, Change.SHUFFLED, {"input": "shuffle"})
            case Leave(seat):
                return self._leave(seat)
            case Return(seat):
                before = self._next()
                after = before.replayed(before.flips, before.asides[:-1])
                return self._stepping(after, Change.RETURNED, {"input": "return", "seat": seat})
            case FlipReal():
                return self._flip_real(move)
            case GoVirtual():
                return self._go_virtual()
            case Rename(old, new):
                before = self._next()
                players = list(before.players)
                players[self._seat_of(before, old)] = new
                after = replace(before, players=tuple(players))
                return self._stepping(after, Change.RENAMED, {"input": "rename"})
            case Close(status):
                after = replace(self._next(), status=status)
                return self._stepping(after, Change.CLOSED, {"input": status.value})
            case Correction():
                return self._correct(move)

    def _stepping(
        self, after: Round, change: Change, given: dict[str, object], flips: Sequence[Flip] = ()
    ) -> Step[Round, Change]:
        is_earlier = self._newest and after.seq < self._newest.seq
        record = after.to_record([] if is_earlier else self._order)
        events = [plain_flip(flip) for flip in flips]
        entry = journal.put_input(record, given, events, after.plain_state())
        return Step(after, change, [journal.put_round(record), entry])

    def _next(self, *, real: bool = False) -> Round:
        """The unfinished round, at its next revision."""
        if not self._newest or not self._newest.is_open:
            raise RuntimeError("no round is being played")
        if real and not self._newest.real_deck:
            raise RuntimeError("nobody names a virtual deck's cards")
        return replace(self._newest, revision=self._newest.revision + 1)

    def terms_for(self, options: Options, *, staked: bool = True) -> dict[str, Any]:
        """Those of a round that began now."""
        stake = self.party.stake if staked and self.kind.has_stake(options) else ""
        return {**options, "stake": stake, "for_reward": bool(stake) and self.party.stake_is_reward}

    def _begin(self, move: Begin) -> Step[Round, Change]:
        players = tuple(move.players or self.party.players)
        if len(players) > self.kind.RULES.MAX_SEATS:
            raise BadInput(
                _(
                    "This game seats {most}, and there are {count} players. Choose another game, or remove some under Players.",
                    most=self.kind.RULES.MAX_SEATS,
                    count=len(players),
                )
            )
        first = self.luck.randrange(len(players)) if self.kind.DRAWS_STARTER else 0
        terms = self.terms_for(move.options, staked=move.staked)
        state = self.kind.opening(len(players), first, terms)
        abandoning: Sequence[Statement] = ()
        if self._newest and self._newest.is_open:
            left = replace(self._next(), status=Status.ABANDONED)
            abandoning = self._stepping(left, Change.CLOSED, {"input": "abandon"}).statements
        if not move.players:
            self.party.sit_down()
        seats = self.party.seats
        begun = self.kind(
            seq=self._store.next_seq(),
            started=now_stamp(),
            players=players,
            group=self.party.group,
            real_deck=move.real_deck,
            state=state,
            guests=tuple(seats[name].number if name in seats else 0 for name in players),
            usual_stake=self.party.usual_stake if terms["stake"] else "",
            **terms,
        )
        self._deal(begun, begun.unseen)
        step = self._stepping(begun, Change.BEGAN, {"input": "begin"})
        return replace(step, statements=[*abandoning, *step.statements])

    def _deal(self, played: Round, cards: Sequence[Card]) -> None:
        dealt = [] if played.real_deck else [*played.state.flipped, *played.deal(cards, self.luck)]
        self._order = dealt

    def _shuffled(self, before: Round) -> Round:
        if not before.state.needs_shuffle:
            raise RuntimeError("the rules ask for no shuffle")
        playing = before.state.playing
        after = before.shuffled(playing[self.luck.randrange(len(playing))])
        self._deal(after, after.unseen)
        return after

    def _draw(self) -> Step[Round, Change]:
        before = self._next()
        after = before.after(self._order[len(before.state.flipped)])
        if after.state.needs_shuffle and after.SHUFFLES_UNASKED:
            after = self._shuffled(after)
        return self._stepping(after, Change.FLIPPED, {"input": "draw"}, after.flips[-1:])

    def _leave(self, seat: int) -> Step[Round, Change]:
        before = self._next()
        if len(before.present) <= FEWEST_PLAYERS:
            after = replace(before, status=Status.ABANDONED)
            return self._stepping(after, Change.CLOSED, {"input": "abandon"})
        return self._stepping(before.without(seat), Change.LEFT, {"input": "leave", "seat": seat})

    def _flip_real(self, move: FlipReal) -> Step[Round, Change]:
        before = self._next(real=True)
        after = before.after(move.card, before.revision if move.jpeg else None)
        given: dict[str, object] = {"input": "flip", "card": move.card}
        step = self._stepping(after, Change.FLIPPED, given, after.flips[-1:])
        picture = journal.put_picture(after.to_record([]), move.jpeg) if move.jpeg else []
        return replace(step, statements=[*step.statements, *picture])

    def _go_virtual(self) -> Step[Round, Change]:
        before = self._next(real=True)
        rest = before.unseen
        for card in filter(is_unknown, before.state.flipped):
            rest.remove(
                next(c for c in (*candidates(card), *rest) if c in rest and c != COLOUR_JOKER)
            )
        after = replace(before, real_deck=False)
        self._deal(after, rest)
        return self._stepping(after, Change.WENT_VIRTUAL, {"input": "go virtual"})

    def _correct(self, correction: Correction) -> Step[Round, Change]:
        """What the round was stays among its inputs."""
        before = correction.played
        if not (before.real_deck and self._newest and isinstance(before, self.kind)):
            raise RuntimeError("a virtual flip has no undo")
        after = replace(
            before.replayed(correction.flips, correction.asides), revision=before.revision + 1
        )
        if after.is_open and after.seq != self._newest.seq:
            after = replace(after, status=Status.ABANDONED)
        cards = [flip.card for flip in correction.flips]
        given: dict[str, object] = {"input": "correct", "cards": cards}
        return self._stepping(after, Change.CORRECTED, given, after.flips)

    @staticmethod
    def _seat_of(played: Round, name: str) -> int:
        seats = (seat for seat, seated in enumerate(played.players) if seated == name)
        return next(seat for seat in seats if seat not in played.state.gone)

    @property
    def _in_play(self) -> Sequence[str]:
        return self._newest.present if self._newest and self._newest.is_open else ()

    def _rename_in_play(self, old: str, new: str) -> None:
        if old in self._in_play and new not in self._in_play:
            self.apply(Rename(old, new))

    def _let_go(self, name: str) -> None:
        if self._newest and name in self._in_play:
            self.apply(Leave(self._seat_of(self._newest, name)))

    def follow_the_party(self) -> None:
        """For a round that comes back into play: who has left it, or been renamed, meanwhile."""
        names = {guest.number: name for name, guest in self.party.seats.items()}
        for seat, number in enumerate(self._newest.guests if self._newest else ()):
            played = self._newest
            if not (number and played and played.is_open) or seat in played.state.gone:
                continue
            if number not in names:
                self.apply(Leave(seat))
            else:
                self._rename_in_play(played.players[seat], names[number])

    def take_back_leaving(self, name: str) -> None:
        played = self._newest
        if played and played.is_open and played.asides:
            seat = played.asides[-1].seat
            if played.asides[-1] == Aside(len(played.flips), seat) and played.players[seat] == name:
                self.apply(Return(seat))

    def abandon(self) -> None:
        if self._in_play:
            self.apply(Close(Status.ABANDONED))

    def correctable(self) -> Round | None:
        """The group's latest real-deck round in which anything was flipped."""
        latest = self.shown
        if not (latest and latest.real_deck and latest.flips):
            latest = next((r for r in self.recent(_LOOK_BACK) if r.real_deck and r.flips), None)
        is_ours = latest and latest.group == self.party.group
        return (
            latest if latest and is_ours and latest.status in (Status.OPEN, Status.DONE) else None
        )

    def correct(self, correction: Correction) -> bool:
        """False if its round has moved on, or is no longer the one that can be corrected."""
        if self.correctable() != correction.played:
            return False
        with self._store.together():
            taken = self.submit(correction, answering=self.revision)
            self.follow_the_party()
        return taken

    def animals(self, played: Round, names: Sequence[str] | None = None) -> list[Animal]:
        """Of its players, or some of them. A guest who was renamed since keeps their face."""
        named = {guest.number: name for name, guest in self.party.seats.items()}
        seats = zip(played.players, played.guests, strict=False)
        now = {name: named[number] for name, number in seats if number in named}
        return self.party.animals(
            [now.get(name, name) for name in (played.players if names is None else names)]
        )

    def translated(self, played: Round) -> Round:
        """To be read: a guest who goes by their animal does so in the reader's language."""
        names, seated = self.party.translated_names, self.party.seats.items()
        now = {guest.number: names[name] for name, guest in seated if guest.is_unnamed}
        seats = zip_longest(played.players, played.guests)
        return replace(played, players=tuple(now.get(number, name) for name, number in seats))

    @property
    def has_the_last_round(self) -> bool:
        """No other game has been played since."""
        return bool(self.shown and self.shown.seq == self._store.last_seq)

    def picture(self, played: Round, flip: Flip) -> bytes | None:
        return None if flip.picture is None else self._store.picture(played.seq, flip.picture)

    def recent(self, limit: int) -> list[Round]:
        """Newest first."""
        return self._store.recent_as(self.kind.GAME, limit, self.kind.from_record)

    def picks(self, group: int) -> list[Pick]:
        """Those of a group's rounds that picked somebody for the stake, oldest first. It is quick."""
        stored = self._store.summaries(self.kind.GAME, "$.round.picked", _LONGEST_NIGHT)
        rounds = {seq: (setup, seat) for seq, setup, seat in stored}
        if shown := self.shown:  # it may not have reached the disk
            rounds[shown.seq] = shown.to_record(()).setup, shown.plain_state().get("picked")
        names = {guest.number: name for name, guest in self.party.seats.items()}
        picks = []
        for seq, (setup, seat) in sorted(rounds.items()):
            if seat is not None and setup["group"] == group and self.kind.picks_somebody(setup):
                numbers = setup.get("guests") or [0] * len(setup["players"])
                players = [
                    names.get(n, name) for n, name in zip(numbers, setup["players"], strict=True)
                ]
                stake = _(setup.get("usual_stake", "")) or setup["stake"]
                picks.append(
                    Pick(seq, players[seat], stake, players, bool(setup.get("for_reward")))
                )
        return picks
