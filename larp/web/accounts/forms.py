from wtforms.widgets import EmailInput

from larp.accounts.passwords import SHORTEST
from larp.foundation.i18n import _l
from larp.web.kit.fields import Form, SecretField, TextField

PASSWORD_HINT = _l("At least %(least)s characters. A few unrelated words make a good one.", least=SHORTEST)


def new_password(label: str, *, required: bool = True) -> SecretField:
    attributes = {"autocomplete": "new-password", "minlength": SHORTEST}
    return SecretField(label, required=required, description=PASSWORD_HINT, render_kw=attributes)


def current_password() -> SecretField:
    return SecretField(_l("Current password"), required=True, render_kw={"autocomplete": "current-password"})


class AddressForm(Form):
    email = TextField(
        _l("Mail address"), required=True, longest=254, widget=EmailInput(), render_kw={"autocomplete": "username"}
    )


class SignInForm(AddressForm):
    password = SecretField(_l("Password"), required=True, render_kw={"autocomplete": "current-password"})


class NameForm(Form):
    name = TextField(_l("Name you go by"), required=True, render_kw={"autocomplete": "name"})


class NewAccountForm(NameForm, AddressForm):
    password = new_password(_l("Password"))


class CodeForm(Form):
    code = TextField(
        _l("Code"),
        required=True,
        description=_l("The six digits in your authenticator app, or one of your recovery codes."),
        render_kw={"autocomplete": "one-time-code", "autocapitalize": "none", "spellcheck": "false"},
    )


class FirstCodeForm(Form):
    code = TextField(_l("Code"), required=True, render_kw={"autocomplete": "one-time-code", "inputmode": "numeric"})
    current = current_password()


class FollowLinkForm(CodeForm):
    password = new_password(_l("New password"), required=False)


class PasswordForm(Form):
    current = current_password()
    password = new_password(_l("New password"))


class TokenForm(Form):
    label = TextField(_l("What it is for"), required=True)
