"""What each command takes, and what it does."""

from collections.abc import Callable, Mapping, Sequence

from suture_engine.model import commands
from suture_engine.model.errors import Refused, SutureError
from suture_engine.model.names import fold, pick, spelling, unknown
from suture_engine.model.records import HostRules
from suture_engine.model.vocabulary import Field, FieldKind
from suture_engine.odds.question import Unit
from suture_engine.play import building
from suture_engine.play.patients import check_name

from ..errors import LineRefused
from ..foundry_sync import tracker, world_clock
from ..gm_actions import change_rules
from ..gm_actions.hits import deal_hit
from ..history.campaign import Campaign
from ..views import odds
from ..views.charts import WordedChart, show
from . import terms
from .patients import Patients, Scene
from .syntax import OPTIONS, Arguments, Syntax, read_arguments
from .terms import Scope
from .words import numbered_lines, read_words

MOST_ODDS_AT_ONCE = 100
NURSE_OF = "nurse:"


def run_code(
    campaign: Campaign, code: str, scene: Mapping[str, Sequence[str]] | None = None
) -> tuple[list[dict[str, object] | bytes], list[WordedChart | None]]:
    """Returns the results and their charts.

    `scene` holds the patients in front of whoever typed, with the names that they go by there.
    """
    run = Interpreter(campaign, Scene(scene or {}))
    for number, line in numbered_lines(code):
        run.run_line(number, line)
    return run.results, run.charts


class Interpreter:
    def __init__(self, campaign: Campaign, scene: Scene) -> None:
        self.campaign = campaign
        self.results: list[dict[str, object] | bytes] = []
        """Plain values for each `show`, and a packed enquiry for each `odds`."""
        self.charts: list[WordedChart | None] = []
        """Beside each result, a `show` in the rule set's own words."""
        self._scene = scene
        self._patients: Patients

    def run_line(self, number: int, line: str) -> None:
        try:
            if words := read_words(line):
                handler, syntax = pick("command", words[0].text, COMMANDS)
                self._patients = Patients(self.campaign.store, self._scene)
                handler(self, read_arguments(syntax, Scope(words, self.campaign, self._patients)))
        except SutureError as error:
            raise LineRefused(number, error) from error

    def find(self, name: str) -> str:
        return self._patients.find(name)

    def take_patient(self, options: dict[str, str], name: str) -> str | None:
        return self.find(options.pop(name)) if name in options else None


def _take_flag(options: dict[str, str], name: str) -> bool:
    return name in options and bool(Field.flag(name, name).read(options.pop(name)))


def _rules(run: Interpreter, given: Arguments) -> None:
    change_rules.choose_rules(run.campaign, given.placed[0])


def _host(run: Interpreter, given: Arguments) -> None:
    dying, rest = (_take_flag(given.options, name) for name in ("dying", "rest"))
    change_rules.set_host(run.campaign, HostRules(dying=dying, rest=rest))


def _take_health(options: dict[str, str]) -> tuple[str | None, str | None]:
    """The two numbers of `hp=9/14`, as far as they are given."""
    if "hp" not in options:
        return None, None
    hp, slash, max_hp = options.pop("hp").partition("/")
    return hp, max_hp if slash else None


def _add(run: Interpreter, given: Arguments) -> None:
    campaign, (name,), options = run.campaign, given.placed, given.options
    (hp, max_hp), kind = _take_health(options), options.pop("kind", None)
    namesake = next((campaign.patient(each).name for each in campaign.store.named(name)), None)
    add = building.add(
        campaign.rules, spelling(name), name, hp, max_hp, options, namesake=namesake, kind=kind
    )
    campaign.store.check_room_for_patient()
    campaign.perform(add)


def _set(run: Interpreter, given: Arguments) -> None:
    patient, options, root = run.find(given.placed[0]), given.options, None
    if not options:
        raise Refused("Say what to set, like: set NAME hp=5")
    for edit in building.edits(patient, *_take_health(options), options):
        root = run.campaign.perform(edit, root=root).root


def _kind(run: Interpreter, given: Arguments) -> None:
    (name,), stats = given.placed, building.read_stats(given.options)
    check_name(name)
    known = next((kind for kind in run.campaign.store.kinds() if fold(kind.name) == fold(name)), None)
    kind, name = (known.id, known.name) if known else (spelling(name), name)
    run.campaign.perform(commands.SetKind(kind, name, stats, run.campaign.store.every_patient(kind)))


