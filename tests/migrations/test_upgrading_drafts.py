"""Drafts as the first release stored them, read after every migration since."""

from larp.casting import drafts
from larp.casting.publishing import latest_publication


def test_old_drafts_keep_their_seats_and_steps_and_only_published_proposals_count_as_spent(upgraded):
    def fill(old):
        player, role = old.person("ada"), old.add("role", content={})
        for name, version, proposal in (
            ("Draft 1", 0, False),
            *(("Proposed recast", v, p) for v, p in ((0, False), (1, False), (0, True))),
        ):
            draft = old.add("draft", name=name, version=version, proposal=proposal, proven=True, balance={})
            old.add("draft_seat", draft_id=draft, registration_id=player, role_id=role)
            if version:
                old.add("draft_step", draft_id=draft, before={}, after={})
        old.add("publication", draft_name="Proposed recast", told=1, reprints=[player])

    event = upgraded(fill)
    found = drafts.drafts_of(event)[::-1]
    assert [(each.spent, each.proposal, drafts.is_edited(each)) for each in found] == [
        (False, False, False),
        (True, False, False),
        (False, False, True),
        (False, True, False),
    ]
    assert [(len(drafts.seats_of(each)), each.proven) for each in found] == [(1, False)] * 4
    assert latest_publication(event).told == 1
