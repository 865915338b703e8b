"""The upload, mapping screen and preview that every kind of sheet goes through."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from flask import request
from flask import session as cookie

from larp.events.models import Campaign, Event
from larp.foundation.errors import Refused
from larp.foundation.i18n import _, _l
from larp.foundation.text import fingerprint, one_line
from larp.transfer import uploads
from larp.transfer.sheets import Corrections, File, ImportProblem
from larp.transfer.tables import MAX_BYTES, MAX_COLUMNS, Table, write_csv
from larp.web.kit.form import Form
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, download, page, refusals_shown_on

ScopeT = TypeVar("ScopeT", Event, Campaign)

PROBLEMS_SHOWN = 200
ENCODINGS = {
    "utf-8": _l("Unicode (UTF-8)"),
    "utf-16": _l("Unicode (UTF-16)"),
    "cp1252": _l("Western European (Windows)"),
    "mac-roman": _l("Western European (Mac)"),
    "cp850": _l("Western European (DOS)"),
    "cp1250": _l("Central European (Windows)"),
    "iso8859-2": _l("Central European (ISO)"),
    "cp1257": _l("Baltic"),
    "cp1254": _l("Turkish"),
    "cp1251": _l("Cyrillic"),
    "cp1253": _l("Greek"),
    "cp1255": _l("Hebrew"),
    "cp1256": _l("Arabic"),
    "cp1258": _l("Vietnamese"),
    "cp874": _l("Thai"),
    "cp932": _l("Japanese"),
    "cp949": _l("Korean"),
    "gb18030": _l("Chinese, simplified"),
    "big5": _l("Chinese, traditional"),
}


@dataclass(frozen=True)
class MappedColumn:
    index: int
    title: str
    choice: str
    choices: Mapping[str, Sequence[tuple[str, str]]]
    """Values and their labels, under the heading of each group."""
    samples: Sequence[str] = ()
    withheld: str = ""
    """Why no samples are shown."""
    question: str = ""
    """What is asked about it. The column then stands first, and has no choice until one is made."""


@dataclass(frozen=True)
class MappingQuestion:
    """What a text in the cells means. The answer comes back in `Corrections.answers`, under `key`."""

    key: str
    label: str
    options: Mapping[str, str]
    chosen: str = ""
    group: str = ""
    """What is asked about it and its like."""
    typed: str = ""
    """The label of a field for a mail address, where one may be given in place of an option."""
    hint: str = ""


@dataclass(frozen=True)
class Preview:
    table: Table | None
    """None for files that are no sheet."""
    columns: Sequence[MappedColumn] = ()
    problems: Sequence[ImportProblem] = ()
    counts: Sequence[tuple[int, str]] = ()
    questions: Sequence[MappingQuestion] = ()
    asks_date_order: bool = False
    context: Mapping[str, object] = field(default_factory=dict)
    """For the kind's own template."""


@dataclass(frozen=True)
class SheetKind(Generic[ScopeT]):
    blueprint: str
    """Its routes `index`, `preview` and `discard` call this module's `upload`, `preview` and `discard`."""
    template: str
    """Extends transfer/preview.html. Its block `result` shows what would change, and a button named `confirm`."""
    preview: Callable[[ScopeT, Sequence[File], Corrections], Preview]
    """Changes nothing. Raises `Refused` for a file or a correction that cannot be read."""
    save: Callable[[ScopeT, Sequence[File], Corrections], str | Response]
    """Imports, and says what happened or leads on to another page."""

    @property
    def cookie_name(self) -> str:
        return f"upload_{self.blueprint}"


def upload(kind: SheetKind[ScopeT], scope: ScopeT, form: Form, template: str, **context: object) -> Response:
    """The page with the form, whose field `file` takes one file or several, or the way on to their preview."""
    if form.validate_on_submit():
        with refusals_shown_on(form):
            files = [
                File(one_line((each.filename or "").replace("\0", ""))[:200], each.read(MAX_BYTES + 1))
                for each in request.files.getlist("file")
                if each
            ]
            if not files:
                raise Refused(_("Choose a file."), field="file")
            kind.preview(scope, files, Corrections())
            cookie[kind.cookie_name] = uploads.store_upload(me(), scope, files)
            return done(None, f"{kind.blueprint}.preview", **_named(scope))
    return page(template, form=form, **_named(scope), **context)


