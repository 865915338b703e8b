from dataclasses import asdict

from wtforms import BooleanField, FileField, RadioField
from wtforms.widgets import ColorInput

from larp.foundation.i18n import _l
from larp.foundation.pictures import LARGEST_FILE
from larp.web.kit.fields import Form, ParagraphField, TextField, choices
from larp.web.website.site import Site
from larp.website.models import Focus
from larp.website.pages import LONGEST_TEXT, LONGEST_TITLE
from larp.website.pictures import LONGEST_DESCRIPTION
from larp.website.websites import LONGEST_SAFETY_NOTE, LONGEST_TAGLINE, WebsiteDetails, details_of

# The pages that most events want: a title, and what to write there.
USUAL_PAGES = {
    "setting": (_l("Setting"), _l("Where and when the story is set, and what everyone there knows.")),
    "practical": (_l("Practical"), _l("Getting there, sleeping, food, access and what to bring.")),
    "costume": (_l("Costume"), _l("What is enough, what to avoid, and what can be borrowed.")),
    "questions": (_l("Questions"), _l("What newcomers ask. Make each question a heading.")),
}


class WebsiteForm(Form):
    tagline = TextField(
        _l("In one line"), longest=LONGEST_TAGLINE, description=_l("Under the name, and beside a shared link.")
    )
    pitch = ParagraphField(
        _l("The pitch"), description=_l("Why should someone come? Markdown works."), render_kw={"rows": 9}
    )
    accent = TextField(
        _l("Colour"),
        widget=ColorInput(),
        description=_l("For links and buttons. It is made darker or paler wherever it could not be read."),
    )
    usual_accent = BooleanField(_l("Go back to the usual colour"))
    shows_factions = BooleanField(_l("Show the factions"), description=_l("Their names and descriptions."))
    shows_teasers = BooleanField(
        _l("Show the teasers of roles"),
        description=_l("Anyone can then read each teaser, beside the name of its role and where that belongs."),
    )
    names_safety_team = BooleanField(
        _l("Name the safety team and the second contact"),
        description=_l("Those who are signed in always see who they are."),
    )
    safety_note = ParagraphField(
        _l("A word on safety"),
        longest=LONGEST_SAFETY_NOTE,
        description=_l("Optional. How to reach the team, and how to know them on the day."),
        render_kw={"rows": 3},
    )

    @classmethod
    def of(cls, site: Site) -> "WebsiteForm":
        """The form with the stored values, and without the fields that mean nothing here."""
        form = cls(data=asdict(details_of(site.event)) | {"accent": site.accent})
        if not site.website.accent:
            del form.usual_accent
        if not (site.event and site.event.genre.factions):
            del form.shows_factions
        if not site.event:
            del form.shows_teasers, form.names_safety_team, form.safety_note
        return form

    def details(self, site: Site) -> WebsiteDetails:
        values = {name: self.data.get(name, stored) for name, stored in asdict(details_of(site.event)).items()}
        if self.data.get("usual_accent") or values["accent"].lower() == site.usual_accent.lower():
            values["accent"] = ""
        return WebsiteDetails(**values)


class PictureForm(Form):
    picture = FileField(
        _l("Picture"),
        description=_l("JPEG, PNG, WebP or GIF, up to 10 MB. It is made smaller, and its place and time are removed."),
        render_kw={
            "accept": "image/jpeg,image/png,image/webp,image/gif",
            "data-largest": LARGEST_FILE,
            "data-oversize": _l("That file is over 10 MB."),
        },
    )
    description = TextField(
        _l("What it shows"),
        longest=LONGEST_DESCRIPTION,
        description=_l("Read out to those who cannot see it, and shown if it does not load."),
    )

    def upload(self) -> bytes | None:
        """One byte past the limit is enough for the service to refuse it."""
        file = self.picture.data
        return file.read(LARGEST_FILE + 1) if file and not isinstance(file, str) else None


class CoverForm(PictureForm):
    focus = RadioField(
        _l("Where it has to be cut, keep"),
        coerce=Focus,
        default=Focus.MIDDLE,
        choices=choices({Focus.TOP: _l("The top"), Focus.MIDDLE: _l("The middle"), Focus.BOTTOM: _l("The bottom")}),
    )


class PageForm(PictureForm):
    title = TextField(_l("Title"), required=True, longest=LONGEST_TITLE)
    text = ParagraphField(
        _l("Text"),
        longest=LONGEST_TEXT,
        description=_l("Markdown works: # makes a heading, - a list, and *stars* give emphasis."),
        render_kw={"rows": 16},
    )
    published = BooleanField(_l("Show this page to visitors"), default=True)
