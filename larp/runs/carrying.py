"""Carrying one sign-up over to another run, with its answers, wishes and money."""

import sqlalchemy as sa

from larp.accounts.unproven_addresses import withhold_event
from larp.casting.models import Preference, Role
from larp.consent import agreements
from larp.consent.models import Acceptance, Agreement, Flag
from larp.database import Base, session
from larp.events.models import Event
from larp.events.runs import Twins
from larp.foundation.errors import Conflict
from larp.foundation.i18n import _
from larp.registration.form_models import Answer, Question, QuestionOption, Section
from larp.registration.models import Registration
from larp.registration.terms import terms_of
from larp.runs.corrections import SHARED, find_twin

# A person's rows in these tables name their run, or its tickets or questions.
CARRIED = ("payment", "charge", "correction")
# These tell of the run that is left.
LEFT_BEHIND = ("deferral", "imported_person")
SHARED_MODELS = {kind.table: kind.model for kind in SHARED if kind.model is not Event}


class RunChange:
    """Carries people from one run to another. The caller has locked the runs, and sees to their places."""

    def __init__(self, source: Twins, target: Twins) -> None:
        if terms_of(source.run).currency != terms_of(target.run).currency:
            raise Conflict(_("%(run)s is paid in another currency, so nobody can move to it.", run=target.run.name))
        self.source, self.target = source, target

    def carry(self, registration: Registration) -> None:
        left, run = self.source.run, self.target.run
        self._carry_answers(registration)
        self._carry_acceptance(registration)
        self._carry_role_wishes(registration)
        for name in CARRIED:
            self._carry_rows(Base.metadata.tables[name], registration)
        for table in (Base.metadata.tables[name] for name in LEFT_BEHIND):
            session.execute(sa.delete(table).filter_by(registration_id=registration.id))
        for flag in session.scalars(sa.select(Flag).filter_by(event_id=left.id, author_id=registration.account_id)):
            flag.event_id = run.id
        if left.id in registration.account.closed_event_ids:
            withhold_event(run.id, [registration.account_id])
        for column, twin_id in self._in_other_run(Base.metadata.tables["registration"], registration).items():
            setattr(registration, column, twin_id)
        session.flush()
        session.expire(registration)

    def _twin(self, model: type[Base], row_id: int) -> int:
        return find_twin(self.source, self.target, session.get_one(model, row_id))

    def _in_other_run(self, table: sa.Table, row: object) -> dict[str, int]:
        """The other run, and its ticket, code and the like, for each column of the row that names one."""
        changes = {"event_id": self.target.run.id} if "event_id" in table.c else {}
        for key in table.foreign_keys:
            if (model := SHARED_MODELS.get(key.column.table.name)) and (row_id := getattr(row, key.parent.name)):
                changes[key.parent.name] = self._twin(model, row_id)
        return changes

    def _carry_answers(self, registration: Registration) -> None:
        # Answers to a survey stay with the run that asked.
        theirs = sa.select(Answer).filter_by(registration_id=registration.id).join(Question).filter_by(survey_id=None)
        for answer in session.scalars(theirs).all():
            answer.question_id = find_twin(self.source, self.target, answer.question)
            for pick in answer.picks:
                pick.option_id = self._twin(QuestionOption, pick.option_id)
            session.expire(answer, ["question"])
        sections = {
            f"section-{link.row_id}": f"section-{self.target.id_of(link.kind, link.key)}"
            for link in self.source.by_row.values()
            if link.kind == Section.__tablename__
        }
        registration.steps_done = [sections.get(step, step) for step in registration.steps_done]

    def _carry_acceptance(self, registration: Registration) -> None:
        """They have accepted the other run's agreement only if it says the same. Otherwise they are asked."""
        current = agreements.current_agreement(self.target.run)
        given = session.scalars(sa.select(Acceptance).filter_by(registration_id=registration.id)).all()
        same = [each for each in given if _terms_in(each.agreement) == _terms_in(current)]
        if same and all(each.agreement is not current for each in same):
            same[-1].agreement = current

    def _carry_role_wishes(self, registration: Registration) -> None:
        if wishes := session.scalar(sa.select(Preference).filter_by(registration_id=registration.id)):
            ranks = {self._role(int(key)): rank for key, rank in wishes.role_ranks.items()}
            wishes.role_ranks = {str(role): rank for role, rank in ranks.items() if role}
            wishes.refused_roles = sorted(filter(None, map(self._role, wishes.refused_roles)))

    def _role(self, role_id: int) -> int | None:
        return self.target.id_of(Role.__tablename__, self.source.key_of(Role.__tablename__, role_id))

    def _carry_rows(self, table: sa.Table, registration: Registration) -> None:
        for row in session.execute(sa.select(table).filter_by(registration_id=registration.id)).all():
            if changes := self._in_other_run(table, row):
                session.execute(sa.update(table).filter_by(id=row.id).values(changes))


def _terms_in(agreement: Agreement) -> object:
    topics = {each["topic"]: each for each in agreement.ingredients}
    return agreement.conduct, agreement.privacy, agreement.rating, topics
