"""After a rewrite the cards are those that play would have made, and nobody falls unannounced."""

from contextlib import closing
from random import Random

import pytest

from suture_bridge.clients.outputs import reply_lines
from suture_kernel.protocol import requests, syncing
from suture_kernel.storage.entries import SIGHTS_UNKNOWN_UNTIL
from tests.bridge.chat import Chat
from tests.bridge.foundry import place, turn
from tests.bridge.journal import step
from tests.playing import Table

HELD = "treat {} stop-bleeding by=Doc total=30"


@pytest.fixture
def table(seeded):
    place(seeded, "doc", 20)
    return seeded


@pytest.fixture
def chat(table):
    return Chat(table)


def play_rounds(table, chat, rounds, order):
    for round in rounds:
        for current in order.split():
            turn(table, round, current, order)
            chat.deliver()


def set_hidden(actor, hidden):
    actor.hidden = hidden
    actor.report()


@pytest.mark.parametrize("party", [True, False])
def test_60_after_undo_and_redo_the_cards_are_as_before(table, chat, party):
    place(table, "ann", 30, party=party)
    hit = step(table, "hit Ann 5 slash")
    play_rounds(table, chat, (1, 2, 3), "doc ann")
    before = chat.read()
    assert [stories for _, stories in before[1:]] == [
        [f"Round {n}. Ann: Bleeds 1. {26 - n}>{25 - n}"] for n in (1, 2, 3)
    ]
    table.send(requests.Undo(hit))
    (card,) = chat.gm_reads()
    assert card.startswith("Hit (undone).")
    table.send(requests.Redo(hit))
    assert chat.read() == before


@pytest.fixture
def orcs(table, chat):
    """Three bleed 1. The first has had their turn."""
    for name in ("orc", "imp", "rat"):
        place(table, name, 20, party=False)
    hits = {name: step(table, f"hit {name} 5 slash") for name in ("orc", "imp", "rat")}
    turn(table, 1, "orc", "orc imp rat")
    chat.deliver()
    return hits


def test_60_later_turns_are_never_added_to_a_card_that_the_gm_deleted(table, chat, orcs):
    chat.delete("Round 1")
    for name in ("imp", "rat"):
        turn(table, 1, name, "orc imp rat")
        chat.deliver()
    assert chat.gm_reads()[3:] == ["Round 1. Imp: Bleeds 1. 15>14 | Round 1. Rat: Bleeds 1. 15>14"]


def test_60_nor_to_one_that_was_withdrawn_and_a_redo_leaves_one_digest(table, chat, orcs):
    turn(table, 1, "doc", "orc doc imp rat")
    table.send(requests.Undo(orcs["orc"]))
    chat.deliver()
    turn(table, 1, "imp", "orc doc imp rat")
    assert chat.gm_reads()[3:] == ["Round 1. Imp: Bleeds 1. 15>14"]
    table.send(requests.Redo(orcs["orc"]))
    assert chat.gm_reads()[3:] == ["Round 1. Orc: Bleeds 1. 15>14 | Round 1. Imp: Bleeds 1. 15>14"]


@pytest.mark.parametrize("party", [True, False])
def test_60_a_card_that_the_gm_deleted_stays_deleted(table, chat, party):
    place(table, "ann", 30, party=party)
    hit = step(table, "hit Ann 5 slash")
    play_rounds(table, chat, (1, 2, 3), "doc ann")
    chat.delete("Round 2")
    before = chat.read()
    for _ in range(2):
        table.send(requests.Undo(hit))
        chat.deliver()
        table.send(requests.Redo(hit))
        assert chat.read() == before


def test_a_turn_moves_between_the_digest_and_a_public_card(table, chat):
    place(table, "ann", 30)
    place(table, "orc", 30, party=False)
    table.play("hit Orc 5 slash")
    hit = step(table, "hit Ann 5 slash")
    turn(table, 1, "doc", "doc ann orc")
    turn(table, 2, "doc", "doc ann orc")
    assert chat.players_read()[1:] == ["Round 2. Ann: Bleeds 1."]
    table.send(requests.Undo(hit))
    turn(table, 2, "orc", "doc ann orc")
    assert chat.read()[2:] == [(None, ["Round 2. Orc: Bleeds 1. 25>24", "Round 2. Orc: Bleeds 1. 24>23"])]


