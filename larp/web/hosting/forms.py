from flask_wtf.file import FileField, FileRequired
from wtforms import BooleanField, IntegerField, SelectField
from wtforms.validators import NumberRange, Optional
from wtforms.widgets import EmailInput

from larp.foundation.i18n import _l
from larp.hosting.mail_setup import PLAIN, STARTTLS, TLS
from larp.web.accounts.forms import AddressForm, NewAccountForm
from larp.web.kit.fields import Form, ParagraphField, SecretField, TextField, choices

AS_TYPED = {"autocapitalize": "none", "spellcheck": "false", "autocomplete": "off"}


def _web_address() -> TextField:
    return TextField(
        _l("Web address"),
        required=True,
        description=_l("Where people reach this site. Links in mail and printed QR codes begin with it."),
        render_kw=AS_TYPED | {"inputmode": "url"},
    )


def _own_password() -> SecretField:
    return SecretField(_l("Your password"), required=True, longest=254, render_kw={"autocomplete": "current-password"})


class FirstOwnerForm(NewAccountForm):
    club = TextField(_l("Your club's name"), required=True, longest=80, description=_l("It heads every page."))
    web_address = _web_address()


class RestoreForm(Form):
    file = FileField(_l("Backup"), [FileRequired()], description=_l("A file ending in .age or .zip, of up to 2 GB."))
    key = SecretField(
        _l("Backup key"), longest=1000, description=_l("Only for a file ending in .age."), render_kw=AS_TYPED
    )


class ClubForm(Form):
    name = TextField(_l("Your club's name"), required=True, longest=80, description=_l("It heads every page."))
    contact = ParagraphField(
        _l("Contact address"),
        longest=500,
        description=_l("A postal or mail address, shown to everyone at the foot of each page."),
        render_kw={"rows": 3},
    )
    web_address = _web_address()


class MailForm(Form):
    host = TextField(
        _l("Mail server"),
        required=True,
        description=_l("Your provider may call it the SMTP server."),
        render_kw=AS_TYPED,
    )
    security = SelectField(
        _l("Encryption"),
        choices=choices(
            {STARTTLS: _l("STARTTLS (port 587)"), TLS: _l("TLS or SSL (port 465)"), PLAIN: _l("None (port 25)")}
        ),
    )
    port = IntegerField(
        _l("Port"), [Optional(), NumberRange(1, 65535)], description=_l("Leave it empty for the usual one.")
    )
    user = TextField(_l("User name"), longest=254, render_kw=AS_TYPED)
    password = SecretField(_l("Password"), longest=1000, render_kw={"autocomplete": "new-password"})
    sender = TextField(
        _l("Send from"),
        required=True,
        longest=254,
        widget=EmailInput(),
        description=_l("An address that this account may send from."),
    )


class FounderForm(AddressForm):
    as_owner = BooleanField(
        _l("Make them an owner too"),
        description=_l("An owner can download everyone's answers in a backup, and delete any campaign."),
    )
    proof = _own_password()


class DownloadForm(Form):
    night = SelectField(_l("Which backup"), default="", validate_choice=False)
    key = SecretField(
        _l("Backup key"),
        required=True,
        longest=1000,
        description=_l("Paste it from where you keep it."),
        render_kw=AS_TYPED,
    )
    proof = _own_password()


class DeleteCampaignForm(Form):
    slug = TextField(_l("Type its short name"), required=True, render_kw=AS_TYPED)
    proof = _own_password()
