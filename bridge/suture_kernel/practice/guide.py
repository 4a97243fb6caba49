"""What to try next at the practice table, from a first hit to full recovery, under any rule set.

The guide keeps no place of its own. It looks at the patients, and at what has been done since the latest
injury. So it carries on from whatever the GM does instead of following it, and goes back with Undo.

Each piece of advice comes with the deed that its button does. Those are the commands that the table's own
controls send, and the text names the control.
"""

from collections.abc import Callable
from enum import StrEnum
from functools import partial
from itertools import islice, takewhile

from attrs import frozen

from suture_engine.model import commands
from suture_engine.model.durations import DAY
from suture_engine.model.errors import Refused
from suture_engine.model.records import AS_PRINTED, Combat, Patient
from suture_engine.play.healers import ablest, by_urgency, chores_for, next_step
from suture_engine.play.nurses import plan_nurses
from suture_engine.play.survey import Survey

from ..foundry_sync import tracker, world_clock
from ..foundry_sync.aftermath import patching
from ..gm_actions import examples
from ..gm_actions.change_rules import choose_rules
from ..gm_actions.hits import deal_hit
from ..history.campaign import Campaign
from . import patients

MOST_REMEMBERED = 200
"""Of the journal's entries."""
LAST_ROUND = 3
"""A fight that has not stopped the danger by then is better ended, for the healers to work in peace."""
RESTS = (("a day", DAY), *[("a week", 7 * DAY)] * 3, ("a month", 30 * DAY))
"""Each rest since the injury is longer, so that even a slow recovery takes few presses."""
MOST_TRIES = 16
"""Of resting and healing, which is a year or so."""
INJURIES = (commands.Hit, commands.Expose)


class Stage(StrEnum):
    PEOPLE = "people"
    HIT = "hit"
    FIGHT = "fight"
    TREAT = "treat"
    REST = "rest"
    RECOVERED = "recovered"


@frozen
class Advice:
    stage: Stage
    headline: str
    """How things stand."""
    text: str
    """What to try, and where its own control is."""
    button: str
    patient: str | None = None
    """Whose chart shows what comes of it."""


AdviceAndDeed = tuple[Advice, Callable[[], object]]


def advise(campaign: Campaign) -> Advice:
    return _Guide(campaign).suggest()[0]


def follow(campaign: Campaign, button: str) -> None:
    advice, deed = _Guide(campaign).suggest()
    if advice.button != button:
        raise Refused(f"The table has changed meanwhile. To go on, press “{advice.button}”.")
    deed()


