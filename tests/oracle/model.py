"""What every bleed has cost, worked out the slow way from the list of what happened at the table.

This is written from the design and the rulebook, and imports nothing of Suture's. It keeps no running totals:
`reckon` reads the whole list from the top each time. An undo, an amendment or a rewind only edits the list.

Where the design is silent, it is read like this.

Fights
- A fight's time starts at the clock, and each round that ends adds one round to it. The clock is the furthest
  that any fight or skip has reached.
- A turn that comes while someone is defeated, or held by another fight, counts as had and is not charged
  later. Someone who joins mid-round and gets no turn is charged as the round ends. Ending a fight charges
  nobody. Leaving and rejoining within a round gives no second turn, and someone who leaves after their turn
  does not pay again as that round ends.
- When the combatant whose turn it is leaves, the next one's turn starts. A tracker at round 0 holds nobody.
- When the holder lets go, the latest other fight that has them holds them. A skip makes every fight let go of
  all but the defeated. Being taken up again, at that fight's next turn, counts as joining, and the fight goes
  on from the clock.

Going back
- A rewind takes out the turn changes since the latest visit to that round and combatant, unless the tracker
  has been in an earlier round since. Where there was none, it takes out those of later rounds, or in the same
  round just the latest one, and the turn then starts. What is left is as if those had never been.
- Of a turn change that went past the place, the part that led up to it stays, so that no wound pays for
  earlier rounds. In an earlier round, that includes the turn itself. If it is the turn of someone who has
  joined since, it costs them only if that round had.
- If a skip, a fight's end or a typed correction is in the way, the GM is told, the turns stay charged,
  and they are not charged again.
- Undo on a turn's card waives what that turn charged, bystanders included. So does skipping missed turns. A
  missed HP change that is skipped is a correction.
- Suture may refuse an undo, a redo or an amendment if one of those three things is in the way, and a redo
  also once the patient has moved on. Then nothing changes, except that a late type may start from now.

World time
- Whether it was a fight's own, played or owed is decided as it comes, and no undo changes that.
- A calendar's step is not a skip: it is in the way of nothing.
- In a fight's ten idle minutes, those at risk are the party and the fight's members.
- Each jump is judged by itself, whatever is already owed. Going back takes as much off what is owed.
- Once a fight's idle time is owed, each further move is owed too, until the debt is settled.
- A move no longer than a click on the tracker may be that click's. It ends no ten idle minutes, which the
  next move then does, and backwards it takes nothing off what is owed.

Left out: nobody drops to 0 HP, no game lasts long enough for anyone to heal, and each step moves time by
whole rounds, since the design does not say where in a round the clock charges.
"""

from dataclasses import dataclass, field, replace
from itertools import takewhile

FULL_HP = 10_000
ROUND = 6
LONGEST_CALENDAR_STEP = 60
SLOW_FIGHT = 10 * 60
LONGEST_JUMP = 30 * 24 * 60 * 60
NO_VISIT = "between turns"

EFFECTS = {"pierce": "BBS", "slash": "BS", "crush": "SSB", "fire": "S", None: "-"}
"""The rulebook's table: each full 5 damage gives the next effect, round and round. A B is 1 bleeding."""


@dataclass(eq=False, kw_only=True)
class Fact:
    undone: bool = False


