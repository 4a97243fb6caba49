"""Whatever comes in is answered, or refused with a cause. It is never a fault of Suture's own.

Short and seeded. For a long run, set SUTURE_FUZZ to how many times longer, and SUTURE_FUZZ_SEED to any text.
"""

import contextlib
import os
import re
from collections.abc import Mapping
from random import Random
from types import NoneType, UnionType
from typing import get_args, get_origin

import attrs
import msgpack
import pytest

from suture_bridge.screen.screen_session import ROUTES as SCREEN_ROUTES
from suture_engine.model.dice import Formula
from suture_engine.model.durations import format_duration, parse_duration
from suture_engine.model.errors import Refused, SutureError
from suture_engine.rulesets import installed_rulesets
from suture_kernel.errors import MalformedMessage
from suture_kernel.language.interpreter import COMMANDS
from suture_kernel.protocol import strict, wire
from suture_kernel.protocol.connection import Connect
from suture_kernel.protocol.lookups import Journal, Patients
from suture_kernel.protocol.requests import Chart, Execute, Overview, Wait
from suture_kernel.protocol.syncing import Outbox
from suture_kernel.session import ROUTES
from tests.playing import Table

LENGTH = int(os.environ.get("SUTURE_FUZZ", "1"))
NUMBERS = [0, -1, 20, 100, 101, 1000, 10**6, 10**6 + 1, -(10**6), 2**31, 2**53, -(2**53)]
TEXTS = ["", " ", "\0", "'", '"', "\\", "#", "=", "*", "%s", "{0}", "../x", "²", "٣", "ß", "İ", "\u202e"]
TEXTS += ["🩸", "x" * 201, "9" * 5000, "1e9", "-0", "1_0", "1/0", "nan", "'; DROP TABLE records; --", "\n"]
JUNK = [None, True, 1.5, float("nan"), 2**64 - 1, b"x", [], {}, [[]], {"a": {}}, {b"k": 1}, "text", 7]
JUNK += [msgpack.ExtType(1, b"x"), msgpack.Timestamp(1)]
NAMES = ["ann", "bob", "cy"]


@pytest.fixture
def random(request):
    return Random(request.node.name + os.environ.get("SUTURE_FUZZ_SEED", ""))


class Fuzzer:
    """Mostly sensible, so that it gets past the first check and into the rules."""

    def __init__(self, random, ruleset="bleed-stun"):
        self.random, self.pick = random, random.choice
        rules = installed_rulesets()[ruleset]
        words = rules.vocabulary
        groups = [*words.treatment_fields.values(), *words.action_fields.values()]
        groups += [words.hit_fields, words.heal_fields, words.expose_fields, words.rest_fields]
        self.fields = [field for group in groups for field in group]
        patients = "patient healer assistant others patients gone near nurse name current id"
        self.words = dict.fromkeys(patients.split(), NAMES) | {
            "treatment": list(rules.treatments),
            "action": list(rules.actions),
            "affliction": [each.id for each in words.afflictions],
            "damage_type": [each.id for each in words.damage_types],
            "stats": [each.id for each in words.stats],
            "sheet": ["constitution", "fortitude", "medicine", "speed-squares", "speed-metres"],
            "options": [field.id for field in self.fields],
            "ruleset": [ruleset],
        }

    def number(self):
        return self.pick(NUMBERS) if self.random.random() < 0.15 else self.random.randint(0, 12)

    def word(self, name):
        return self.pick(TEXTS if self.random.random() < 0.07 else self.words.get(name) or ["a", "b", "yes"])

    def value(self, kind, name="", junk=0.01):
        if self.random.random() < junk:
            return self.pick(JUNK)
        origin, inner, few = get_origin(kind), get_args(kind), range(self.pick([0, 1, 1, 2]))
        if attrs.has(kind):
            return {
                field.name: self.value(field.type, field.name, junk)
                for field in attrs.fields(kind)
                if field.default is attrs.NOTHING or self.random.random() < 0.35
            }
        if origin is UnionType:
            return self.value(self.pick([inner[0], *inner]), name, junk)
        if origin is tuple:
            return [self.value(inner[0], name, junk) for _ in few]
        if origin is Mapping:
            return {self.word(name): self.value(inner[1], "", junk) for _ in few}
        if name == "code":
            return self.line()
        plain = {int: self.number(), bool: self.pick([True, False]), NoneType: None, bytes: b"x"}
        return plain.get(kind, self.word(name))

    def option(self):
        if self.fields and self.random.random() < 0.5:
            field = self.pick(self.fields)
            return self.pick([field.id, f"{field.id}={self.pick(field.choices or [self.number()])}"])
        name = self.pick(["by", "assist", "nurse", "nurse:ann", "wound", "total", "hp", "kind", "treat"])
        return f"{name}={self.pick([self.number(), self.word('name'), self.word('treatment')])}"

    def line(self):
        command, who = self.pick([*COMMANDS, *["hit", "hit", "treat", "next"] * 3]), self.word("name")
        stat = f"{self.word('stats')}={self.number()}"
        duration = f"{self.random.randint(0, 12)}{self.pick('smhd')}"
        usual = {
            **{each: [] for each in ("next", "back", "end", "undo", "redo", "host")},
            **{each: [who, stat] for each in ("add", "set", "kind")},
            **{each: [who, self.word("name")] for each in ("combat", "near")},
            **{each: [duration] for each in ("wait", "rest")},
            "rules": [self.word("ruleset")],
            "hit": [who, self.number(), self.word("damage_type")],
            "heal": [who, self.number()],
            "treat": [who, self.word("treatment")],
            **{each: [who, self.word("affliction")] for each in ("expose", "carry")},
            "do": [who, self.word("action")],
            "owed": [self.pick(["play", "drop"])],
            "dice": [self.number()],
            "odds": [who, f"rounds={self.number()}"],
        }
        extras = [self.option() for _ in range(self.pick([0, 0, 0, 1, 2]))]
        line = " ".join(map(str, [command, *usual.get(command, [who]), *extras]))
        return self.garble(line) if self.random.random() < 0.15 else line

    def garble(self, text):
        at = self.random.randint(0, len(text))
        return text[:at] + self.pick(TEXTS) + text[at + self.pick([0, 1, 3]) :]


