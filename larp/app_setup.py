"""Configuring a Flask app with the settings, database and translations that pages, commands and jobs all need."""

from importlib import import_module
from pathlib import Path

import flask
from flask_babel import Babel

from larp.database import db, engine_options
from larp.foundation.catalogues import current_catalogue
from larp.foundation.settings import Settings

_PACKAGE = Path(__file__).parent


def create_bare_app(settings: Settings | None = None) -> flask.Flask:
    """Return an app with no pages, for commands and workers. It starts in half the time."""
    app = flask.Flask("larp", static_folder=None)
    configure_app(app, settings or Settings.from_environment())
    return app


def configure_app(app: flask.Flask, settings: Settings) -> None:
    """Give the app its settings, its database with every model, and its translations."""
    app.config.update(
        SETTINGS=settings,
        SQLALCHEMY_DATABASE_URI=settings.database_url,
        SQLALCHEMY_ENGINE_OPTIONS=engine_options(settings.database_url),
    )
    # Made now, so that a backup always holds it.
    settings.secret_key()
    # Tables refer to each other by name, so each must be known whichever feature is in use.
    for file in sorted(_PACKAGE.glob("*/*models.py")):
        import_module(f"larp.{file.parent.name}.{file.stem}")
    # It watches the session, so it too must be there for every command.
    import_module("larp.recasting.cast_triggers")
    import_module("larp.runs.correction_triggers")
    import_module("larp.registration.charge_triggers")
    db.init_app(app)
    Babel(app)
    app.jinja_env.install_gettext_callables(  # type: ignore[attr-defined]
        lambda *texts: current_catalogue().gettext(*texts),
        lambda *texts: current_catalogue().ngettext(*texts),
        pgettext=lambda *texts: current_catalogue().pgettext(*texts),
        newstyle=True,
    )