@dataclass(eq=False)
class Hit(Fact):
    patient: str
    amount: int
    damage_type: str | None

    @property
    def rate(self):
        effects = EFFECTS[self.damage_type]
        return sum(effects[step % len(effects)] == "B" for step in range(self.amount // 5))


@dataclass(eq=False)
class AddedBleed(Fact):
    patient: str
    rate: int


@dataclass(eq=False)
class EditedBleed(Fact):
    """A bleed is known by the fact that opened it. A rate of 0 stops it."""

    patient: str
    bleed: Fact
    rate: int


@dataclass(eq=False)
class Pressure(Fact):
    patient: str
    bleed: Fact
    total: int


@dataclass(eq=False)
class Unrelated(Fact):
    patient: str


@dataclass(eq=False)
class Correction(Fact):
    patient: str
    hp: int


@dataclass(eq=False)
class Roster(Fact):
    fight: str
    defeated: dict[str, bool]
    """For every member."""


@dataclass(eq=False)
class Turn(Fact):
    """Undone, it still moves the fight on, and charges nobody."""

    fight: str
    round: int
    combatant: str | None
    patient: str | None
    missed: tuple[tuple[str, str | None], ...] = ()
    """After an outage, each combatant and their patient in order. All above this one have had their turn."""
    present: tuple[str, ...] = ()
    """The combatants in the tracker at the time."""
    stands_behind: tuple[Fact, ...] = ()
    """What was in the way when a rewind failed to take it out."""

    @property
    def stands(self):
        return any(not fact.undone for fact in self.stands_behind)

    @property
    def starting(self):
        if self.combatant == NO_VISIT:
            return set()
        above = takewhile(lambda each: each[0] != self.combatant, self.missed)
        return {self.patient, *(patient for _, patient in above)} - {None}

    def cut_short_at(self, place, is_earlier_round):
        """The part of this turn change that leads up to a place which it went past."""
        if place.combatant in self.present and (self.missed or is_earlier_round):
            return replace(place, missed=self.missed, undone=self.undone, present=self.present)
        return Turn(self.fight, place.round, NO_VISIT, None, self.missed, self.present, undone=self.undone)


@dataclass(eq=False)
class End(Fact):
    fight: str


@dataclass(eq=False)
class Skip(Fact):
    seconds: int
    suspends: bool = True
    """False for a calendar's step. That meets a live fight only once the past has been changed."""


@dataclass
class Fight:
    defeated: dict[str, bool] = field(default_factory=dict)
    round: int = 0
    """The furthest reached."""
    had_turn: set[str] = field(default_factory=set)
    time: int = 0
    begun: bool = False
    live: bool = False

    def has(self, patient):
        return self.begun and patient in self.defeated and (self.live or self.defeated[patient])


class Reckoning:
    """Everything as it stands after some facts."""

    def __init__(self, patients, facts):
        self.clock = 0
        self.fights = {}
        self.hp = dict.fromkeys(patients, FULL_HP)
        self.bleeds = {patient: {} for patient in patients}
        """The rate of each open bleed, by the fact that opened it."""
        self.joined = {patient: [] for patient in patients}
        """The fights that have them, in the order joined. The last holds them."""
        for fact in facts:
            if not fact.undone or isinstance(fact, Turn):
                self._take(fact)

    def _take(self, fact):
        match fact:
            case Turn():
                self._turn(fact)
            case Roster(name, defeated):
                self.fights.setdefault(name, Fight()).defeated = defeated
                self._regroup()
            case End(name):
                self.fights[name] = Fight()
                self._regroup()
            case Skip(seconds, suspends):
                for fight in self.fights.values():
                    fight.live &= not suspends
                self._regroup()
                self._move_clock(self.clock + seconds, charged=True)
            case Hit(patient, amount):
                self.hp[patient] -= amount
                if fact.rate:
                    self.bleeds[patient][fact] = fact.rate
            case AddedBleed(patient, rate):
                self.bleeds[patient][fact] = rate
            case EditedBleed(patient, bleed, rate) if bleed in self.bleeds[patient]:
                self.bleeds[patient][bleed] = rate
                if not rate:
                    del self.bleeds[patient][bleed]
            case Pressure(patient, bleed, total) if bleed in self.bleeds[patient]:
                if total >= 10 + 2 * self.bleeds[patient][bleed]:
                    del self.bleeds[patient][bleed]
            case Correction(patient, hp):
                self.hp[patient] = hp

    def _turn(self, turn):
        fight, charged = self.fights[turn.fight], not turn.undone
        fight.begun = turn.round > 0
        if not fight.begun:
            fight.live = False
            self._regroup()
            return
        if not fight.live:
            fight.live, fight.time, fight.round = True, self.clock, fight.round or turn.round
            self._regroup()
        while fight.round < turn.round:
            self._give_turns(turn.fight, fight.defeated, charged)
            self._move_clock(max(self.clock, fight.time + ROUND), charged, paid=fight.had_turn)
            fight.round, fight.had_turn, fight.time = fight.round + 1, set(), fight.time + ROUND
        if fight.round == turn.round:
            self._give_turns(turn.fight, turn.starting, charged)

    def _give_turns(self, name, patients, charged):
        fight = self.fights[name]
        for patient in set(patients) - fight.had_turn:
            fight.had_turn.add(patient)
            if charged and self.holder(patient) == name and not fight.defeated[patient]:
                self.hp[patient] -= self.rate(patient)

    def _move_clock(self, time, charged, paid=()):
        for patient in self.hp:
            if charged and not self.holder(patient) and patient not in paid:
                self.hp[patient] -= self.rate(patient) * (time // ROUND - self.clock // ROUND)
        self.clock = time

    def _regroup(self):
        for patient, joined in self.joined.items():
            having = [name for name, fight in self.fights.items() if fight.has(patient)]
            kept = [name for name in joined if name in having]
            joined[:] = kept + [name for name in having if name not in kept]

    def holder(self, patient):
        return self.joined[patient][-1] if self.joined[patient] else None

    def rate(self, patient):
        return sum(self.bleeds[patient].values())

    def would_bleed_in_a_skip(self, patient):
        left_alone = any(self.fights[name].defeated[patient] for name in self.joined[patient])
        return self.rate(patient) > 0 and not left_alone


class Model:
    """The list, and how each thing that the GM does adds to it or edits it."""

    def __init__(self, patients, party):
        self.patients, self.party = patients, party
        self.facts = []
        self._rounds = {}
        """The round that each tracker shows."""
        self._idle = 0
        """World time that has run in a live fight since its last turn, and is not yet a jump."""
        self._owed_if_no_turn = 0
        """What has become a jump, and is owed unless a turn shows that the fight was only slow."""
        self._owed = 0
        """World time that waits for the GM, whatever the fights do."""

    def reckon(self):
        return Reckoning(self.patients, self.facts)

    def add(self, fact):
        self.facts.append(fact)
        return fact

    def charged_by(self, turn):
        """Those whose HP would differ without what that turn change charged."""
        waived = [replace(fact, undone=True) if fact is turn else fact for fact in self.facts]
        now, otherwise = self.reckon().hp, Reckoning(self.patients, waived).hp
        return [patient for patient in self.patients if now[patient] != otherwise[patient]]

    def in_the_way(self, earliest, patients):
        """Whatever since that fact allows Suture to refuse to play those patients again."""
        since = [fact for fact in self.facts[self.facts.index(earliest) + 1 :] if not fact.undone]
        return tuple(
            fact
            for fact in since
            if isinstance(fact, End)
            or (isinstance(fact, Skip) and fact.suspends)
            or (isinstance(fact, Correction) and fact.patient in patients)
        )

    def taken_out_by(self, turn, direction):
        """The turn changes that a move takes out. There are none unless it is a rewind."""
        if direction >= 0 and turn.round >= self._rounds.get(turn.fight, 0):
            return []
        turns = self._turns_of(turn.fight)
        turns = list(takewhile(lambda each: each.round >= turn.round, reversed(turns)))[::-1]
        if visits := [index for index, each in enumerate(turns) if _is_same_place(each, turn)]:
            return turns[visits[-1] + 1 :]
        if turn.round < self._rounds[turn.fight]:
            return list(takewhile(lambda each: each.round > turn.round, reversed(turns)))[::-1]
        return turns[-1:]

    def move(self, turn, taken_out):
        self._stop_idling()
        taken_out = [each for each in taken_out if not each.stands]
        if taken_out and not self._rests_at(turn, before=taken_out[0]):
            first = taken_out[0]
            if first.round >= turn.round > 0:
                is_earlier_round = turn.round < self._rounds[turn.fight]
                if is_earlier_round and turn.combatant not in first.present:
                    turn.undone |= turn.patient not in self.charged_by(first)
                self.facts.insert(self.facts.index(first), first.cut_short_at(turn, is_earlier_round))
        self.facts = [fact for fact in self.facts if fact not in taken_out]
        if not (taken_out and self._rests_at(turn)):
            self.facts.append(turn)
        self._rounds[turn.fight], self._idle, self._owed_if_no_turn = turn.round, 0, 0

    def fail_to_rewind(self, turn, obstacles):
        self.move(turn, [])
        for each in self._turns_of(turn.fight):
            later = self.facts[self.facts.index(each) :]
            each.stands_behind += tuple(fact for fact in obstacles if fact in later)

    def _rests_at(self, place, before=None):
        turns = self._turns_of(place.fight, before)
        return bool(turns) and _is_same_place(turns[-1], place)

    def pass_world_time(self, seconds, click):
        """Time that neither a combat round nor Suture put on Foundry's clock. A round's own move is 0."""
        self._stop_idling()
        now = self.reckon()
        at_risk = {patient for patient in self.patients if now.would_bleed_in_a_skip(patient)}
        party_at_risk = not at_risk.isdisjoint(self.party)
        if seconds < -click:
            self._owed, self._owed_if_no_turn = (
                max(0, self._owed + seconds),
                max(0, min(self._owed_if_no_turn, self.owed + seconds)),
            )
        elif seconds < 0 or not (seconds or self._idle):
            return
        elif self._has_live_fight():
            is_jump = self._owed_if_no_turn or self._idle + (seconds if seconds > click else 0) >= SLOW_FIGHT
            self._idle += seconds
            if is_jump:
                seconds, self._idle = self._idle, 0
                must_ask = party_at_risk or any(map(now.holder, at_risk)) or seconds > LONGEST_JUMP
                if must_ask or self._owed_if_no_turn:
                    self._owed_if_no_turn += seconds
                else:
                    self.add(Skip(seconds))
        elif seconds > (LONGEST_CALENDAR_STEP if party_at_risk else LONGEST_JUMP):
            self._owed += seconds
        else:
            self.add(Skip(seconds, suspends=seconds > LONGEST_CALENDAR_STEP))

    @property
    def owed(self):
        return self._owed + self._owed_if_no_turn

    def settle_owed(self, play):
        seconds, self._owed, self._owed_if_no_turn = self.owed, 0, 0
        if play:
            self.add(Skip(seconds))

    def _stop_idling(self):
        """Once no fight is live, no turn can show that what is owed was only a slow one."""
        if not self._has_live_fight():
            self._owed, self._owed_if_no_turn, self._idle = self.owed, 0, 0

    def _has_live_fight(self):
        return any(fight.live for fight in self.reckon().fights.values())

    def _turns_of(self, fight, before=None):
        facts = takewhile(lambda fact: fact is not before, self.facts)
        return [fact for fact in facts if isinstance(fact, Turn) and fact.fight == fight]


def _is_same_place(one, other):
    return (one.round, one.combatant) == (other.round, other.combatant)
