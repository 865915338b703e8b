"""The players of a sheet's characters. Their columns are a sheet of sign-ups, and are imported as one.

Only an organiser gives places and reads addresses. For anyone else, and in a sheet without addresses, a player is
whoever has signed up under exactly that name.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import sqlalchemy as sa

from larp.accounts.models import Account, Actor
from larp.database import session
from larp.events.models import Event, Staff
from larp.events.rights import roles_of
from larp.foundation.i18n import _
from larp.foundation.text import fold
from larp.registration.models import SIGNED_UP, Registration
from larp.transfer.characters.columns import PLAYER_FIELDS, CharacterColumns
from larp.transfer.sheets import Corrections, ImportProblem
from larp.transfer.signup_plan import SignupImportPlan, plan_import
from larp.transfer.signup_sheet import read_signups
from larp.transfer.signups.cells import address_in
from larp.transfer.tables import Row, Table
from rules.typed_lists import is_blank, spelling_of

_NOBODY = {"npc", "crew", "staff", "gm", "tbd", "tba", "nobody", "open", "vacant", "unassigned"}


@dataclass(frozen=True)
class SheetPlayer:
    name: str
    email: str = ""
    account_id: int | None = None
    """None for someone who has no account until the import makes it."""


@dataclass
class SheetPlayers:
    by_row: dict[int, SheetPlayer] = field(default_factory=dict)
    left_out: set[int] = field(default_factory=set)
    problems: list[ImportProblem] = field(default_factory=list)
    signups: SignupImportPlan | None = None


def read_players(
    actor: Actor, event: Event, name: str, columns: CharacterColumns, rows: Sequence[Row], said: Corrections
) -> SheetPlayers:
    names = columns.holding("player") or [*columns.holding("given-name"), *columns.holding("family-name")]
    addresses = [index for index in columns.holding("email") if index in columns.table.filled_columns]

    def text(row: Row, indices: Sequence[int]) -> str:
        joined = " ".join(row.cells[index] for index in indices).strip()
        return "" if is_blank(joined) or spelling_of(joined) in _NOBODY else joined

    rows = [row for row in rows if not row.spills and (text(row, names) or text(row, addresses))]
    if rows and addresses and Staff.ORGANISER in roles_of(actor, event):
        return _by_address(actor, event, name, columns, rows, said)
    players, here = SheetPlayers(), defaultdict(list)
    signed_up = sa.select(Registration).filter_by(event_id=event.id).where(Registration.status.in_(SIGNED_UP))
    for registration in session.scalars(signed_up):
        here[registration.folded_name].append(SheetPlayer(registration.name, account_id=registration.account_id))
    for row in rows:
        if len(alike := here[fold(text(row, names))]) == 1:
            players.by_row[row.number] = alike[0]
            continue
        message = _(
            "No one person has signed up as “%(name)s”, so this character is given to nobody. An organiser who "
            "imports the file with mail addresses gives each player a place and their character.",
            name=text(row, names or addresses)[:200],
        )
        players.problems.append(ImportProblem(row.number, columns.table.title((names or addresses)[0]), message))
    return players


def _by_address(
    actor: Actor, event: Event, name: str, columns: CharacterColumns, rows: Sequence[Row], said: Corrections
) -> SheetPlayers:
    at = {columns.choices[index]: index for index in columns.holding(*PLAYER_FIELDS)}
    # A player with several characters, or with a companion, signs up once.
    firsts: dict[tuple[str, ...], Row] = {}
    first_of = {row.number: firsts.setdefault(tuple(row.cells[each] for each in at.values()), row) for row in rows}
    table, fields = _table_of_players(event, columns.table, list(firsts.values()), at)
    about_rows = {key: answer for key, answer in said.answers.items() if is_about_a_row(key)}
    sheet = read_signups(actor, event, name, table, replace(said, columns=fields, answers=about_rows))
    plan = plan_import(actor, replace(sheet, corrected=frozenset()))
    answered = {row.number: asked.chosen for row in rows if (asked := sheet.answers.asked.get(f"Row {row.number}"))}
    people = {each.email: each for each in sheet.reading.people}
    accounts = {each.email: each for each in session.scalars(sa.select(Account).where(Account.email.in_(people)))}
    here = {change.person.email for change in plan.changes if change.registration}
    players = SheetPlayers(problems=list(plan.problems), signups=plan)
    for row in rows:
        answer = answered.get(first_of[row.number].number, "")
        email = answer if "@" in answer else address_in(row.cells[at["email"]]) or ""
        account = accounts.get(email)
        if answer == "leave-out":
            players.left_out.add(row.number)
        elif account and email in here and _is_only_claimed(account, event):
            message = _(
                "Whoever signed up with this address has not proven it, so the character is not given to them. "
                "If you know that it is them, give it under the character's Director's tools."
            )
            players.problems.append(ImportProblem(row.number, columns.table.title(at["email"]), message))
        elif email in people:
            players.by_row[row.number] = SheetPlayer(people[email].name, email, account.id if account else None)
    return players


def _table_of_players(
    event: Event, whole: Table, rows: Sequence[Row], at: dict[str, int]
) -> tuple[Table, dict[int, str]]:
    """With what each column holds. For someone who has signed up, the address alone is enough."""
    here = sa.select(Account.email, Registration.name).join(Registration.account)
    names = dict(session.execute(here.where(Registration.event_id == event.id)).all())
    keys = list(at) if "given-name" in at and "player" not in at else ["player", *sorted(at.keys() - {"player"})]

    def cell(row: Row, key: str) -> str:
        text = row.cells[at[key]] if key in at else ""
        return text or (names.get(address_in(row.cells[at["email"]]) or "", "") if key == "player" else "")

    headers = tuple(whole.title(at[key]) if key in at else str(PLAYER_FIELDS[key]) for key in keys)
    table = Table(
        headers, tuple(Row(row.number, tuple(cell(row, key) for key in keys)) for row in rows), whole.header_row
    )
    return table, {position: "name" if key == "player" else key for position, key in enumerate(keys)}


def is_about_a_row(key: str) -> bool:
    word, _space, number = key.partition(" ")
    return word.casefold() == "row" and number.isdecimal()


def _is_only_claimed(account: Account, event: Event) -> bool:
    """Anyone can sign up under any address. An event that is closed to them until they prove it hides the character."""
    return bool(account.password_hash) and not account.proven_at and event.id not in account.closed_event_ids
