"""What each command takes, and what it does.

Each command is a handler with its syntax above it, and its docstring is what `help` says. A handler gets the
`Line` that was read. It finds the patients, builds the command with `play.building`, and performs it.
Only `show` and `odds` return anything.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from suture_engine.model import commands
from suture_engine.model.errors import Refused, SutureError
from suture_engine.model.names import fold, pick, quote, spelling, unknown
from suture_engine.model.records import AS_PRINTED, HostRules, Riders
from suture_engine.model.traits import TYPE
from suture_engine.model.vocabulary import Field, FieldKind, Vocabulary, read_options
from suture_engine.odds.question import Unit
from suture_engine.play import building
from suture_engine.play.nurses import chosen_nurses
from suture_engine.play.patients import check_name
from suture_engine.play.riders import objects_in

from ..errors import LineRefused
from ..foundry_sync import journeys, tracker, world_clock
from ..foundry_sync.aftermath import patching
from ..foundry_sync.attacks import attacks_called, id_by_name
from ..gm_actions import change_rules
from ..gm_actions.hits import deal_hit
from ..history.campaign import Campaign
from ..views import odds
from ..views.charts import WordedChart, show
from . import terms
from .syntax import OPTIONS, Line, Syntax, read_arguments
from .terms import Scene, Scope
from .words import Word, numbered_lines, read_words

MOST_ODDS_AT_ONCE = 100
NURSE_OF = "nurse:"
ON = "on"

Result = dict[str, object] | bytes
"""The values of a `show`, or the packed question of an `odds`."""
Handler = Callable[[Line], tuple[Result, WordedChart | None] | None]


def run_code(
    campaign: Campaign, code: str, scene: Mapping[str, Sequence[str]] | None = None
) -> tuple[list[Result], list[WordedChart | None]]:
    """Returns the results, and beside each the chart of a `show`.

    `scene` holds the patients in front of whoever typed, with the names that they go by there.
    """
    results, charts, present = [], [], Scene(scene or {})
    for number, line in numbered_lines(code):
        try:
            if not (words := read_words(line)):
                continue
            handler, syntax = pick("command", words[0].text, COMMANDS)
            if answer := handler(read_arguments(syntax, Scope(words, campaign, present))):
                results.append(answer[0])
                charts.append(answer[1])
            if handler is _odds.handler and charts.count(None) > MOST_ODDS_AT_ONCE:
                raise Refused(f"One request may ask for odds {MOST_ODDS_AT_ONCE} times at most.")
        except SutureError as error:
            raise LineRefused(number, error) from error
    return results, charts


def _flag_stats(words: Vocabulary, _: str) -> list[Field]:
    return [Field.flag(stat.id, stat.label) for stat in words.stats if stat.is_flag]


def _any_treatment(scope: Scope, words: Sequence[Word]) -> terms.Meanings:
    """`odds` also takes several, joined by commas, or `best`."""
    return terms.any_word(scope.campaign.rules.treatments.keys())(scope, words)


def _time_or_on(scope: Scope, words: Sequence[Word]) -> terms.Meanings:
    return list(terms.keywords((ON,), words)) or terms.duration(scope, words)


def _rule_set_titles(scope: Scope) -> terms.Titles:
    rulesets = scope.campaign.codec.rulesets
    # Reading the titles loads every rule set, which an id does not need.
    if len(scope.words) == 2 and fold(scope.words[1].text) in rulesets:
        return list(rulesets)
    return {each.id: (each.title,) for each in rulesets.values()}


NAME: dict[str, terms.Term] = {"A name": terms.patient}
TIME: dict[str, terms.Term] = {"A duration": terms.duration}
FORCE = ("force",)
TREATMENT = terms.one_of("treatment", lambda scope: scope.campaign.rules.treatments.keys())
ACTION = terms.one_of("action", lambda scope: scope.campaign.rules.actions.keys())
AFFLICTION = terms.one_of(
    "disease, poison or hazard",
    lambda scope: {each.id: (each.label,) for each in scope.vocabulary.afflictions},
    "diseases, poisons or hazards",
)
RULE_SET = terms.one_of("rule set", _rule_set_titles)
PRESET = terms.any_word([AS_PRINTED])


class Command(NamedTuple):
    handler: Handler
    syntax: Syntax


class _Takes(Syntax):
    """A syntax as a decorator, which makes a command of the handler beneath it."""

    def __call__(self, handler: Handler) -> Command:
        return Command(handler, self)


@_Takes("rules ID [preset=NAME]", {"A rule set": RULE_SET}, fields=lambda *_: (), values={"preset": PRESET})
def _rules(line: Line) -> None:
    """Chooses the rule set, as printed unless a preset is named. In a new one, patients keep only HP."""
    preset = line.options.pop("preset", AS_PRINTED)
    read_options((), line.options)
    change_rules.choose_rules(line.campaign, line.placed[0], preset)


@_Takes("host [dying] [rest]", flags=("dying", "rest"))
def _host(line: Line) -> None:
    """Leaves dying, or healing by rest, to the game system. Alone, it gives both to the rule set."""
    host = HostRules(dying=line.take_flag("dying"), rest=line.take_flag("rest"))
    change_rules.set_host(line.campaign, host)


@_Takes("add NAME stat=N…", {"A name": terms.new_name}, fields=_flag_stats, values={"kind": terms.known_kind})
def _add(line: Line) -> None:
    """Adds a patient to the party. HP are hp=14 or hp=9/14, and a stat left out takes a default."""
    campaign, (name,), options = line.campaign, line.placed, line.options
    (hp, max_hp), kind = line.take_health(), options.pop("kind", None)
    namesake = next((campaign.patient(each).name for each in campaign.store.named(name)), None)
    add = building.add(
        campaign.rules, spelling(name), name, hp, max_hp, options, namesake=namesake, kind=kind
    )
    campaign.store.check_room_for_patient()
    campaign.perform(add)


@_Takes("set NAME stat=N…", NAME, fields=_flag_stats)
def _set(line: Line) -> None:
    """Changes stats. stat=default clears one, and hp=N is a correction."""
    patient, root = line.patient, None
    if not line.options:
        raise Refused("Say what to set, like: set NAME hp=5")
    for edit in building.edits(patient, *line.take_health(), line.options):
        root = line.campaign.perform(edit, root=root).root


@_Takes("kind NAME stat=N…", {"A kind's name": terms.any_kind}, fields=_flag_stats)
def _kind(line: Line) -> None:
    """Sets stats once for a kind of creature."""
    (name,), stats = line.placed, building.read_stats(line.options)
    check_name(name)
    known = next((kind for kind in line.campaign.store.kinds() if fold(kind.name) == fold(name)), None)
    kind, name = (known.id, known.name) if known else (spelling(name), name)
    if not known and line.campaign.store.every_patient(TYPE + kind):
        kind = TYPE + kind
    line.campaign.perform(commands.SetKind(kind, name, stats, line.campaign.store.every_patient(kind)))


@_Takes(
    "carry NAME [ID…] [lodges=OBJECT] [nothing]",
    {"The name of a weapon, spell or monster": terms.any_attack},
    AFFLICTION,
    extra_repeats=True,
    flags=("nothing",),
    fields=lambda words, _: [Field.choice("lodges", "Lodges", objects_in(words))],
)
def _carry(line: Line) -> None:
    """Says which poisons, diseases or object every hit by that weapon, spell or monster delivers."""
    campaign, (name,), root = line.campaign, line.placed, None
    riders = Riders(tuple(line.extra), line.options.pop("lodges", ""))
    if line.take_flag("nothing") != (riders == Riders()):
        advice = "a poison or disease of these rules, lodges=OBJECT, or else `nothing` alone"
        raise Refused(f"Say what {quote(name)} carries: {advice}.")
    if line.options:
        raise unknown("option", next(iter(line.options)), ["lodges"])
    known = {each.id: each.name for each in attacks_called(campaign, name)}
    if not known and riders == Riders():
        raise unknown("attack", name, (each.name for each in campaign.store.attacks()))
    for attack, called in (known or {id_by_name(name): name}).items():
        root = campaign.perform(commands.SetAttack(attack, called, riders), root=root).root


@_Takes("near NAME [NAME…]", NAME, terms.patient, extra_repeats=True)
def _near(line: Line) -> None:
    """Says who is near the first, for rules that reach from one patient to another."""
    patient = line.campaign.patient(line.patient)
    line.campaign.perform(building.near(patient, map(line.find, line.extra)))


@_Takes(
    f"hit NAME N [TYPE]{OPTIONS}",
    NAME | {"The damage": terms.amount("Damage")},
    terms.damage_type,
    fields=lambda words, _: words.hit_fields,
    values={"with": terms.known_attack},
)
def _hit(line: Line) -> None:
    """Deals damage. The types, and options such as crit or at=torso, are the rule set's.

    with=NAME adds what that attack carries.
    """
    deal_hit(line.campaign, [line.patient], int(line.placed[1]), next(iter(line.extra), None), line.options)


@_Takes(
    f"heal NAME N{OPTIONS}",
    NAME | {"The amount": terms.amount("Healing")},
    fields=lambda words, _: words.heal_fields,
)
def _heal(line: Line) -> None:
    """Heals by that much, with an option such as magic. On the dead it changes nothing."""
    line.campaign.perform(building.heal(line.campaign.rules, line.patient, int(line.placed[1]), line.options))


@_Takes(
    f"treat NAME ID [by=NAME] [assist=NAME] [wound=N] [total=N] [force]{OPTIONS}",
    NAME | {"A treatment": TREATMENT},
    flags=FORCE,
    fields=lambda words, treatment: words.treatment_fields.get(treatment, ()),
    values={"by": terms.patient, "assist": terms.patient},
)
def _treat(line: Line) -> None:
    """Tries a treatment, on themselves if no by= is given. total= replaces the roll and bonuses."""
    campaign, patient = line.campaign, line.patient
    fights = campaign.in_combat(patient)
    campaign.perform(
        building.treat(campaign.rules, line.find, patient, line.placed[1], line.options, in_combat=fights)
    )


@_Takes(
    f"expose NAME ID{OPTIONS}",
    NAME | {"A disease, poison or hazard": AFFLICTION},
    fields=lambda words, _: words.expose_fields,
)
def _expose(line: Line) -> None:
    """Exposes someone to a disease, poison or hazard."""
    line.campaign.perform(building.expose(line.campaign.rules, line.patient, line.placed[1], line.options))


@_Takes(
    f"do NAME ACTION [wound=N]{OPTIONS}",
    NAME | {"An action": ACTION},
    fields=lambda words, action: words.action_fields.get(action, ()),
)
def _do(line: Line) -> None:
    """Presses any other button of the chart."""
    line.campaign.perform(building.act(line.campaign.rules, line.patient, line.placed[1], line.options))


@_Takes("combat NAME…", NAME, terms.patient, extra_repeats=True)
def _combat(line: Line) -> None:
    """Sets the turn order, and starts the first turn."""
    tracker.start_own(line.campaign, [line.find(name) for name in (*line.placed, *line.extra)])


@_Takes("next")
def _next(line: Line) -> None:
    """Starts the next turn."""
    tracker.step_own(line.campaign, 1)


@_Takes("back")
def _back(line: Line) -> None:
    """Goes back a turn, and undoes what that turn change did."""
    tracker.step_own(line.campaign, -1)


@_Takes("end")
def _end(line: Line) -> None:
    """Ends the combat."""
    tracker.end_own(line.campaign)


@_Takes("patch-up [NAME…]", {}, terms.patient, extra_repeats=True)
def _patch_up(line: Line) -> None:
    """The party's ablest healers do all that is urgent, then all that helps: for everyone unless named."""
    world_clock.wait(line.campaign, patching(line.campaign, tuple(map(line.find, line.extra))))