def check_still_playable(table):
    """Nothing that was accepted may leave a campaign that cannot be read, or whose time cannot pass."""
    patients = [each["patient"] for each in table.send(Patients()).reply["patients"]]
    for request in (Overview(), Journal(), Outbox(tuple(patients)), Wait(60), *map(Chart, patients)):
        wire.encode_reply(None, table.send(request).reply)


def play(ruleset, next_request, times):
    """Returns the share that was carried out. A fresh table now and then keeps its people alive."""
    accepted = 0
    for _ in range(times * LENGTH):
        sent = []
        with contextlib.closing(Table(f"rules {ruleset}\nadd Ann\nadd Bob", seed=1)) as table:
            for number in range(40):
                try:
                    sent.append(next_request())
                    outcome = table.kernel.commit(str(number), sent[-1], table.dice)
                    wire.encode("iopub", "changed", [outcome.reply, outcome.broadcast])
                    accepted += 1
                except SutureError:
                    pass
                except Exception as error:
                    error.add_note("\n".join(repr(each)[:900] for each in sent))
                    raise
                table.dice.waiting.clear()
            check_still_playable(table)
    return accepted / (times * LENGTH * 40)


@pytest.mark.parametrize("ruleset", installed_rulesets())
def test_the_command_language(random, ruleset):
    fuzzer = Fuzzer(random, ruleset)
    assert 0.15 < play(ruleset, lambda: Execute(fuzzer.line()), 8) < 0.9


@pytest.mark.parametrize("ruleset", installed_rulesets())
def test_every_request_type(random, ruleset):
    fuzzer = Fuzzer(random, ruleset)

    def next_request():
        msg_type, (shape, _) = random.choice(list(ROUTES.items()))
        frame = msgpack.packb({"header": {"msg_id": "1", "msg_type": ""}, "content": fuzzer.value(shape)})
        return strict.read(wire.decode(frame).content, shape, msg_type)

    assert 0.15 < play(ruleset, next_request, 8) < 0.9


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('add "a\0b"', "null character"),
        ("show \udcff", "not valid text"),
        ('kind "" con=1', "1 to 200 characters"),
        (f"kind {'x' * 201} con=1", "1 to 200 characters"),
        ("add " + "\ufdfa" * 5000, "10,000 characters"),
    ],
    ids=["null", "undecodable byte", "empty kind", "long kind", "letters that expand"],
)
def test_odd_text_is_refused_with_its_cause(table, line, cause):
    assert cause in table.refused(line)


def test_the_frame_decoder(random):
    fuzzer, shapes, read = (
        Fuzzer(random),
        [Connect, *(shape for shape, _ in (ROUTES | SCREEN_ROUTES).values())],
        0,
    )
    for _ in range(3000 * LENGTH):
        shape = random.choice(shapes)
        envelope = {"header": fuzzer.value(wire.Header), "metadata": fuzzer.value(Mapping[str, int])}
        frame = bytearray(msgpack.packb(envelope | {"content": fuzzer.value(shape, junk=0.1)}))
        for _ in range(random.choice([0, 1, 1, 3])):
            at = random.randrange(len(frame))
            frame[at : at + random.randint(0, 2)] = random.randbytes(random.randint(0, 2))
        with contextlib.suppress(MalformedMessage):
            message = wire.decode(bytes(frame))
            wire.encode_reply(message.header, {})
            assert type(strict.read(message.content, shape, "It")) is shape
            read += 1
    assert 300 * LENGTH < read < 2700 * LENGTH


def test_the_dice_parser(random):
    fuzzer, read = Fuzzer(random), 0
    for _ in range(3000 * LENGTH):
        text = f"{random.choice(['', fuzzer.number()])}{random.choice('dD')}{fuzzer.number()}"
        text += random.choice(["", f"{fuzzer.number():+}", f" + {fuzzer.number()}"])
        try:
            formula = Formula.parse(fuzzer.garble(text) if random.random() < 0.5 else text)
        except ValueError as error:
            if "expected dice such as" not in str(error):
                raise
            continue
        read += 1
        assert 0 <= formula.count <= 100
        assert 1 <= formula.sides <= 1000
        again = Formula.parse(str(formula))
        assert (again.count, again.bonus) == (formula.count, formula.bonus), text
    assert read > 300 * LENGTH


def test_durations(random):
    fuzzer, read = Fuzzer(random), 0
    for _ in range(3000 * LENGTH):
        text = "".join(f"{fuzzer.number()}{random.choice('dhmsDH')}" for _ in range(random.randint(0, 5)))
        try:
            seconds = parse_duration(fuzzer.garble(text) if random.random() < 0.5 else text)
        except Refused:
            continue
        read += 1
        parts = re.findall(r"(\d+)(\w)", format_duration(seconds))
        assert seconds == sum(int(n) * {"d": 86400, "h": 3600, "m": 60, "s": 1}[unit] for n, unit in parts)
    assert read > 300 * LENGTH