def bleed_to_death(table, chat, **traits):
    """On 2 HP and bleeding 2, but held for seven rounds. Returns the treatment."""
    actor = place(table, "ann", 12, **traits)
    table.play("hit Ann 10 pierce")
    held = step(table, HELD.format("Ann"))
    play_rounds(table, chat, range(1, 8), "doc ann")
    assert table.hp("Ann") == 2
    return actor, held


@pytest.mark.parametrize("party", [True, False])
def test_61_a_card_says_now_that_they_bled_to_death(table, chat, party):
    _, held = bleed_to_death(table, chat, party=party)
    table.send(requests.Undo(held))
    made = chat.deliver()
    public, (told,) = chat.read()[-1]
    assert (made[-1], "Dead" in told, bool(public)) == (list(chat.messages)[-1], True, party)
    assert sum("Dead" in text for text in chat.gm_reads()) == 1
    table.send(requests.Redo(held))
    assert len(chat.read()) == 2


def test_61_a_death_on_an_old_card_is_told_again_at_the_foot_while_it_stands(table, chat):
    place(table, "ann", 20)
    table.play("hit Ann 19")
    heal = step(table, "heal Ann 19")
    table.play("hit Ann 12\nhit Doc 1")
    chat.deliver()
    table.send(requests.Undo(heal))
    assert chat.read()[-1] == ("After the change. Ann: Dead.", ["After the change. Ann: Dead."])
    table.send(requests.Redo(heal))
    assert not any("Dead" in text for text in chat.gm_reads())


def test_61_so_is_a_drop_that_no_later_step_tells(table, chat):
    place(table, "ann", 10)
    table.play("hit Ann 11\nheal Ann 8")
    chat.deliver()
    reply = table.send(requests.Execute("undo")).reply
    assert list(reply_lines(reply, why=False))[-2:] == ["After the change", "  Ann: Down."]
    assert chat.players_read()[-1] == "After the change. Ann: Down."


def test_61_for_a_hidden_token_only_the_gms_screen_hears(table, chat):
    _, held = bleed_to_death(table, chat, party=False, hidden=True)
    steps = table.send(requests.Undo(held)).broadcast["steps"]
    (told,) = [each["story"]["passages"] for each in steps if each["secret"]]
    assert ([(each["name"], each["text"]) for each in told], chat.deliver()) == ([("Ann", "Dead.")], [])


def test_61_a_game_systems_undo_tells_it_too(table, chat):
    ann = place(table, "ann", 10)
    ann.land(ann.damaging(9, id="first"))
    ann.land(ann.healing(9, id="potion"))
    ann.land(ann.damaging(3, id="second"))
    chat.deliver()
    ann.land(ann.undoing("potion", -9))
    assert (table.hp("Ann"), "Down" in chat.players_read()[-1]) == (-2, True)


def test_a_late_card_does_not_reveal_who_was_hidden_at_the_time(table, chat):
    ann = place(table, "ann", 40)
    table.play("hit Ann 5 slash")
    held = step(table, HELD.format("Ann"))
    for round, hidden in enumerate((False, True, True, False), start=1):
        set_hidden(ann, hidden)
        play_rounds(table, chat, [round], "doc ann")
    table.send(requests.Undo(held))
    assert [text[:7] for text in chat.gm_reads()[2:]] == ["Round 1", "Round 4"]


def test_where_that_was_not_kept_there_is_no_late_card_but_a_death_is_told(table, chat):
    _, held = bleed_to_death(table, chat)
    memo = (SIGHTS_UNKNOWN_UNTIL, bytes([table.kernel.last_entry()]))
    table.kernel._database.execute("INSERT INTO memos VALUES (?, ?)", memo)
    table.send(requests.Undo(held))
    assert chat.gm_reads()[2:] == ["After the change. Ann: Dead."]


def test_a_calendars_quiet_steps_come_to_share_a_card(table, chat):
    ann = place(table, "ann", 100)
    table.play("hit Ann 5 slash")
    held = step(table, HELD.format("Ann"))
    for time in range(0, 61, 6):
        table.send(syncing.WorldTime(time, 6))
        table.play(f"add Passer{time}")
    chat.deliver()
    table.send(requests.Undo(held))
    assert (len(chat.deliver()), ann.settle()) == (1, (85, 85))


# --- Against a table that simply played that way

CAST = {"ann": True, "bob": True, "orc": False, "imp": False, "rat": False}
ORDER = "doc " + " ".join(CAST)