def _near(run: Interpreter, given: Arguments) -> None:
    patient = run.campaign.reader().records.patient(run.find(given.placed[0]))
    run.campaign.perform(building.near(patient, map(run.find, given.extra)))


def _hit(run: Interpreter, given: Arguments) -> None:
    name, amount = given.placed
    deal_hit(run.campaign, [run.find(name)], int(amount), next(iter(given.extra), None), given.options)


def _heal(run: Interpreter, given: Arguments) -> None:
    name, amount = given.placed
    run.campaign.perform(building.heal(run.campaign.rules, run.find(name), int(amount), given.options))


def _treat(run: Interpreter, given: Arguments) -> None:
    campaign, patient, treatment = run.campaign, run.find(given.placed[0]), given.placed[1]
    fights = campaign.in_combat(patient)
    campaign.perform(
        building.treat(campaign.rules, run.find, patient, treatment, given.options, in_combat=fights)
    )


def _expose(run: Interpreter, given: Arguments) -> None:
    name, affliction = given.placed
    run.campaign.perform(building.expose(run.campaign.rules, run.find(name), affliction, given.options))


def _do(run: Interpreter, given: Arguments) -> None:
    name, action = given.placed
    run.campaign.perform(building.act(run.campaign.rules, run.find(name), action, given.options))


def _combat(run: Interpreter, given: Arguments) -> None:
    tracker.start_own(run.campaign, [run.find(name) for name in (*given.placed, *given.extra)])


def _wait(run: Interpreter, given: Arguments) -> None:
    world_clock.wait(run.campaign, int(given.placed[0]), force=_take_flag(given.options, "force"))


def _rest(run: Interpreter, given: Arguments) -> None:
    campaign, conditions = run.campaign, given.options
    fields = campaign.rules.vocabulary.rest_fields
    names = [fold(name) for name in given.extra]
    for flag in ("force", *(field.id for field in fields if field.kind is FieldKind.FLAG)):
        # In `rest 8h Force force`, the patient has been named already.
        if names.count(flag) > 1:
            conditions[flag] = "yes"
    force = _take_flag(conditions, "force")
    nurses = {
        run.find(name.removeprefix(NURSE_OF)): run.find(conditions.pop(name))
        for name in list(conditions)
        if name.startswith(NURSE_OF)
    }
    nurse = run.take_patient(conditions, "nurse")
    resting = [run.find(name) for name in given.extra] or campaign.store.patient_ids()
    orders = building.rest_orders(resting, nurse, nurses)
    world_clock.wait(campaign, int(given.placed[0]), force=force, resting=orders, conditions=conditions)


def _owed(run: Interpreter, given: Arguments) -> None:
    world_clock.settle_owed(
        run.campaign, play=given.placed == ["play"], force=_take_flag(given.options, "force")
    )


def _dice(run: Interpreter, given: Arguments) -> None:
    run.campaign.faces.waiting.extend(building.read_faces([*given.placed, *given.extra]))


def _show(run: Interpreter, given: Arguments) -> None:
    values, words = show(run.campaign, run.find(given.placed[0]))
    run.results.append(values)
    run.charts.append(words)


def _odds(run: Interpreter, given: Arguments) -> None:
    campaign, patient, options = run.campaign, run.find(given.placed[0]), given.options
    resting = _take_flag(options, "rest")
    period = odds.read_period({unit: options.pop(f"{unit}s", None) for unit in Unit})
    healer, treatments = run.take_patient(options, "by"), options.pop("treat", None)
    remedies = [odds.read_remedy(campaign, healer or patient, treatments, options)] if treatments else []
    for name in () if treatments else options:
        raise unknown("option", name, (*(f"{unit}s" for unit in Unit), "treat", "by"))
    if healer and not treatments:
        raise Refused("Say what the healer tries, with treat=ID.")
    if sum(isinstance(result, bytes) for result in run.results) >= MOST_ODDS_AT_ONCE:
        raise Refused(f"One request may ask for odds {MOST_ODDS_AT_ONCE} times at most.")
    run.results.append(
        odds.enquire(campaign, patient, period, remedies, headline=len(remedies), resting=resting)
    )
    run.charts.append(None)


