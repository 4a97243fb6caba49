"""What each command does."""

from collections.abc import Callable

from suture_engine.core import commands
from suture_engine.core.admissions import check_name
from suture_engine.core.chart import Health
from suture_engine.core.context import Host
from suture_engine.core.dice import MOST_SIDES
from suture_engine.core.durations import parse_duration
from suture_engine.core.errors import Refused, SutureError
from suture_engine.core.names import fold, normalise, pick, quote, unknown
from suture_engine.core.vocabulary import LARGEST_NUMBER, whole_number
from suture_engine.odds.question import Unit

from ..errors import LineRefused
from ..record.campaign import Campaign
from ..record.census import check_room_for_patient
from ..table import clock, odds, rulebook, tracker
from ..table.charts import show
from ..table.hits import strike
from .words import OPTIONS, Arguments, numbered_lines, split_words, take_number

MOST_ODDS_AT_ONCE = 100


def run_code(campaign: Campaign, code: str) -> dict[str, object]:
    run = Interpreter(campaign)
    for number, line in numbered_lines(code):
        run.run_line(number, line)
    return {"results": run.results, "charts": run.charts}


class Interpreter:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.results: list[dict[str, object] | bytes] = []
        """Plain values for each `show`, and a packed enquiry for each `odds`."""
        self.charts: list[dict[str, object] | None] = []
        """Beside each result, a `show` in the rule set's own words."""

    def run_line(self, number: int, line: str) -> None:
        try:
            if words := split_words(line):
                usage, handler = pick("command", words[0], COMMANDS)
                arguments = Arguments(words[1:], usage)
                handler(self, arguments)
                arguments.finish()
        except SutureError as error:
            raise LineRefused(number, error) from error

    def patient(self, arguments: Arguments) -> str:
        return self.campaign.store.find_patient(arguments.word("A name"))

    def patients(self, arguments: Arguments) -> list[str]:
        return [self.campaign.store.find_patient(name) for name in arguments.rest()]

    def take_patient(self, options: dict[str, str], name: str) -> str | None:
        return self.campaign.store.find_patient(options.pop(name)) if name in options else None


def _rules(run: Interpreter, arguments: Arguments) -> None:
    rulebook.choose_rules(run.campaign, arguments.word("A rule set"))


def _host(run: Interpreter, arguments: Arguments) -> None:
    rulebook.set_host(run.campaign, Host(dying=arguments.flag("dying"), rest=arguments.flag("rest")))


def _read_health(text: str) -> Health:
    current, slash, maximum = text.partition("/")
    max_hp = whole_number("Maximum HP", maximum if slash else current, least=1)
    return Health(whole_number("HP", current, -LARGEST_NUMBER, max_hp), max_hp)


def _read_stats(options: dict[str, str]) -> dict[str, int | None]:
    words = {"yes": 1, "no": 0, "default": None}
    return {
        name: words[normalise(value)]
        if normalise(value) in words
        else whole_number(name, value, -LARGEST_NUMBER)
        for name, value in options.items()
    }


def _stat_options(run: Interpreter, arguments: Arguments) -> dict[str, str]:
    stats = run.campaign.rules.vocabulary.stats
    return {
        stat.id: "yes" for stat in stats if stat.is_flag and arguments.flag(stat.id)
    } | arguments.options()


def _add(run: Interpreter, arguments: Arguments) -> None:
    campaign, name, options = run.campaign, arguments.word("A name"), _stat_options(run, arguments)
    if "=" in name:
        raise Refused(f"A name is missing before {quote(name)}.")
    if campaign.store.named(name):
        raise Refused(f"There is already a patient called {name}.")
    if "hp" in options and not campaign.rules.hit_points:
        raise Refused(f"{campaign.rules.title} has no HP.")
    health = _read_health(options.pop("hp")) if "hp" in options else None
    kinds = {normalise(kind.name): kind.id for kind in campaign.store.kinds()}
    kind = pick("kind", options.pop("kind"), kinds) if "kind" in options else None
    check_room_for_patient(campaign.database)
    campaign.perform(commands.Admit(fold(name), name, health=health, stats=_read_stats(options), kind=kind))


def _set(run: Interpreter, arguments: Arguments) -> None:
    patient, options = run.patient(arguments), _stat_options(run, arguments)
    if not options:
        raise Refused("Say what to set, like: set NAME hp=5")
    root = None
    if hp := options.pop("hp", None):
        health = _read_health(hp) if "/" in hp else None
        value = health.hp if health else whole_number("HP", hp, -LARGEST_NUMBER)
        root = run.campaign.perform(commands.Correct(patient, value, health.max_hp if health else None)).root
    if options:
        run.campaign.perform(commands.SetStats(patient, _read_stats(options)), root=root)


def _kind(run: Interpreter, arguments: Arguments) -> None:
    name, stats = arguments.word("A kind's name"), _read_stats(_stat_options(run, arguments))
    check_name(name)
    known = next((kind for kind in run.campaign.store.kinds() if fold(kind.name) == fold(name)), None)
    kind, name = (known.id, known.name) if known else (fold(name), name)
    run.campaign.perform(commands.SetKind(kind, name, stats, run.campaign.store.every_patient(kind)))


def _near(run: Interpreter, arguments: Arguments) -> None:
    patient = run.campaign.ward().ledger.patient(run.patient(arguments))
    near = tuple(other for other in dict.fromkeys(run.patients(arguments)) if other != patient.id)
    run.campaign.perform(
        commands.Identify(patient.id, patient.name, patient.party, patient.kind, near, patient.sheet)
    )


