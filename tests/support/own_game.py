"""One-off events, of a game with no rules unless another is named."""

from larp.accounts.models import HOST
from larp.casting import groups
from larp.casting.models import Group
from rules import NO_RULES
from tests.support import make


def one_off(genre=NO_RULES, **details):
    campaign = make.campaign(genre)
    campaign.one_off = True
    return make.event(campaign, **details)


def add_factions(event, *names):
    return [groups.add_group(HOST, event, Group.FACTION, name) for name in names]


def add_kinds(event, *names):
    return [groups.add_group(HOST, event, Group.ARCHETYPE, name) for name in names]
