"""Settings, all optional, read from the environment."""

import contextlib
import os
import secrets
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self, cast
from urllib.parse import urlsplit

import platformdirs
from flask import current_app

from larp.foundation.errors import Refused
from larp.foundation.files import write_whole

_PACKAGE = Path(__file__).parent.parent
# A wheel carries templates, static files and migrations inside the package; a checkout has them beside it.
RESOURCES = _PACKAGE if (_PACKAGE / "migrations").is_dir() else _PACKAGE.parent
DEFAULT_PORT = 8000


@dataclass(frozen=True)
class Settings:
    data_dir: Path
    database_url: str
    redis_url: str | None = None
    fixed_base_url: str | None = None
    smtp_url: str | None = None
    mail_from: str | None = None

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> Self:
        data_dir = _data_folder(environment.get("LARP_DATA_DIR") or platformdirs.user_data_dir("dramatis"))
        database = _url(environment, "DATABASE_URL", "postgresql", "postgres", "postgresql+psycopg")
        base_url = _url(environment, "LARP_BASE_URL", "https", "http")
        return cls(
            data_dir=data_dir,
            database_url=f"postgresql+psycopg://{database.partition('://')[2]}"
            if database
            else f"sqlite:///{data_dir / 'dramatis.sqlite3'}",
            redis_url=_url(environment, "REDIS_URL", "redis", "rediss"),
            fixed_base_url=base_url and base_url.rstrip("/"),
            smtp_url=_url(environment, "LARP_SMTP_URL", "smtp", "smtps", "smtp+starttls"),
            mail_from=environment.get("LARP_MAIL_FROM") or None,
        )

    @property
    def base_url(self) -> str:
        """The address that mail and QR codes point to. Never taken from a request, whose sender chooses its host."""
        if self.fixed_base_url:
            return self.fixed_base_url
        try:
            return (self.data_dir / "last-address").read_text().strip()
        except FileNotFoundError:
            return f"http://localhost:{DEFAULT_PORT}"

    def remember_address(self, address: str) -> None:
        write_whole(self.data_dir / "last-address", address.encode())

    def secret_key(self) -> str:
        path = self.data_dir / "secret-key"
        if not path.exists():
            with tempfile.NamedTemporaryFile("w", dir=self.data_dir) as candidate:
                candidate.write(secrets.token_hex(32))
                candidate.flush()
                # A link is made only once, so processes that start together agree on one key.
                with contextlib.suppress(FileExistsError):
                    os.link(candidate.name, path)
        return path.read_text()


def settings() -> Settings:
    """The running app's settings."""
    return cast(Settings, current_app.config["SETTINGS"])


def _data_folder(name: str) -> Path:
    folder = Path(name).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise Refused(f"{folder} cannot be the data folder: {error.strerror}. Set LARP_DATA_DIR to another.") from error
    return folder


def _url(environment: Mapping[str, str], name: str, *schemes: str) -> str | None:
    value = environment.get(name, "").strip()
    if not value:
        return None
    if not value.startswith(tuple(f"{scheme}://" for scheme in schemes)):
        raise Refused(f"{name} must start with {schemes[0]}://.")
    try:
        urlsplit(value).port  # noqa: B018 - reading the port is what checks it
    except ValueError:
        # The value is left out of the message: it may hold a password.
        raise Refused(f"{name} has a host or port that cannot be read.") from None
    return value