def _hit(run: Interpreter, arguments: Arguments) -> None:
    patient, amount = run.patient(arguments), whole_number("Damage", arguments.word("The damage"))
    options = arguments.fields(run.campaign.rules.vocabulary.hit_fields)
    damage_type = arguments.word("A type") if arguments.any_left else None
    strike(run.campaign, [patient], amount, damage_type, options)


def _heal(run: Interpreter, arguments: Arguments) -> None:
    patient, amount = run.patient(arguments), whole_number("Healing", arguments.word("The amount"))
    options = arguments.fields(run.campaign.rules.vocabulary.heal_fields)
    run.campaign.perform(commands.Heal(patient, amount, options))


def _treat(run: Interpreter, arguments: Arguments) -> None:
    patient, treatment = run.patient(arguments), arguments.word("A treatment")
    fields = run.campaign.rules.vocabulary.treatment_fields.get(normalise(treatment), ())
    options = arguments.fields(fields)
    known = ("by", "assist", "wound", "total", "assist-total", *(field.id for field in fields))
    for name in options.keys() - known:
        raise unknown("option", name, known)
    run.campaign.perform(
        commands.Treat(
            patient,
            treatment,
            healer=run.take_patient(options, "by"),
            assistant=run.take_patient(options, "assist"),
            wound=take_number(options, "wound"),
            total=take_number(options, "total"),
            assistant_total=take_number(options, "assist-total"),
            in_combat=run.campaign.in_combat(patient),
            options=options,
        )
    )


def _expose(run: Interpreter, arguments: Arguments) -> None:
    patient, affliction = run.patient(arguments), arguments.word("A disease, poison or hazard")
    options = arguments.fields(run.campaign.rules.vocabulary.expose_fields)
    run.campaign.perform(commands.Expose(patient, affliction, options))


def _do(run: Interpreter, arguments: Arguments) -> None:
    patient, action = run.patient(arguments), normalise(arguments.word("An action"))
    options = arguments.fields(run.campaign.rules.vocabulary.action_fields.get(action, ()))
    run.campaign.perform(commands.Act(patient, action, take_number(options, "wound"), options))


def _combat(run: Interpreter, arguments: Arguments) -> None:
    tracker.start_own(run.campaign, [run.patient(arguments), *run.patients(arguments)])


def _wait(run: Interpreter, arguments: Arguments) -> None:
    clock.wait(run.campaign, parse_duration(arguments.word("A duration")), force=arguments.flag("force"))


def _rest(run: Interpreter, arguments: Arguments) -> None:
    campaign = run.campaign
    seconds, force = parse_duration(arguments.word("A duration")), arguments.flag("force")
    conditions = arguments.fields(campaign.rules.vocabulary.rest_fields)
    nurses = {
        campaign.store.find_patient(name.removeprefix("nurse:")): run.take_patient(conditions, name)
        for name in list(conditions)
        if name.startswith("nurse:")
    }
    nurse = run.take_patient(conditions, "nurse")
    resting = dict.fromkeys([*(run.patients(arguments) or campaign.store.patient_ids()), *nurses])
    orders = (
        commands.RestOrder(each, nurses.get(each, None if each == nurse else nurse)) for each in resting
    )
    clock.wait(campaign, seconds, force=force, resting=tuple(orders), conditions=conditions)


def _owed(run: Interpreter, arguments: Arguments) -> None:
    play = pick("choice", arguments.word("play or drop"), {"play": True, "drop": False})
    clock.settle_owed(run.campaign, play=play, force=arguments.flag("force"))


def _dice(run: Interpreter, arguments: Arguments) -> None:
    faces = [arguments.word("A face"), *arguments.rest()]
    run.campaign.faces.waiting.extend(
        whole_number("A face", face, least=1, most=MOST_SIDES) for face in faces
    )


def _show(run: Interpreter, arguments: Arguments) -> None:
    values, words = show(run.campaign, run.patient(arguments))
    run.results.append(values)
    run.charts.append(words)


def _odds(run: Interpreter, arguments: Arguments) -> None:
    campaign, patient, resting = run.campaign, run.patient(arguments), arguments.flag("rest")
    options = arguments.options()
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


COMMANDS: dict[str, tuple[str, Callable[[Interpreter, Arguments], None]]] = {
    "rules": ("rules ID", _rules),
    "host": ("host [dying] [rest]", _host),
    "add": ("add NAME stat=N…", _add),
    "set": ("set NAME stat=N…", _set),
    "kind": ("kind NAME stat=N…", _kind),
    "near": ("near NAME [NAME…]", _near),
    "hit": (f"hit NAME N [TYPE]{OPTIONS}", _hit),
    "heal": (f"heal NAME N{OPTIONS}", _heal),
    "treat": (f"treat NAME ID [by=NAME] [assist=NAME] [wound=N] [total=N]{OPTIONS}", _treat),
    "expose": (f"expose NAME ID{OPTIONS}", _expose),
    "do": (f"do NAME ACTION [wound=N]{OPTIONS}", _do),
    "combat": ("combat NAME…", _combat),
    "next": ("next", lambda run, _: tracker.step_own(run.campaign, 1)),
    "back": ("back", lambda run, _: tracker.step_own(run.campaign, -1)),
    "end": ("end", lambda run, _: tracker.end_own(run.campaign)),
    "wait": ("wait TIME [force]", _wait),
    "rest": (f"rest TIME [NAME…] [nurse=NAME] [force]{OPTIONS}", _rest),
    "owed": ("owed play|drop [force]", _owed),
    "dice": ("dice N…", _dice),
    "undo": ("undo", lambda run, _: run.campaign.undo()),
    "redo": ("redo", lambda run, _: run.campaign.redo()),
    "show": ("show NAME", _show),
    "odds": ("odds NAME rounds=N|minutes=N|hours=N|days=N [treat=ID] [by=NAME] [rest]", _odds),
}
