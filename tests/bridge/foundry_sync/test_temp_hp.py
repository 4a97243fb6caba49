"""Temporary HP against a naive model, which works them out from the start after every change."""

import random
from contextlib import closing

import pytest
from attrs import evolve, frozen

from tests.bridge.foundry import place
from tests.playing import Table

START_HP, START_TEMP = 500, 10


@frozen
class Hit:
    card: str
    amount: int
    share: int
    """What temporary HP took of it."""
    stands: bool = True


@frozen
class Lot:
    card: str
    size: int
    stands: bool = True


def work_out(story, typed=0):
    """HP and temporary HP. Of two lots the larger stands, and what is undone never happened."""
    hp, temp = START_HP + typed, START_TEMP
    for each in story:
        if each.stands and isinstance(each, Hit):
            hp, temp = hp - each.amount + each.share, temp - each.share
        elif each.stands:
            temp = max(temp, each.size)
    return hp, temp


def switched(story, card, *, stands):
    return tuple(evolve(each, stands=stands) if each.card == card else each for each in story)


def with_hit(story, card, amount, most=None):
    share = min(amount if most is None else most, work_out(story)[1])
    return (*(each for each in story if each.card != card), Hit(card, amount, share))


def applied_again(story, card, shares, *, at_once):
    """Pressed at once, Apply puts a hit back as it was. Later, it may count as a hit of now instead."""
    as_it_was = switched(story, card, stands=True)
    (amount,) = (each.amount for each in story if each.card == card)
    if at_once:
        return {as_it_was}
    return {as_it_was, *(with_hit(story, card, amount, most) for most in (None, *shares))}


class Game:
    """`stories` are the histories that would explain all that the sheet has shown."""

    def __init__(self, table):
        self.ann = place(table, "ann", START_HP, max_hp=2 * START_HP, temp=START_TEMP)
        self.stories, self.typed, self.log = {()}, 0, []
        self.amounts, self.shares, self.lots, self.undone = {}, {}, {}, set()

    def hit(self, card, amount):
        self.amounts[card] = amount
        self.ann.land(self.ann.damaging(amount, id=card))
        self.stories = {with_hit(story, card, amount) for story in self.stories}

    def grant(self, card, size):
        self.ann.land(self.ann.typing_temp(max(size, self.ann.temp)))
        self.stories = {
            (*story, Lot(card, size)) if size > work_out(story)[1] else story for story in self.stories
        }

    def ward(self, card, size):
        """A card of temporary HP alone."""
        self.lots[card] = size
        self.ann.land(self.ann.restoring(self.ann.hp, size, application=card, grants=size, temp_only=True))
        self.stories = {
            (*story, Lot(card, size)) if size > work_out(story)[1] else story for story in self.stories
        }

    def correct(self, _, by):
        self.typed += by
        # Typed straight after a hit with no type, a rise would be taken as mending a slip.
        self.ann.table.play(f"set Ann hp={self.ann.hp + by}")

    def undo(self, card, _):
        self.undone.add(card)
        self.press(card, undoes_damage=True)
        self.stories = {self.without(story, card) for story in self.stories}

    def without(self, story, card):
        """A card's lot goes with it only while it is the latest, and they have just that many."""
        lots = [each for each in story if isinstance(each, Lot) and each.stands]
        if card in self.amounts or (lots and lots[-1] == Lot(card, work_out(story)[1])):
            return switched(story, card, stands=False)
        return tuple(evolve(each, card="") if each.card == card else each for each in story)

    def apply(self, card, _):
        self.undone.remove(card)
        if card in self.lots:
            self.ward(card, self.lots[card])
            return
        self.press(card)
        at_once, shares = self.log[-2][:2] == ("undo", card), self.shares[card]
        self.stories = {
            new for story in self.stories for new in applied_again(story, card, shares, at_once=at_once)
        }

    def press(self, card, **cause):
        what = {"damage": self.amounts[card]} if card in self.amounts else {"temp_only": True}
        self.ann.land(self.ann.restoring(START_HP, 3, application=card, **what, **cause))

    def do(self, deed, card, number):
        self.log.append((deed, card, number))
        getattr(self, deed)(card, number)
        (shown, hp), expected = self.ann.settle(), {work_out(story, self.typed) for story in self.stories}
        assert shown == hp
        assert (hp, self.ann.temp) in expected, "; ".join(map(str, self.log))
        self.stories = {story for story in self.stories if work_out(story, self.typed) == (hp, self.ann.temp)}
        for each in (each for story in self.stories for each in story if isinstance(each, Hit)):
            self.shares.setdefault(each.card, set()).add(each.share)


@pytest.mark.parametrize("seed", range(60))
def test_temporary_hp_follow_the_naive_model_in_any_order(seed):
    dice = random.Random(seed)
    with closing(Table(seed=1)) as table:
        game = Game(table)
        for number in range(16):
            standing, new = sorted({*game.amounts, *game.lots} - game.undone), f"card {number}"
            deeds = [("hit", new, dice.randint(1, 7)), ("hit", new, 4), ("correct", "", dice.randint(1, 3))]
            deeds += [("grant", new, dice.randint(4, 13)), ("ward", new, dice.randint(4, 13))]
            deeds += [("undo", dice.choice(standing), 0) for _ in standing[:3]]
            deeds += [("apply", dice.choice(sorted(game.undone)), 0) for _ in range(min(2, len(game.undone)))]
            game.do(*dice.choice(deeds))