class _Guide:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self._reader = campaign, campaign.reader()
        everyone = list(map(self._reader.records.patient, campaign.store.patient_ids()))
        self._dead = [each for each in everyone if self._reader.is_dead(each)]
        self._living = [each for each in everyone if not self._reader.is_dead(each)]
        self._ids = [each.id for each in self._living]
        latest = list(islice(campaign.journal.live_shapes(), MOST_REMEMBERED))
        under_these_rules = list(takewhile(lambda each: each[1] is not commands.ChooseRules, latest))
        since = list(takewhile(lambda each: each[1] not in INJURIES, under_these_rules))
        self._done = [shape for _, shape in since]
        """Since the latest injury, newest first."""
        is_same_cast = not {commands.Admit, commands.Remove} & {*self._done}
        self._was_injury = is_same_cast and len(since) < len(under_these_rules)
        self._latest_wait = next((seq for seq, shape in since if shape is commands.Wait), None)

    def suggest(self) -> AdviceAndDeed:
        hurt = sorted(filter(self._is_hurt, self._living), key=partial(by_urgency, self._reader))
        combat = tracker.own_combat(self._campaign)
        if not self._living and not self._dead:
            return self._examples()
        if hurt:
            return self._in_fight(hurt[0], combat) if combat else self._out_of_fight(hurt[0])
        if self._dead:
            text = "The Journal says why, and its Undo takes a step back. Or start again with someone unhurt."
            return self._start_again(self._dead[0], f"{self._dead[0].name} has died.", text)
        if combat and self._was_injury:
            return self._end_fight("Nobody is hurt any more.", "Turns have no more to show.", None)
        if self._was_injury:
            return self._recovered()
        return self._company(self._living[0]) if len(self._living) == 1 else self._hit()

    def _is_hurt(self, patient: Patient) -> bool:
        health = self._reader.shown_health(patient)
        return self._needs_time(patient) or bool(health and health.hp < health.max_hp)

    def _needs_time(self, patient: Patient) -> bool:
        return bool(self._reader.drain(patient)) or not self._reader.rules.is_fit(self._reader.view(patient))

    def _state(self, patient: Patient) -> str:
        if drain := self._reader.drain(patient):
            return f"{patient.name} is in danger: {drain[0].lower()}{drain[1:]}."
        health = self._reader.shown_health(patient)
        left = f", at {health.hp} of {health.max_hp} HP" if health and health.hp < health.max_hp else ""
        return f"{patient.name} is hurt{left}."

    # Before the injury, and after the recovery.

    def _examples(self) -> AdviceAndDeed:
        text = "Vincent will get hurt, and Brawn is a capable healer. Or add your own under Patients."
        advice = Advice(Stage.PEOPLE, "The table is empty.", text, "Add Vincent and Brawn")
        return advice, lambda: patients.add_examples(self._campaign, patients.EXAMPLES)

    def _company(self, alone: Patient) -> AdviceAndDeed:
        is_healer = examples.roles(self._campaign).get(alone.id) == examples.HEALER
        role = examples.PATIENT if is_healer else examples.HEALER
        text = "It takes one to be hurt, and one to treat them. You can also add your own under Patients."
        advice = Advice(Stage.PEOPLE, f"{alone.name} is alone.", text, f"Add a {role}")
        return advice, lambda: patients.add_examples(self._campaign, [role])

    def _hit(self) -> AdviceAndDeed:
        roles, rules = examples.roles(self._campaign), self._reader.rules
        victim = min(self._living, key=lambda each: roles.get(each.id) == examples.HEALER)
        blow = rules.example.blow(self._reader.view(victim))
        # House rules may have taken the type or the body part away.
        words = rules.vocabulary
        kind = next((each.id for each in words.damage_types if each.id == blow.damage_type), None)
        choices = {(field.id, choice) for field in words.hit_fields for choice in field.choices or ("yes",)}
        options = dict(each for each in blow.options.items() if each in choices)
        said = f"{blow.amount} {kind or ''}".strip()
        text = "Start with a hit. Press the button, or type one of your own on the chart."
        advice = Advice(Stage.HIT, "Nobody is hurt.", text, f"Hit {victim.name} for {said}", victim.id)
        return advice, lambda: deal_hit(self._campaign, [victim.id], blow.amount, kind, options)

    def _start_again(self, lost: Patient, headline: str, text: str) -> AdviceAndDeed:
        """An example comes back unhurt."""
        campaign = self._campaign
        role = examples.roles(campaign).get(lost.id)

        def replace() -> None:
            root = patients.remove_patient(campaign, lost.id)
            patients.add_examples(campaign, [role] if role else [], root)

        return Advice(Stage.PEOPLE, headline, text, f"{'Replace' if role else 'Remove'} {lost.name}"), replace

    def _recovered(self) -> AdviceAndDeed:
        rulesets = list(self._campaign.codec.rulesets)
        other = rulesets[(rulesets.index(self._reader.rules.id) + 1) % len(rulesets)]
        text = "Now try a worse hit, a journey under Rest and travel, or the same again under other rules."
        button = f"Try {self._campaign.codec.rulesets[other].title}"
        advice = Advice(Stage.RECOVERED, "Everyone has recovered.", text, button)
        return advice, lambda: choose_rules(self._campaign, other, AS_PRINTED)

    # The fight.

    def _in_fight(self, patient: Patient, combat: Combat) -> AdviceAndDeed:
        at, state = combat.position, self._state(patient)
        treatment = self._urgent_treatment(patient)
        this_turn = takewhile(lambda shape: shape is not commands.ChangeTurn, self._done)
        if treatment and treatment.healer == at.patient and commands.Treat not in this_turn:
            healer = self._reader.records.patient(treatment.healer or patient.id)
            text = f"It is {healer.name}'s turn. The chart offers each treatment too, with its chance."
            whom = "themselves" if healer.id == patient.id else patient.name
            advice = Advice(Stage.TREAT, state, text, f"Have {healer.name} treat {whom}", patient.id)
            return advice, lambda: self._campaign.perform(treatment)
        has_had_turns = self._done.count(commands.ChangeTurn) > 1
        if has_had_turns and not (treatment and at.round < LAST_ROUND):
            return self._end_fight(state, "The rest of their care takes longer than a fight.", patient.id)
        text = "Injuries take their toll as a turn starts, and a healer treats on their own turn."
        stage = Stage.TREAT if commands.Treat in self._done else Stage.FIGHT
        advice = Advice(stage, state, text, "Go to the next turn", patient.id)
        return advice, lambda: tracker.step_own(self._campaign, 1)

    def _urgent_treatment(self, patient: Patient) -> commands.Treat | None:
        """By the ablest who could give one now. Among equals, someone else before the patient."""
        reader = self._reader
        for healer in ablest(reader, patient.id, sorted(self._ids, key=patient.id.__eq__)):
            chores = chores_for(reader, patient, reader.records.patient(healer), in_combat=True)
            urgent = {chore.treatment for chore in chores if chore.urgent}
            step = next_step(reader, patient.id, healer, in_combat=True)
            if step and step.treatment in urgent:
                return step
        return None

    def _end_fight(self, headline: str, text: str, patient: str | None) -> AdviceAndDeed:
        advice = Advice(Stage.TREAT, headline, text, "Finish the fight", patient)
        return advice, lambda: tracker.end_own(self._campaign)

    # Afterwards.

    def _out_of_fight(self, patient: Patient) -> AdviceAndDeed:
        campaign, state = self._campaign, self._state(patient)
        if not {commands.ChangeTurn, commands.Treat, commands.PatchUp, commands.Wait} & {*self._done}:
            text = "See what a fight's turns do to them. In Foundry, the combat tracker does this."
            order = sorted(self._ids, key=patient.id.__ne__)
            advice = Advice(Stage.FIGHT, state, text, "Begin a fight", patient.id)
            return advice, lambda: tracker.start_own(campaign, order)
        if (
            not {commands.PatchUp, commands.Wait} & {*self._done}
            and Survey(self._reader, self._ids).has_work()
        ):
            text = "After a fight, one press has the ablest healers do all that helps, while time passes."
            advice = Advice(Stage.TREAT, state, text, "Have everyone patched up", patient.id)
            return advice, lambda: world_clock.wait(campaign, patching(campaign))
        if self._done.count(commands.Wait) + self._done.count(commands.Heal) >= MOST_TRIES:
            text = "Their chart says what is left, and lets you treat or remove it. Or start again."
            return self._start_again(patient, f"{patient.name} is not getting better.", text)
        return self._rest(patient) if self._needs_time(patient) else self._heal(patient)

    def _rest(self, patient: Patient) -> AdviceAndDeed:
        campaign, rests = self._campaign, self._done.count(commands.Wait)
        length, seconds = RESTS[min(rests, len(RESTS) - 1)]
        was_stopped = bool(
            self._latest_wait and world_clock.has_stopped(campaign.journal.get(self._latest_wait))
        )
        if was_stopped:
            text = "Time stopped before they got worse. Heal them on the chart, or let it take its course."
        elif rests:
            text = "They need more time. Rest and travel shows how the last rest went, and takes any length."
        else:
            text = "The rest is up to time. Rest and travel has the nurses and the conditions."
        button = f"Rest for {length}{' anyway' if was_stopped else ''}"

        def rest() -> None:
            nurses = plan_nurses(self._reader, self._ids)
            orders = tuple(commands.RestOrder(each, nurses.get(each)) for each in self._ids)
            first = patching(campaign, urgent_only=True)
            world_clock.wait(campaign, commands.Wait(seconds, was_stopped, resting=orders, first=first))

        return Advice(Stage.REST, self._state(patient), text, button, patient.id), rest

    def _heal(self, patient: Patient) -> AdviceAndDeed:
        health = self._reader.shown_health(patient)
        assert health
        missing = health.max_hp - health.hp
        headline = f"{patient.name} is still {missing} HP short."
        text = "These rules leave that to the game system's rests and spells. Here, use Heal on the chart."
        advice = Advice(Stage.REST, headline, text, f"Heal {patient.name} by {missing}", patient.id)
        return advice, lambda: self._campaign.perform(commands.Heal(patient.id, missing))