@_Takes("wait TIME [force]", TIME, flags=FORCE)
def _wait(line: Line) -> None:
    """Lets time pass, like 30s or 8 hours. Without force, it stops before a party member drops."""
    world_clock.wait(line.campaign, commands.Wait(int(line.placed[0]), line.take_flag("force")))


@_Takes(
    f"rest TIME [NAME…] [nurse=NAME] [force]{OPTIONS}",
    TIME,
    terms.patient,
    extra_repeats=True,
    flags=FORCE,
    fields=lambda words, _: words.rest_fields,
    values={"nurse": terms.patient, NURSE_OF: terms.patient},
)
def _rest(line: Line) -> None:
    """Bed rest, for everyone unless named."""
    campaign, conditions = line.campaign, line.options
    fields = campaign.rules.vocabulary.rest_fields
    names = [fold(name) for name in line.extra]
    for flag in ("force", *(field.id for field in fields if field.kind is FieldKind.FLAG)):
        # In `rest 8h Force force`, the patient has been named already.
        if names.count(flag) > 1:
            conditions[flag] = "yes"
    force = line.take_flag("force")
    nurses = {
        line.find(name.removeprefix(NURSE_OF)): line.find(conditions.pop(name))
        for name in list(conditions)
        if name.startswith(NURSE_OF)
    }
    nurse = line.take_patient("nurse")
    resting = list(map(line.find, line.extra)) or campaign.store.patient_ids()
    if not (nurse or nurses):
        nurses = chosen_nurses(campaign.reader(), resting)
    orders = building.rest_orders(resting, nurse, nurses)
    first = patching(campaign, urgent_only=True) if building.patches_up_before_rest(campaign.rules) else None
    world_clock.wait(
        campaign,
        commands.Wait(int(line.placed[0]), force, resting=orders, conditions=conditions, first=first),
    )


