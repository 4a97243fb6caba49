"""What each command does."""

from collections.abc import Callable

from suture_engine.core import commands
from suture_engine.core.chart import Health
from suture_engine.core.dice import SuppliedFaces
from suture_engine.core.durations import parse_duration
from suture_engine.core.errors import Refused, SutureError
from suture_engine.core.names import normalise, pick, quote
from suture_engine.core.vocabulary import LARGEST_NUMBER, Field, FieldKind, whole_number

from ..errors import LineRefused
from ..record.campaign import Campaign
from ..record.store import fold
from ..table import clock, tracker
from ..table.charts import show
from .words import Arguments, optional_number, split_words


class Interpreter:
    def __init__(self, campaign: Campaign, dice: SuppliedFaces) -> None:
        self.campaign = campaign
        self.dice = dice
        self.results: list[dict[str, object]] = []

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


def _rules(run: Interpreter, arguments: Arguments) -> None:
    campaign = run.campaign
    chosen = pick("rule set", arguments.word("A rule set"), campaign.codec.rulesets)
    if chosen.id != campaign.rules.id:
        campaign.perform(commands.ChooseRules(chosen.id))


def _read_health(text: str) -> Health:
    current, slash, maximum = text.partition("/")
    max_hp = whole_number("Maximum HP", maximum if slash else current, least=1)
    return Health(whole_number("HP", current, -LARGEST_NUMBER, max_hp), max_hp)


def _read_stats(options: dict[str, str]) -> dict[str, int]:
    return {name: whole_number(name, value, -LARGEST_NUMBER) for name, value in options.items()}


def _add(run: Interpreter, arguments: Arguments) -> None:
    name, options = arguments.word("A name"), arguments.options()
    if "=" in name:
        raise Refused(f"A name is missing before {quote(name)}.")
    if run.campaign.store.named(name):
        raise Refused(f"There is already a patient called {name}.")
    health = _read_health(options.pop("hp")) if "hp" in options else None
    run.campaign.perform(commands.Admit(fold(name), name, health=health, stats=_read_stats(options)))


def _set(run: Interpreter, arguments: Arguments) -> None:
    patient, options = run.patient(arguments), arguments.options()
    if not options:
        raise Refused("Say what to set, like: set NAME medicine=4")
    root = None
    if hp := options.pop("hp", None):
        health = _read_health(hp) if "/" in hp else None
        value = health.hp if health else whole_number("HP", hp, -LARGEST_NUMBER)
        root = run.campaign.perform(commands.Correct(patient, value, health.max_hp if health else None)).root
    if options:
        run.campaign.perform(commands.SetStats(patient, _read_stats(options)), root=root)


def _read_fields(arguments: Arguments, fields: tuple[Field, ...]) -> dict[str, str]:
    flags = {field.id: "yes" for field in fields if field.kind is FieldKind.FLAG and arguments.flag(field.id)}
    return flags | arguments.options()


def _hit(run: Interpreter, arguments: Arguments) -> None:
    patient, amount = run.patient(arguments), whole_number("Damage", arguments.word("The damage"))
    options = _read_fields(arguments, run.campaign.rules.vocabulary.hit_fields)
    damage_type = arguments.word("A type") if arguments.any_left else None
    run.campaign.perform(commands.Hit(patient, amount, damage_type, options))


def _heal(run: Interpreter, arguments: Arguments) -> None:
    patient, amount = run.patient(arguments), whole_number("Healing", arguments.word("The amount"))
    options = _read_fields(arguments, run.campaign.rules.vocabulary.heal_fields)
    run.campaign.perform(commands.Heal(patient, amount, options))


def _treat(run: Interpreter, arguments: Arguments) -> None:
    patient, treatment = run.patient(arguments), arguments.word("A treatment")
    options = arguments.named("by", "assist", "wound", "total", "assist-total")
    find = run.campaign.store.find_patient
    run.campaign.perform(
        commands.Treat(
            patient,
            treatment,
            healer=find(options["by"]) if "by" in options else None,
            assistant=find(options["assist"]) if "assist" in options else None,
            wound=optional_number(options, "wound"),
            total=optional_number(options, "total"),
            assistant_total=optional_number(options, "assist-total"),
        )
    )


def _do(run: Interpreter, arguments: Arguments) -> None:
    patient, action = run.patient(arguments), normalise(arguments.word("An action"))
    run.campaign.perform(commands.Act(patient, action, optional_number(arguments.named("wound"), "wound")))


def _combat(run: Interpreter, arguments: Arguments) -> None:
    names = [arguments.word("A name"), *arguments.rest()]
    tracker.start_own(run.campaign, [run.campaign.store.find_patient(name) for name in names])


def _wait(run: Interpreter, arguments: Arguments) -> None:
    clock.wait(run.campaign, parse_duration(arguments.word("A duration")), force=arguments.flag("force"))


def _dice(run: Interpreter, arguments: Arguments) -> None:
    faces = [arguments.word("A face"), *arguments.rest()]
    run.dice.waiting.extend(whole_number("A face", face, least=1, most=1000) for face in faces)


def _show(run: Interpreter, arguments: Arguments) -> None:
    run.results.append(show(run.campaign, run.patient(arguments)))


COMMANDS: dict[str, tuple[str, Callable[[Interpreter, Arguments], None]]] = {
    "rules": ("rules ID", _rules),
    "add": ("add NAME stat=N…", _add),
    "set": ("set NAME stat=N…", _set),
    "hit": ("hit NAME N [TYPE] [crit] [at=PART] [embedded=OBJECT]", _hit),
    "heal": ("heal NAME N [magic]", _heal),
    "treat": ("treat NAME ID [by=NAME] [assist=NAME] [wound=N] [total=N]", _treat),
    "do": ("do NAME ACTION [wound=N]", _do),
    "combat": ("combat NAME…", _combat),
    "next": ("next", lambda run, _: tracker.step_own(run.campaign, 1)),
    "back": ("back", lambda run, _: tracker.step_own(run.campaign, -1)),
    "end": ("end", lambda run, _: tracker.end_own(run.campaign)),
    "wait": ("wait TIME [force]", _wait),
    "dice": ("dice N…", _dice),
    "undo": ("undo", lambda run, _: run.campaign.undo()),
    "redo": ("redo", lambda run, _: run.campaign.redo()),
    "show": ("show NAME", _show),
}