def preview(kind: SheetKind[ScopeT], scope: ScopeT) -> Response:
    """Show how the held files are read, take corrections, and import them once that has been seen."""
    key, form = cookie.get(kind.cookie_name), Form()
    files, upload_id = uploads.load_upload(me(), scope, key), fingerprint(key)
    # Choices made for one file must never be applied to another that was uploaded in a second tab.
    if not files or request.form.get("upload", upload_id) != upload_id:
        message = _("That file is no longer here. Upload it again.")
        return done(message, f"{kind.blueprint}.index", tone="warning", **_named(scope))
    plain = Corrections(tab=request.args.get("tab"))
    said = _posted_corrections(plain) if form.validate_on_submit() else plain
    if "confirm" in request.form and not form.errors:
        with refusals_shown_on(form):
            if request.form.get("shown") != _signature(said, said.answers):
                raise Refused(_("Your choices have changed, so nothing was imported yet. Check them, then import."))
            outcome = kind.save(scope, files, said)
            uploads.discard(me(), scope)
            return done(outcome, f"{kind.blueprint}.index", **_named(scope)) if isinstance(outcome, str) else outcome
    shown = None
    with refusals_shown_on(form):
        shown = kind.preview(scope, files, said)
    if shown is None:
        said = _before_the_last_change(said)
        shown = kind.preview(scope, files, said)
    if "problems" in request.form:
        rows = [(each.row, each.column or each.file, each.message) for each in shown.problems]
        return download(write_csv([_("Row"), _("Column"), _("Problem")], rows), "problems.csv")
    return page(
        kind.template,
        form=form,
        **_named(scope),
        at=_named(scope),
        kind=kind,
        files=files,
        upload_id=upload_id,
        said=said,
        signature=_signature(said, {each.key: each.chosen for each in shown.questions if each.chosen}),
        preview=shown,
        problems=sorted(shown.problems, key=lambda problem: not problem.blocks)[:PROBLEMS_SHOWN],
        encodings=ENCODINGS,
        **shown.context,
    )


def discard(kind: SheetKind[ScopeT], scope: ScopeT) -> Response:
    if uploads.load_upload(me(), scope, cookie.get(kind.cookie_name)):
        uploads.discard(me(), scope)
    return done(_("Nothing was imported, and the file is deleted."), f"{kind.blueprint}.index", **_named(scope))


def _named(scope: Event | Campaign) -> dict[str, Any]:
    """The scope as routes and templates take it."""
    return {"event" if isinstance(scope, Event) else "campaign": scope}


def _posted_corrections(plain: Corrections) -> Corrections:
    """A column counts as corrected once its choice has been changed, so that the others are still guessed afresh."""
    posted = request.form
    chosen = {index: choice for index in range(MAX_COLUMNS) if (choice := posted.get(f"column-{index}"))}
    changed = {index: choice for index, choice in chosen.items() if choice != posted.get(f"was-{index}")}
    earlier = {index: chosen[index] for index in posted.getlist("said", int) if index in chosen.keys() - changed}
    answers = {key: _posted_answer(number) for number, key in enumerate(posted.getlist("asked"), 1)}
    return replace(
        plain,
        columns=earlier | changed,
        answers={key: answer for key, answer in answers.items() if answer},
        dates=posted.get("dates") or None,
        encoding=posted.get("encoding") or None,
    )


def _posted_answer(number: int) -> str:
    """Of an option and a typed address, the one that has been changed."""
    picked, typed, was = (request.form.get(f"{name}-{number}", "").strip() for name in ("answer", "typed", "answered"))
    return picked if picked and (picked != was or not typed) else typed


def _before_the_last_change(said: Corrections) -> Corrections:
    """What the page was drawn with, so that one refused choice does not lose the others."""
    posted = request.form
    columns = {index: was for index in posted.getlist("said", int) if (was := posted.get(f"was-{index}"))}
    asked = enumerate(posted.getlist("asked"), 1)
    answers = {key: was for number, key in asked if (was := posted.get(f"answered-{number}"))}
    return replace(said, columns=columns, answers=answers, encoding=posted.get("was-encoding") or None)


def _signature(said: Corrections, answers: Mapping[str, str]) -> str:
    return fingerprint([said.columns, answers, said.dates, said.encoding])