@_Takes(
    f"travel TIME|on [force]{OPTIONS}",
    {"A duration": _time_or_on},
    flags=FORCE,
    fields=lambda words, _: words.rest_fields,
)
def _travel(line: Line) -> None:
    """Each day is 16 hours afoot and a night's rest. It pauses at first symptoms, and `travel on` goes on."""
    (time,), force = line.placed, line.take_flag("force")
    journeys.travel(line.campaign, None if time == ON else int(time), line.options, force=force)


@_Takes(
    "nurse NAME [by=NAME] [nobody]",
    NAME,
    flags=("nobody",),
    fields=lambda *_: (),
    values={"by": terms.patient},
)
def _nurse(line: Line) -> None:
    """Chooses who nurses someone in rests and on journeys. With neither option, Suture suggests again."""
    nurse, nobody = line.take_patient("by"), line.take_flag("nobody")
    if line.options:
        raise unknown("option", next(iter(line.options)), ("by", "nobody"))
    line.campaign.perform(building.choice_of_nurse(line.patient, nurse, nobody=nobody))


@_Takes(
    "owed play|drop [force]",
    {"play or drop": terms.one_of("choice", lambda _: ("play", "drop"))},
    flags=FORCE,
)
def _owed(line: Line) -> None:
    """Settles a jump in Foundry's world time."""
    world_clock.settle_owed(line.campaign, play=line.placed == ["play"], force=line.take_flag("force"))