def plot(random):
    """Hits, secrets, hiding and turns. Nobody falls."""
    script, round, index = [], 1, -1
    for _ in range(45):
        who, chance = random.choice(list(CAST)), random.random()
        if chance < 0.2:
            script.append(("line", f"hit {who} {random.choice(('5 slash', '10 pierce', '3', '5 force'))}"))
        elif chance < 0.25:
            script.append(("line", f"expose {who} cholera"))
        elif chance < 0.4:
            script.append(("hide", who))
        else:
            index += random.choice((1, 1, 1, 2, 6))
            round, index = round + index // 6, index % 6
            script.append(("turn", (round, ORDER.split()[index])))
    return script


class Run:
    def __init__(self, table, script):
        self.table, self.chat, self.roots = table, Chat(table), {}
        table.dice.otherwise = lambda request: (1,) * request.dice.count
        place(table, "doc", 20)
        self.actors = {name: place(table, name, 500, party=party) for name, party in CAST.items()}
        for number, (kind, what) in enumerate(script):
            if kind == "turn":
                turn(table, *what, ORDER)
            elif kind == "hide":
                set_hidden(self.actors[what], not self.actors[what].hidden)
            elif kind == "line":
                self.roots[number] = table.kernel.last_entry() + 1
                table.play(what)
            self.chat.deliver()

    def cards(self):
        """Late cards come at the foot of the log, so the order is left out. So is the undone step."""
        sides = (((public or "").split(" | "), private) for public, private in self.chat.read())
        live = (
            [[line for line in side if line and "(undone)" not in line] for side in card] for card in sides
        )
        return sorted(card for card in live if any(card))


def cards_of(script):
    with closing(Table()) as table:
        return Run(table, script).cards()


def with_cures(script, random):
    """Each stops one bleed with a chart edit, so that undoing it gives quiet turns some news."""
    bleeds, done = dict.fromkeys(CAST, 0), []
    for kind, what in script:
        done.append((kind, what))
        who = what.split()[1] if kind == "line" and what.startswith("hit") else None
        if who and not bleeds[who] and what.endswith(("slash", "pierce")) and random.random() < 0.7:
            done.append(("line", f"do {who} remove-bleed wound=1"))
        if who:
            bleeds[who] += 1
    return done


@pytest.mark.parametrize("seed", range(12))
def test_the_cards_after_any_undo_and_redo_are_those_of_plain_play(seed):
    random = Random(seed)
    script = with_cures(plot(random), random)
    with closing(Table()) as table:
        run = Run(table, script)
        before = run.cards()
        cured = {script[number][1].split()[1] for number in run.roots if script[number][1].startswith("do")}
        # A hit whose bleed is cured would leave the cure with nothing to apply to.
        free = [
            n for n in run.roots if not (script[n][1].startswith("hit") and script[n][1].split()[1] in cured)
        ]
        taken = random.sample(free, min(3, len(free)))
        for count, number in enumerate(taken, start=1):
            table.send(requests.Undo(run.roots[number]))
            assert run.cards() == cards_of([each for n, each in enumerate(script) if n not in taken[:count]])
        for number in reversed(taken):
            table.send(requests.Redo(run.roots[number]))
            run.chat.deliver()
        assert run.cards() == before


@pytest.mark.parametrize("seed", range(6))
def test_the_cards_after_previous_turn_are_those_of_plain_play(seed):
    random = Random(seed)
    script = with_cures(plot(random), random)
    turns = [number for number, (kind, _) in enumerate(script) if kind == "turn"]
    kept = random.choice(turns[:-1])
    with closing(Table()) as table:
        run = Run(table, script)
        turn(table, *script[kept][1], ORDER, -1)
        assert run.cards() == cards_of([each for n, each in enumerate(script) if n <= kept or n not in turns])


@pytest.mark.parametrize("seed", range(8))
def test_the_cards_after_an_amended_hit_are_those_of_plain_play(seed):
    random = Random(seed)
    script = [each for each in plot(random) if "cholera" not in each[1]]
    with closing(Table()) as table:
        run = Run(table, script)
        for number in random.sample(sorted(run.roots), min(3, len(run.roots))):
            who, (amount, kind) = random.choice(list(CAST)), random.choice(((5, "slash"), (3, "force")))
            table.send(requests.AmendHit(run.roots[number], who, amount, kind))
            script[number] = ("line", f"hit {who} {amount} {kind}")
            assert run.cards() == cards_of(script)
