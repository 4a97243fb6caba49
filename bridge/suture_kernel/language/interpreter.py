"""What each command takes, and what it does.

`COMMANDS`, at the end, has each command's syntax and its handler. A handler gets the line's `Scope` and the
`Arguments` that were read from it. It finds the patients, builds the command with `play.building`, and
performs it. Only `show` and `odds` return anything.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence

from suture_engine.model import commands
from suture_engine.model.errors import Refused, SutureError
from suture_engine.model.names import fold, pick, spelling, unknown
from suture_engine.model.records import HostRules
from suture_engine.model.vocabulary import Field, FieldKind, Vocabulary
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
from .scope import Scene, Scope
from .syntax import OPTIONS, Arguments, Syntax, read_arguments
from .words import Word, numbered_lines, read_words

MOST_ODDS_AT_ONCE = 100
NURSE_OF = "nurse:"

Result = dict[str, object] | bytes
"""The values of a `show`, or the packed question of an `odds`."""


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
            scope = Scope(words, campaign, present)
            if answer := handler(scope, read_arguments(syntax, scope)):
                results.append(answer[0])
                charts.append(answer[1])
            if handler is _odds and charts.count(None) > MOST_ODDS_AT_ONCE:
                raise Refused(f"One request may ask for odds {MOST_ODDS_AT_ONCE} times at most.")
        except SutureError as error:
            raise LineRefused(number, error) from error
    return results, charts


def _take_patient(line: Scope, options: dict[str, str], name: str) -> str | None:
    return line.find(options.pop(name)) if name in options else None


def _take_flag(options: dict[str, str], name: str) -> bool:
    return name in options and bool(Field.flag(name, name).read(options.pop(name)))


def _rules(line: Scope, given: Arguments) -> None:
    change_rules.choose_rules(line.campaign, given.placed[0])


def _host(line: Scope, given: Arguments) -> None:
    dying, rest = (_take_flag(given.options, name) for name in ("dying", "rest"))
    change_rules.set_host(line.campaign, HostRules(dying=dying, rest=rest))


def _take_health(options: dict[str, str]) -> tuple[str | None, str | None]:
    """The two numbers of `hp=9/14`, as far as they are given."""
    if "hp" not in options:
        return None, None
    hp, slash, max_hp = options.pop("hp").partition("/")
    return hp, max_hp if slash else None


def _add(line: Scope, given: Arguments) -> None:
    campaign, (name,), options = line.campaign, given.placed, given.options
    (hp, max_hp), kind = _take_health(options), options.pop("kind", None)
    namesake = next((campaign.patient(each).name for each in campaign.store.named(name)), None)
    add = building.add(
        campaign.rules, spelling(name), name, hp, max_hp, options, namesake=namesake, kind=kind
    )
    campaign.store.check_room_for_patient()
    campaign.perform(add)


def _set(line: Scope, given: Arguments) -> None:
    patient, options, root = line.find(given.placed[0]), given.options, None
    if not options:
        raise Refused("Say what to set, like: set NAME hp=5")
    for edit in building.edits(patient, *_take_health(options), options):
        root = line.campaign.perform(edit, root=root).root


def _kind(line: Scope, given: Arguments) -> None:
    (name,), stats = given.placed, building.read_stats(given.options)
    check_name(name)
    known = next((kind for kind in line.campaign.store.kinds() if fold(kind.name) == fold(name)), None)
    kind, name = (known.id, known.name) if known else (spelling(name), name)
    line.campaign.perform(commands.SetKind(kind, name, stats, line.campaign.store.every_patient(kind)))


def _near(line: Scope, given: Arguments) -> None:
    patient = line.campaign.reader().records.patient(line.find(given.placed[0]))
    line.campaign.perform(building.near(patient, map(line.find, given.extra)))


def _hit(line: Scope, given: Arguments) -> None:
    name, amount = given.placed
    deal_hit(line.campaign, [line.find(name)], int(amount), next(iter(given.extra), None), given.options)


def _heal(line: Scope, given: Arguments) -> None:
    name, amount = given.placed
    line.campaign.perform(building.heal(line.campaign.rules, line.find(name), int(amount), given.options))


def _treat(line: Scope, given: Arguments) -> None:
    campaign, patient, treatment = line.campaign, line.find(given.placed[0]), given.placed[1]
    fights = campaign.in_combat(patient)
    campaign.perform(
        building.treat(campaign.rules, line.find, patient, treatment, given.options, in_combat=fights)
    )


def _expose(line: Scope, given: Arguments) -> None:
    name, affliction = given.placed
    line.campaign.perform(building.expose(line.campaign.rules, line.find(name), affliction, given.options))


def _do(line: Scope, given: Arguments) -> None:
    name, action = given.placed
    line.campaign.perform(building.act(line.campaign.rules, line.find(name), action, given.options))


def _combat(line: Scope, given: Arguments) -> None:
    tracker.start_own(line.campaign, [line.find(name) for name in (*given.placed, *given.extra)])


def _wait(line: Scope, given: Arguments) -> None:
    world_clock.wait(line.campaign, int(given.placed[0]), force=_take_flag(given.options, "force"))


def _rest(line: Scope, given: Arguments) -> None:
    campaign, conditions = line.campaign, given.options
    fields = campaign.rules.vocabulary.rest_fields
    names = [fold(name) for name in given.extra]
    for flag in ("force", *(field.id for field in fields if field.kind is FieldKind.FLAG)):
        # In `rest 8h Force force`, the patient has been named already.
        if names.count(flag) > 1:
            conditions[flag] = "yes"
    force = _take_flag(conditions, "force")
    nurses = {
        line.find(name.removeprefix(NURSE_OF)): line.find(conditions.pop(name))
        for name in list(conditions)
        if name.startswith(NURSE_OF)
    }
    nurse = _take_patient(line, conditions, "nurse")
    resting = [line.find(name) for name in given.extra] or campaign.store.patient_ids()
    orders = building.rest_orders(resting, nurse, nurses)
    world_clock.wait(campaign, int(given.placed[0]), force=force, resting=orders, conditions=conditions)


def _owed(line: Scope, given: Arguments) -> None:
    world_clock.settle_owed(
        line.campaign, play=given.placed == ["play"], force=_take_flag(given.options, "force")
    )


def _dice(line: Scope, given: Arguments) -> None:
    line.campaign.faces.waiting.extend(building.read_faces([*given.placed, *given.extra]))


def _show(line: Scope, given: Arguments) -> tuple[Result, WordedChart]:
    return show(line.campaign, line.find(given.placed[0]))


def _odds(line: Scope, given: Arguments) -> tuple[Result, None]:
    campaign, patient, options = line.campaign, line.find(given.placed[0]), given.options
    resting = _take_flag(options, "rest")
    period = odds.read_period({unit: options.pop(f"{unit}s", None) for unit in Unit})
    healer, treatments = _take_patient(line, options, "by"), options.pop("treat", None)
    remedies = [odds.read_remedy(campaign, healer or patient, treatments, options)] if treatments else []
    if options and not treatments:
        raise unknown("option", next(iter(options)), (*(f"{unit}s" for unit in Unit), "treat", "by"))
    if healer and not treatments:
        raise Refused("Say what the healer tries, with treat=ID.")
    return odds.enquire(campaign, patient, period, remedies, headline=len(remedies), resting=resting), None


def _flag_stats(words: Vocabulary, _: str) -> list[Field]:
    return [Field.flag(stat.id, stat.label) for stat in words.stats if stat.is_flag]


def _any_treatment(scope: Scope, words: Sequence[Word]) -> Iterable[terms.Meaning | terms.Miss]:
    """`odds` also takes several, joined by commas."""
    return terms.any_word(scope.campaign.rules.treatments.keys())(scope, words)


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

Handler = Callable[[Scope, Arguments], tuple[Result, WordedChart | None] | None]
COMMANDS: dict[str, tuple[Handler, Syntax]] = {
    "rules": (_rules, Syntax("rules ID", {"A rule set": RULE_SET})),
    "host": (_host, Syntax("host [dying] [rest]", flags=("dying", "rest"))),
    "add": (
        _add,
        Syntax(
            "add NAME stat=N…",
            {"A name": terms.new_name},
            fields=_flag_stats,
            values={"kind": terms.known_kind},
        ),
    ),
    "set": (_set, Syntax("set NAME stat=N…", NAME, fields=_flag_stats)),
    "kind": (_kind, Syntax("kind NAME stat=N…", {"A kind's name": terms.any_kind}, fields=_flag_stats)),
    "near": (_near, Syntax("near NAME [NAME…]", NAME, terms.patient, extra_repeats=True)),
    "hit": (
        _hit,
        Syntax(
            f"hit NAME N [TYPE]{OPTIONS}",
            NAME | {"The damage": terms.amount("Damage")},
            terms.damage_type,
            fields=lambda words, _: words.hit_fields,
        ),
    ),
    "heal": (
        _heal,
        Syntax(
            f"heal NAME N{OPTIONS}",
            NAME | {"The amount": terms.amount("Healing")},
            fields=lambda words, _: words.heal_fields,
        ),
    ),
    "treat": (
        _treat,
        Syntax(
            f"treat NAME ID [by=NAME] [assist=NAME] [wound=N] [total=N] [force]{OPTIONS}",
            NAME | {"A treatment": TREATMENT},
            flags=FORCE,
            fields=lambda words, treatment: words.treatment_fields.get(treatment, ()),
            values={"by": terms.patient, "assist": terms.patient},
        ),
    ),
    "expose": (
        _expose,
        Syntax(
            f"expose NAME ID{OPTIONS}",
            NAME | {"A disease, poison or hazard": AFFLICTION},
            fields=lambda words, _: words.expose_fields,
        ),
    ),
    "do": (
        _do,
        Syntax(
            f"do NAME ACTION [wound=N]{OPTIONS}",
            NAME | {"An action": ACTION},
            fields=lambda words, action: words.action_fields.get(action, ()),
        ),
    ),
    "combat": (_combat, Syntax("combat NAME…", NAME, terms.patient, extra_repeats=True)),
    "next": (lambda line, _: tracker.step_own(line.campaign, 1), Syntax("next")),
    "back": (lambda line, _: tracker.step_own(line.campaign, -1), Syntax("back")),
    "end": (lambda line, _: tracker.end_own(line.campaign), Syntax("end")),
    "wait": (_wait, Syntax("wait TIME [force]", TIME, flags=FORCE)),
    "rest": (
        _rest,
        Syntax(
            f"rest TIME [NAME…] [nurse=NAME] [force]{OPTIONS}",
            TIME,
            terms.patient,
            extra_repeats=True,
            flags=FORCE,
            fields=lambda words, _: words.rest_fields,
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
    "undo": (lambda line, _: line.campaign.undo(), Syntax("undo")),
    "redo": (lambda line, _: line.campaign.redo(), Syntax("redo")),
    "show": (_show, Syntax("show NAME", NAME)),
    "odds": (
        _odds,
        Syntax(
            "odds NAME rounds=N|minutes=N|hours=N|days=N [treat=ID] [by=NAME] [rest]",
            NAME,
            flags=("rest",),
            fields=lambda *_: (),
            values={"by": terms.patient, "treat": _any_treatment},
        ),
    ),
}
