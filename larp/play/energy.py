"""What C.O.R.E.'s table does to a Star: energy lost and regained, and story points earned and spent."""

from larp.accounts.models import Actor
from larp.characters import ledger
from larp.characters.access import require_director
from larp.characters.models import Character, LedgerEntry
from larp.characters.rule_refusals import bad_input_refused, checked_reason
from larp.foundation.i18n import _en
from larp.play.ledger_entries import REWARD, TableRecord, record, sheet_as
from rules.core_rpg import energy
from rules.core_rpg.inputs import CoreHappening
from rules.core_rpg.sheet import StarSheet


def describe_record(sheet: StarSheet, happening: CoreHappening, title: str) -> TableRecord:
    after = sheet.copy()
    after.undergo(happening)
    changed = [each for each in sheet.pack.attributes if after.energy(each.id) != sheet.energy(each.id)]
    said = [f"{each.name} {sheet.energy(each.id)} → {after.energy(each.id)}" for each in changed]
    if set(after.incapacitated) - set(sheet.incapacitated):
        said.append(_en("incapacitated"))
    return TableRecord(happening.to_json(), f"{title}: {', '.join(said)}" if said else title)


def take_damage(actor: Actor, star: Character, attribute: str, points: int, shaken_off: int, key: str) -> LedgerEntry:
    title = _en("Damage %(points)s", points=points)
    if shaken_off:
        title = _en("Damage %(points)s, with %(some)s shaken off", points=points, some=shaken_off)
    with bad_input_refused():
        return _record(actor, star, key, energy.damage(attribute, points, shaken_off), title)


def heal(
    actor: Actor, star: Character, attribute: str, story: str, key: str, *, new_scene: bool = False
) -> LedgerEntry:
    happening = CoreHappening(heal=attribute, new_scene=new_scene)
    return _record(actor, star, key, happening, _en("Healing scene"), checked_reason(story))


def rest(actor: Actor, star: Character, key: str) -> LedgerEntry:
    return _record(actor, star, key, CoreHappening(rest=True), _en("Rest"))


def restore(actor: Actor, star: Character, attribute: str, points: int, key: str) -> LedgerEntry:
    """Give back as much energy as the Director says, for broken sleep, a remedy or a reward."""
    require_director(actor, star)
    return _record(actor, star, key, CoreHappening(restore={attribute: points}), _en("Energy given back"))


def set_off_weakness(actor: Actor, star: Character, key: str) -> LedgerEntry:
    return _record(actor, star, key, CoreHappening(cost=energy.WEAKNESS_COST), _en("Set off a weakness"))


def use_talent(actor: Actor, star: Character, talent: str, key: str, *, with_story_points: bool) -> LedgerEntry:
    def make(sheet: StarSheet) -> TableRecord:
        happening = energy.talent_use(sheet, talent, with_story_points)
        return describe_record(sheet, happening, _en("Used %(talent)s", talent=sheet.pack.talent[talent].name))

    return record(actor, star, StarSheet, key, make)


def reward(actor: Actor, star: Character, reason: str, points: int, key: str) -> LedgerEntry:
    require_director(actor, star)
    sheet_as(StarSheet, star)
    with bad_input_refused():
        energy.check_reward(reason, points)
    # As the rules word it, which keeps its code.
    reason = next(each for each in energy.REWARDS if each == reason)
    return ledger.award(actor, star, points, reason, key=REWARD + key)


def _record(
    actor: Actor, star: Character, key: str, happening: CoreHappening, title: str, reason: str = ""
) -> LedgerEntry:
    return record(actor, star, StarSheet, key, lambda sheet: describe_record(sheet, happening, title), reason)
