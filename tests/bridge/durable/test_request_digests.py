"""A request is known again by a release that has given it more fields."""

import json
from hashlib import sha256

from attrs import asdict, field, make_class

from suture_kernel.storage.digests import ADDED, MOST_RECENT_ITEMS, digest_of


def test_an_added_field_counts_only_once_it_is_set():
    then = make_class("Ask", {"who": field()})
    now = make_class("Ask", {"who": field(), "why": field(default=0, metadata=ADDED)})
    before = digest_of("ask_request", then(then("ann")))
    assert digest_of("ask_request", now(now("ann"))) == before
    assert digest_of("ask_request", now(now("ann", 1))) != before


def test_a_digest_is_of_the_wire_name_and_the_fields_and_never_of_the_class():
    request = make_class("Renamed", {"combat": field()})("fight")
    assert digest_of("end_combat_request", request) == sha256(b'["EndCombat", {"combat": "fight"}]').digest()


def test_a_digest_is_that_of_the_plain_json_however_often_a_record_has_been_seen():
    fighter = make_class("Fighter", {"name": field(), "hp": field()})
    turn = make_class("Turn", {"order": field(), "current": field()})
    ann = fighter('Änn "the Red"', {"now": 1, "max": 2})
    for hp in range(MOST_RECENT_ITEMS * 2):
        request = turn((ann, fighter("Bob", hp)), None)
        text = json.dumps(["Turn", asdict(request)], sort_keys=True)
        assert digest_of("turn_request", request) == sha256(text.encode()).digest()