def _marks(scope: Scope, _: str) -> list[Field]:
    return [Field.flag(stat.id, stat.label) for stat in scope.vocabulary.stats if stat.is_flag]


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

COMMANDS: dict[str, tuple[Callable[[Interpreter, Arguments], None], Syntax]] = {
    "rules": (_rules, Syntax("rules ID", {"A rule set": RULE_SET})),
    "host": (_host, Syntax("host [dying] [rest]", flags=("dying", "rest"))),
    "add": (
        _add,
        Syntax(
            "add NAME stat=N…", {"A name": terms.new_name}, fields=_marks, values={"kind": terms.known_kind}
        ),
    ),
    "set": (_set, Syntax("set NAME stat=N…", NAME, fields=_marks)),
    "kind": (_kind, Syntax("kind NAME stat=N…", {"A kind's name": terms.any_kind}, fields=_marks)),
    "near": (_near, Syntax("near NAME [NAME…]", NAME, terms.patient, extra_repeats=True)),
    "hit": (
        _hit,
        Syntax(
            f"hit NAME N [TYPE]{OPTIONS}",
            NAME | {"The damage": terms.amount("Damage")},
            terms.damage_type,
            fields=lambda scope, _: scope.vocabulary.hit_fields,
        ),
    ),
    "heal": (
        _heal,
        Syntax(
            f"heal NAME N{OPTIONS}",
            NAME | {"The amount": terms.amount("Healing")},
            fields=lambda scope, _: scope.vocabulary.heal_fields,
        ),
    ),
    "treat": (
        _treat,
        Syntax(
            f"treat NAME ID [by=NAME] [assist=NAME] [wound=N] [total=N] [force]{OPTIONS}",
            NAME | {"A treatment": TREATMENT},
            flags=FORCE,
            fields=lambda scope, treatment: scope.vocabulary.treatment_fields.get(treatment, ()),
            values={"by": terms.patient, "assist": terms.patient},
        ),
    ),
    "expose": (
        _expose,
        Syntax(
            f"expose NAME ID{OPTIONS}",
            NAME | {"A disease, poison or hazard": AFFLICTION},
            fields=lambda scope, _: scope.vocabulary.expose_fields,
        ),
    ),
    "do": (
        _do,
        Syntax(
            f"do NAME ACTION [wound=N]{OPTIONS}",
            NAME | {"An action": ACTION},
            fields=lambda scope, action: scope.vocabulary.action_fields.get(action, ()),
        ),
    ),
    "combat": (_combat, Syntax("combat NAME…", NAME, terms.patient, extra_repeats=True)),
    "next": (lambda run, _: tracker.step_own(run.campaign, 1), Syntax("next")),
    "back": (lambda run, _: tracker.step_own(run.campaign, -1), Syntax("back")),
    "end": (lambda run, _: tracker.end_own(run.campaign), Syntax("end")),
    "wait": (_wait, Syntax("wait TIME [force]", TIME, flags=FORCE)),
    "rest": (
        _rest,
        Syntax(
            f"rest TIME [NAME…] [nurse=NAME] [force]{OPTIONS}",
            TIME,
            terms.patient,
            extra_repeats=True,
            flags=FORCE,
            fields=lambda scope, _: scope.vocabulary.rest_fields,
            values={"nurse": terms.patient, NURSE_OF: terms.patient},
        ),
    ),
    "owed": (
        _owed,
        Syntax(
            "owed play|drop [force]",
            {"play or drop": terms.one_of("choice", lambda _: ("play", "drop"))},
            flags=FORCE,
        ),
    ),
    "dice": (_dice, Syntax("dice N…", {"A face": terms.any_word()}, terms.any_word(), extra_repeats=True)),
    "undo": (lambda run, _: run.campaign.undo(), Syntax("undo")),
    "redo": (lambda run, _: run.campaign.redo(), Syntax("redo")),
    "show": (_show, Syntax("show NAME", NAME)),
    "odds": (
        _odds,
        Syntax(
            "odds NAME rounds=N|minutes=N|hours=N|days=N [treat=ID] [by=NAME] [rest]",
            NAME,
            flags=("rest",),
            fields=lambda *_: (),
            values={
                "by": terms.patient,
                "treat": lambda scope, words: terms.any_word(scope.campaign.rules.treatments.keys())(
                    scope, words
                ),
            },
        ),
    ),
}