@_Takes("dice N…", {"A face": terms.any_word()}, terms.any_word(), extra_repeats=True)
def _dice(line: Line) -> None:
    """Gives the faces that the next fresh dice show, for rolls made at the table."""
    line.campaign.faces.waiting.extend(building.read_faces([*line.placed, *line.extra]))


@_Takes("undo")
def _undo(line: Line) -> None:
    """Takes back the campaign's latest step, wherever it was made."""
    line.campaign.undo()


@_Takes("redo")
def _redo(line: Line) -> None:
    """Brings back the latest step that was undone, with the same dice."""
    line.campaign.redo()


@_Takes("show NAME", NAME)
def _show(line: Line) -> tuple[Result, WordedChart]:
    """Shows a patient's chart."""
    return show(line.campaign, line.patient)


@_Takes(
    "odds NAME rounds=N|minutes=N|hours=N|days=N [treat=ID] [by=NAME] [rest]",
    NAME,
    flags=("rest",),
    fields=lambda *_: (),
    values={"by": terms.patient, "treat": _any_treatment},
)
def _odds(line: Line) -> tuple[Result, None]:
    """Works out the chance of death over time. With `treat=best`, a healer does all that a nurse would."""
    campaign, patient, options = line.campaign, line.patient, line.options
    resting = line.take_flag("rest")
    period = odds.read_period({unit: options.pop(f"{unit}s", None) for unit in Unit})
    healer, treatments = line.take_patient("by"), options.pop("treat", None)
    remedies = [odds.read_remedy(campaign, patient, healer, treatments, options)] if treatments else []
    if options and not treatments:
        raise unknown("option", next(iter(options)), (*(f"{unit}s" for unit in Unit), "treat", "by"))
    if healer and not treatments:
        raise Refused("Say what the healer tries, with treat=ID.")
    return odds.enquire(campaign, patient, period, remedies, headline=len(remedies), resting=resting), None


COMMANDS = {
    each.syntax.usage.split()[0]: each
    for each in (
        *(_rules, _host, _add, _set, _kind, _carry, _near),
        *(_hit, _heal, _treat, _expose, _do),
        *(_combat, _next, _back, _end),
        *(_patch_up, _wait, _rest, _travel, _nurse, _owed, _dice, _undo, _redo, _show, _odds),
    )
}
"""By name, in the order in which `help` lists them."""
