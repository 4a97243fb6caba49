import pytest

from suture_engine import Table
from suture_engine.model.errors import UnknownName
from suture_engine.model.names import count, fold, pick, spelling

PARTS = {"left-leg": 1, "torso": 2}


def complaint(word, choices=PARTS):
    with pytest.raises(UnknownName) as error:
        pick("part", word, choices)
    return str(error.value)


@pytest.mark.parametrize("word", ["left-leg", "Left Leg", " LEFT_LEG ", "left \t leg"])
def test_case_and_spacing_do_not_matter(word):
    assert pick("part", word, PARTS) == 1


def test_a_near_miss_is_suggested_and_never_taken():
    assert complaint("torsoe") == "Unknown part 'torsoe'. Did you mean 'torso'?"


def test_a_far_miss_lists_the_choices_if_they_are_few():
    assert complaint("wing") == "Unknown part 'wing'. Choose from: left-leg, torso."
    assert complaint("wing", {f"part-{n}": n for n in range(50)}) == "Unknown part 'wing'."


def test_a_huge_or_unprintable_word_is_quoted_briefly_and_safely():
    message = complaint("\x1b" + "x" * 100_000)
    assert len(message) < 200
    assert message.isprintable()


def test_counts_agree_with_their_noun():
    assert [count(n, "mark") for n in range(3)] == ["0 marks", "1 mark", "2 marks"]


@pytest.mark.parametrize(
    ("name", "stored"),
    [
        ("Old\xa0Tom_2", "old-tom-2"),
        ("D\u2019Arcy", "d\u2019arcy"),
        ("ZOE\u0308", "zo\xeb"),
        ("D\xb4A", "d-\u0301a"),
    ],
)
def test_a_spelling_is_what_format_1_stored_and_folds_as_its_name_does(name, stored):
    assert (spelling(name), fold(stored)) == (stored, fold(name))


def test_54_the_library_takes_either_apostrophe_titles_and_durations_in_words():
    table = Table("wound-levels", seed=1)
    table.add("D\u2019Arcy")
    table.rest("1 hour and 30 minutes", "d'arcy")
    table.wait("3 rounds")
    assert table.clock == 5418
    assert table.expose("D'Arcy", "Rotter\u2019s Disease", attack=30)
