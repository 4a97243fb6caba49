"""A request is known again by a release that has given it more fields."""

from attrs import field, make_class

from suture_kernel.storage.digests import ADDED, digest_of


def test_an_added_field_counts_only_once_it_is_set():
    then = make_class("Ask", {"who": field()})
    now = make_class("Ask", {"who": field(), "why": field(default=0, metadata=ADDED)})
    assert digest_of(now(now("ann"))) == digest_of(then(then("ann")))
    assert digest_of(now(now("ann", 1))) != digest_of(then(then("ann")))
