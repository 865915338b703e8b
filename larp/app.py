"""``create_app``: the web app, with every blueprint and one transaction a request."""

from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

from apiflask import APIFlask
from flask import Blueprint, Flask, Response, request
from flask.json.provider import DefaultJSONProvider
from flask.sessions import SecureCookieSessionInterface
from flask_migrate import Migrate
from werkzeug.utils import find_modules, import_string

from larp.app_setup import configure_app
from larp.database import db, session, transaction
from larp.database.schema import MIGRATIONS
from larp.foundation.settings import RESOURCES, Settings
from larp.web.kit import (
    access,
    double_submit,
    errors,
    guards,
    identity,
    json_api,
    page_language,
    proxy,
    request_log,
    templating,
    urls,
)


class BoundedJson(DefaultJSONProvider):
    def loads(self, s: str | bytes, **options: Any) -> Any:
        try:
            return super().loads(s, **options)
        except RecursionError as error:
            raise ValueError("It is nested too deep.") from error


class SignedCookies(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        # Only at the saved address itself, so that a slip in it does not lock the owner out.
        saved = urlsplit(app.config["SETTINGS"].with_saved().fixed_base_url or "")
        return super().get_cookie_secure(app) or (saved.scheme, saved.netloc) == ("https", request.host)


class App(APIFlask):
    json_provider_class = BoundedJson
    session_interface = SignedCookies()

    @property
    def secret_key(self) -> str:  # type: ignore[override]
        """Read each time, since restoring a backup replaces it under every running process."""
        key: str = self.config["SETTINGS"].secret_key()
        return key

    def dispatch_request(self) -> Response:
        """Each request is one transaction, kept only when the answer is not an error."""
        with transaction():
            response = double_submit.answer_once(self._run_view)
            if response.status_code >= 400:
                session.rollback()
        return response

    def _run_view(self) -> Response:
        return self.make_response(super().dispatch_request())

    def log_exception(self, exc_info: Any) -> None:
        # Flask's own line names the path.
        self.logger.error("%s failed", request_log.route(), exc_info=exc_info)


def create_app(settings: Settings | None = None) -> App:
    settings = settings or Settings.from_environment()
    app = App(
        __name__,
        title="Dramatis",
        version="1",
        root_path=str(RESOURCES),
        spec_path=f"{json_api.PREFIX}/openapi.json",
        # The ready-made docs page loads scripts from another host.
        docs_path=None,
        json_errors=False,
    )
    app.config.update(
        SESSION_COOKIE_NAME="dramatis",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=(settings.fixed_base_url or "").startswith("https:"),
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=30),
    )
    configure_app(app, settings)
    Migrate(app, db, directory=str(MIGRATIONS))
    for part in (request_log, proxy, urls, identity, page_language, guards, access, errors, templating, json_api):
        part.install(app)
    for blueprint in _blueprints():
        app.register_blueprint(blueprint)
    access.check_every_route_has_a_rule(app)
    return app


def _blueprints() -> list[Blueprint]:
    """Every ``blueprint`` in a module under larp/web."""
    modules = map(import_string, find_modules("larp.web", recursive=True))
    return list(dict.fromkeys(module.blueprint for module in modules if hasattr(module, "blueprint")))
