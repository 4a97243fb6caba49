from contextlib import closing, suppress
from zlib import crc32

from hypothesis import given, settings
from hypothesis import strategies as st

from suture_engine.model.dice import SuppliedFaces
from suture_kernel.errors import LineRefused
from suture_kernel.protocol.requests import Redo, Undo
from tests.bridge.journal import records, step
from tests.playing import Table

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=40)

CAST = "add Ann hp=40\nadd Bob hp=18"
names = st.sampled_from(["Ann", "Bob"])
hits = st.builds(
    "hit {} {} {}".format, names, st.integers(1, 16), st.sampled_from(["", "slash", "pierce", "crush crit"])
)
in_a_fight = st.one_of(hits, st.builds("heal {} {}".format, names, st.integers(1, 9)), st.just("next"))
treatments = st.builds("treat {} stop-bleeding by={}".format, names, names)
anything = st.one_of(
    in_a_fight,
    treatments,
    st.sampled_from(["next", "back", "end", "combat Bob Ann", "wait 20s", "set Ann hp=7"]),
)


def play_what_is_allowed(table, lines):
    """Returns the records after each line that was not refused."""
    history = []
    for line in lines:
        with suppress(LineRefused):
            table.play(line)
            history.append(records(table))
    return history


def faces_fixed_by_the_roll(request):
    return (crc32(request.key.encode()) % request.dice.sides + 1,) * request.dice.count


def without_wound_numbers(chart):
    return chart | {key: [item | {"id": None} for item in chart[key]] for key in ("bleeds", "wounds")}


@seeded
@given(st.lists(anything, min_size=5, max_size=18))
def test_undoing_everything_and_redoing_it_passes_through_the_same_states(lines):
    with closing(Table(seed=1)) as table:
        history = [records(table)]
        history += play_what_is_allowed(table, [*CAST.splitlines(), "combat Ann Bob", *lines])
        for earlier in reversed(history[:-1]):
            table.play("undo")
            assert records(table) == earlier
        for later in history[1:]:
            table.play("redo")
            assert records(table) == later


@seeded
@given(st.lists(in_a_fight, max_size=4), hits, st.lists(in_a_fight, min_size=2, max_size=10))
def test_undoing_an_earlier_hit_equals_never_having_made_it(before, hit, after):
    with closing(Table()) as undone, closing(Table()) as never:
        for table in (undone, never):
            table.dice = SuppliedFaces(faces_fixed_by_the_roll)
            table.play("\n".join([CAST, "combat Ann Bob", *before]))
        root = step(undone, hit)
        for table in (undone, never):
            table.play("\n".join(after))
        undone.send(Undo(root))
        for name in ("Ann", "Bob"):
            assert without_wound_numbers(undone.show(name)) == without_wound_numbers(never.show(name))


@seeded
@given(hits, st.lists(st.one_of(in_a_fight, treatments), min_size=2, max_size=12))
def test_redoing_an_earlier_hit_restores_everything_after_it(hit, after):
    with closing(Table(f"{CAST}\ncombat Ann Bob", seed=1)) as table:
        root = step(table, hit)
        play_what_is_allowed(table, after)
        before = records(table)
        table.send(Undo(root))
        table.send(Redo(root))
        assert records(table) == before
