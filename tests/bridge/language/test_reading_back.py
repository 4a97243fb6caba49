"""Whatever Suture prints, it reads back."""

import re
import shlex
from random import Random

import pytest

from suture_bridge.clients.outputs import as_record
from suture_bridge.clients.reference import complete
from suture_engine.model.errors import Refused
from suture_engine.model.names import fold, label
from suture_engine.model.vocabulary import Field
from suture_engine.rulesets import installed_rulesets
from suture_kernel.history.campaign import Campaign
from suture_kernel.language.interpreter import COMMANDS
from suture_kernel.language.syntax import read_arguments
from suture_kernel.language.terms import Scene, Scope
from suture_kernel.language.words import read_words
from suture_kernel.protocol.lookups import Help, WordList, Words
from tests.bridge.language.test_typing import admit
from tests.playing import Table

PIECES = [
    *("Goblin", "Old", "tom", "Zoe\u0308", "Stra\xdfe", "龍", "🐉", "1", "2", "force", "slash", "8h"),
    *"      '\u2019\u2018\xb4\"“”«»「」\\#=:,-\u2013−(_\xa0",
]
SEEDS = range(4)


def odd_names(random, count):
    names = ("".join(random.choices(PIECES, k=random.randint(1, 5))).strip() for _ in range(count))
    return list({fold(name): name for name in names if name}.values())


def shown(table, word):
    return table.play(f"show {word}").results[0]["id"]


@pytest.mark.parametrize("seed", SEEDS)
def test_each_completion_of_a_name_finds_a_patient_of_its_own(table, seed):
    names = odd_names(Random(seed), 150)
    admit(table, *names, *names[:10])
    words = table.send(Words()).reply
    matches = complete("show ", 5, COMMANDS, lambda: as_record(words, WordList), list).matches
    assert [shown(table, match.text) for match in matches] == list(words["patients"])


@pytest.mark.parametrize("seed", SEEDS)
def test_a_suggested_name_finds_its_patient(seed):
    for name in odd_names(Random(seed), 60):
        with Table() as table:
            admit(table, name)
            hint = re.search(r"(?:Did you mean|Choose from:) (.*)[?.]$", table.refused("show Gobelin"))
            assert shown(table, hint[1]) == "Token.0", name


def test_the_ids_listed_for_namesakes_find_each_of_them(table):
    table.play("add Old Tom")
    admit(table, "Old Tom")
    listed = table.refused("show Old Tom").partition("Use an id: ")[2].removesuffix(".").split(", ")
    assert [shown(table, word) for word in listed] == ["old-tom", "Token.0"]


@pytest.mark.parametrize("seed", SEEDS)
def test_an_unquoted_hit_lands_on_the_one_named_or_is_refused(table, seed):
    random, words = Random(seed), ["Goblin", "1", "2", "5", "slash", "crit", "D\u2019Arcy"]
    names = list({" ".join(random.choices(words, k=random.randint(1, 3))): None for _ in range(60)})
    admit(table, *names)
    outcomes = []
    for name in names:
        line = f"hit {name} {random.choice('125')} {random.choice(['', 'slash', 'crit', 'slash crit'])}"
        try:
            outcomes.append(read(table, line).placed[0] == name)
        except Refused as error:
            outcomes.append(None if f'`hit "{name}" ' in str(error) else str(error))
    assert set(outcomes) <= {True, None}
    assert outcomes.count(True) > len(names) / 2


@pytest.mark.parametrize("seed", SEEDS)
def test_words_quoted_for_a_shell_are_read_as_a_shell_reads_them(seed):
    random = Random(seed)
    for _ in range(500):
        words = ["".join(random.choices("ab1 '\"\\#=:", k=random.randint(1, 6))) for _ in range(3)]
        assert [word.text for word in read_words(shlex.join(words))] == words


def read(table, line):
    campaign, words = Campaign(table.kernel._database, table.kernel._codec, table.dice), read_words(line)
    scope = Scope(words, campaign, Scene({}))
    return read_arguments(COMMANDS[words[0].text].syntax, scope)


@pytest.mark.parametrize("rules", installed_rulesets().values(), ids=lambda rules: rules.id)
def test_a_rule_sets_words_are_read_by_id_and_as_they_are_shown(table, rules):
    table.play(f"rules {rules.title}\nadd Old Tom")
    words = rules.vocabulary
    for kind in words.damage_types:
        for typed in (kind.id, kind.label, *kind.aliases):
            assert read(table, f"hit Old Tom 1 {typed}").extra == [kind.id]
    for affliction in words.afflictions:
        for typed in (affliction.id, affliction.label):
            assert read(table, f"expose Old Tom {typed}").placed[1] == affliction.id
    lines = {
        "hit Old Tom 1": words.hit_fields,
        "heal Old Tom 1": words.heal_fields,
        "rest 1h": words.rest_fields,
    }
    for verb, ids, fields in (
        ("treat", rules.treatments, words.treatment_fields),
        ("do", rules.actions, words.action_fields),
    ):
        for each in ids:
            assert read(table, f"{verb} Old Tom {label(each).capitalize()}").placed[1] == each
            lines[f"{verb} Old Tom {each}"] = fields.get(each, ())
    for line, fields in lines.items():
        for field in fields:
            if field == Field.flag(field.id, field.label):
                assert read(table, f"{line} {label(field.id)}").options == {field.id: "yes"}
            for choice in field.choices:
                assert read(table, f"{line} {field.id}={label(choice)}").options == {field.id: choice}


@pytest.mark.parametrize("ruleset", installed_rulesets())
def test_the_stats_that_show_prints_and_the_topics_that_help_lists_are_read_back(table, ruleset):
    table.play(f"rules {ruleset}\nadd Ann minion")
    stats = table.show("Ann", "stats")
    table.play("add Bob " + " ".join(f"{name}={value}" for name, value in stats.items()))
    assert table.show("Bob", "stats") == stats
    commands, topics = table.send(Help()).reply["articles"]
    listed = [usage.split()[0] for usage, _ in commands["facts"]]
    for topic in listed + [each for _, names in topics["facts"] for each in names.split(", ")]:
        assert table.send(Help(topic)).reply["articles"][0]["title"].split()[0] == topic
