"""Size limits, rate limits, CSRF and the security headers, for every request."""

from flask import Flask, Response, current_app, request
from flask_limiter import Limiter
from flask_limiter.util import get_remote_address
from flask_wtf import CSRFProtect

from larp.accounts.tokens import digest
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.hosting.first_run import is_backup_upload
from larp.web.kit.identity import bearer_token, is_api_request

MEGABYTE = 1024 * 1024
LARGEST_UPLOAD = 10 * MEGABYTE
LARGEST_FORM = MEGABYTE
LARGEST_BACKUP = 2048 * MEGABYTE
CONTENT_SECURITY_POLICY = "; ".join(
    [
        "default-src 'none'",
        # The door's QR reader is WebAssembly.
        "script-src 'self' 'wasm-unsafe-eval'",
        "style-src 'self'",
        "img-src 'self' data: blob:",
        "font-src 'self'",
        "connect-src 'self'",
        "manifest-src 'self'",
        "worker-src 'self'",
        "form-action 'self'",
        "base-uri 'none'",
        "frame-ancestors 'none'",
    ]
)
HEADERS = {
    "Content-Security-Policy": CONTENT_SECURITY_POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Permissions-Policy": "camera=(self), microphone=(), geolocation=()",
}

csrf = CSRFProtect()
limiter = Limiter(get_remote_address)


def token_or_address() -> str:
    return digest(token) if (token := bearer_token()) else get_remote_address()


def install(app: Flask) -> None:
    settings = app.config["SETTINGS"]
    app.config.update(
        # Room is left for the fields that come with an upload.
        MAX_CONTENT_LENGTH=LARGEST_UPLOAD + LARGEST_FORM,
        MAX_FORM_MEMORY_SIZE=LARGEST_FORM,
        # A form left open on a phone overnight must still send.
        WTF_CSRF_TIME_LIMIT=None,
        RATELIMIT_STORAGE_URI=settings.redis_url or "memory://",
        # While Redis is away, each process counts for itself.
        RATELIMIT_STORAGE_OPTIONS={"socket_timeout": 1, "socket_connect_timeout": 1},
        RATELIMIT_IN_MEMORY_FALLBACK_ENABLED=True,
    )
    app.before_request(_limit_size)
    csrf.init_app(app)
    app.before_request(_refuse_null_characters)
    limiter.init_app(app)
    app.after_request(_add_headers)


def _limit_size() -> None:
    if request.mimetype != "multipart/form-data" or is_api_request():
        request.max_content_length = LARGEST_FORM
    elif is_backup_upload(current_app.config["SETTINGS"], request.path):
        request.max_content_length = LARGEST_BACKUP


def _refuse_null_characters() -> None:
    # Nobody types one, and PostgreSQL cannot store or compare it.
    if "\0" in request.path or any("\0" in text for texts in request.values.listvalues() for text in texts):
        raise Refused(_("What was sent holds a null character, which cannot be stored."))


def _add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    # Phones are shared and lost, and most pages hold something personal.
    response.headers.setdefault("Cache-Control", "no-store")
    return response
