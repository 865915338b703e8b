"""The one screen on which organisers translate an event's texts, and the site's owners the club's."""

from flask import request
from wtforms import Field

from larp.event_lifecycle.translating import OwnText, list_texts, save_translations
from larp.events.models import Event, EventFeature, Staff
from larp.foundation.errors import NotFound
from larp.foundation.i18n import _, ngettext
from larp.foundation.languages import ENGLISH, offered_languages
from larp.web.casting.forms import form_of
from larp.web.kit.access import staff
from larp.web.kit.fields import Form, ParagraphField, TextField
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, refusals_shown_on

blueprint = pages("translations", "/events/<slug:event>/set-up/translations", feature=EventFeature.LANGUAGES)
ONE_LINE = 70


@blueprint.route("", methods=["GET", "POST"])
@staff(Staff.ORGANISER)
def edit(event: Event) -> Response:
    return translations_page(event)


def translations_page(event: Event | None) -> Response:
    own = event.language if event else ENGLISH
    language = request.args.get("language") or next((each for each in offered_languages() if each != own), own)
    if language not in offered_languages():
        raise NotFound(_("That language is not on offer. Choose another."))
    texts = list_texts(me(), event, language)
    form = form_of(
        {each.key: _field(each, language) for each in texts}, **{each.key: each.translation for each in texts}
    )
    if form.validate_on_submit() and not _ask_about_changed_originals(form):
        with refusals_shown_on(form):
            typed = {each.original: form[each.key].data for each in texts if each.key in request.form}
            count = save_translations(me(), event, language, typed)
            said = ngettext("%(num)s translation is saved.", "%(num)s translations are saved.", count)
            return done(said if count else _("Nothing changed."), ".edit", event=event, language=language)
    return page("setup/translations.html", event=event, form=form, texts=texts, language=language)


def _field(text: OwnText, language: str) -> Field:
    attributes: dict[str, object] = {"lang": language, "dir": "auto"}
    if len(text.original) <= ONE_LINE and "\n" not in text.original:
        return TextField(text.original, longest=text.longest, render_kw=attributes)
    attributes["rows"] = min(14, 2 + len(text.original) // ONE_LINE)
    label = _("Translation of “%(start)s…”", start=" ".join(text.original.split()[:5]))
    return ParagraphField(label, longest=text.longest, render_kw=attributes)


def _ask_about_changed_originals(form: Form) -> bool:
    """Whether a translation was sent for a text that has changed since the page was drawn. It is given back."""
    left = [text for key, text in request.form.items() if key.startswith("text-") and key not in form and text.strip()]
    for text in left:
        form.form_errors.append(
            _(
                "Nothing is saved yet: an original was changed after you opened the page. "
                "Check it below, then save again. Your translation of the old one was: %(text)s",
                text=text,
            )
        )
    return bool(left)
