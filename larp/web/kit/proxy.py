"""Trusting a reverse proxy's forwarded headers, only when LARP_PROXIES says so: anyone can send them."""

from flask import Flask, Response, request
from werkzeug.middleware.proxy_fix import ProxyFix

from larp.foundation.settings import Settings

STRICT_TRANSPORT = "max-age=31536000"


def install(app: Flask) -> None:
    settings: Settings = app.config["SETTINGS"]
    if settings.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=settings.proxies, x_proto=1)  # type: ignore[method-assign]
        # Never with a certificate of our own making: a phone could then not get past its warning.
        app.after_request(_insist_on_https)


def _insist_on_https(response: Response) -> Response:
    if request.is_secure:
        response.headers["Strict-Transport-Security"] = STRICT_TRANSPORT
    return response
