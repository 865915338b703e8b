"""Settings, all optional. They come from the environment, and a few from what an owner saved in the browser."""

import contextlib
import hmac
import json
import os
import secrets
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self, cast
from urllib.parse import urlsplit

import platformdirs
from flask import current_app

from larp.foundation import logs
from larp.foundation.errors import Refused
from larp.foundation.files import write_whole

FLAG_KEY = "flag-key"
_PACKAGE = Path(__file__).parent.parent
# A wheel carries templates, static files and migrations inside the package; a checkout has them beside it.
RESOURCES = _PACKAGE if (_PACKAGE / "migrations").is_dir() else _PACKAGE.parent
DEFAULT_PORT = 8000
SAVED = "saved-settings.json"


@dataclass(frozen=True)
class Settings:
    data_dir: Path
    database_url: str
    redis_url: str | None = None
    fixed_base_url: str | None = None
    smtp_url: str | None = None
    mail_from: str | None = None
    proxies: int = 0
    log_level: str = "warning"

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> Self:
        """The settings, with the data folder made ready."""
        found = cls.read(environment)
        _prepare_folder(found.data_dir)
        return found

    @classmethod
    def read(cls, environment: Mapping[str, str] = os.environ) -> Self:
        """The settings, without touching the disk."""
        folder = environment.get("LARP_DATA_DIR") or platformdirs.user_data_dir("dramatis")
        data_dir = Path(folder).expanduser().absolute()
        database = _url(environment, "DATABASE_URL", "postgresql", "postgres", "postgresql+psycopg")
        base_url = _url(environment, "LARP_BASE_URL", "https", "http")
        proxies = int(_choice(environment, "LARP_PROXIES", "0", ("0", "1", "2", "3")))
        if proxies and not base_url:
            raise Refused("LARP_PROXIES needs LARP_BASE_URL: the address at which people reach the proxy.")
        return cls(
            data_dir=data_dir,
            database_url=f"postgresql+psycopg://{database.partition('://')[2]}"
            if database
            else f"sqlite:///{data_dir / 'dramatis.sqlite3'}",
            redis_url=_url(environment, "REDIS_URL", "redis", "rediss"),
            fixed_base_url=base_url and base_url.rstrip("/"),
            smtp_url=_url(environment, "LARP_SMTP_URL", "smtp", "smtps", "smtp+starttls"),
            mail_from=environment.get("LARP_MAIL_FROM") or None,
            proxies=proxies,
            log_level=_choice(environment, "LARP_LOG_LEVEL", "warning", logs.LEVELS),
        )

    def with_saved(self) -> Self:
        """These settings, with what an owner has saved wherever the environment says nothing."""
        if not (saved := self._read_saved()):
            return self
        return replace(
            self,
            fixed_base_url=self.fixed_base_url or saved.get("fixed_base_url"),
            smtp_url=self.smtp_url or saved.get("smtp_url"),
            # A saved sender belongs to the saved server, and another would refuse it.
            mail_from=self.mail_from or (None if self.smtp_url else saved.get("mail_from")),
        )

    def save(self, **values: str | None) -> None:
        """Keep these for every process. They go in a file and not the database, so that no backup holds a password."""
        write_whole(self.data_dir / SAVED, json.dumps(self._read_saved() | values, indent=1).encode())

    def _read_saved(self) -> dict[str, str | None]:
        try:
            return dict(json.loads((self.data_dir / SAVED).read_bytes()))
        except (FileNotFoundError, NotADirectoryError):
            return {}

    @property
    def run_dir(self) -> Path:
        """What running processes share. Nothing in it is worth a backup."""
        return self.data_dir / "run"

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
        # Left alone when it is right, so that the server still starts on a full disk.
        with contextlib.suppress(FileNotFoundError):
            if (self.data_dir / "last-address").read_text() == address:
                return
        write_whole(self.data_dir / "last-address", address.encode())

    def flag_key(self) -> bytes:
        """What recognises a flagged person who returns. A campaign's export can hold it and give nothing else away."""
        if (restored := self.data_dir / FLAG_KEY).exists():
            return restored.read_bytes()
        return hmac.digest(self.secret_key().encode(), b"flags", "sha256")

    def secret_key(self) -> str:
        path = self.data_dir / "secret-key"
        with contextlib.suppress(FileNotFoundError):
            return path.read_text()
        with tempfile.NamedTemporaryFile("w", dir=self.data_dir) as candidate:
            candidate.write(secrets.token_hex(32))
            candidate.flush()
            os.fsync(candidate.fileno())
            # A link is made only once, so processes that start together agree on one key.
            with contextlib.suppress(FileExistsError):
                os.link(candidate.name, path)
        return path.read_text()


def settings() -> Settings:
    """The running app's settings."""
    return cast(Settings, current_app.config["SETTINGS"]).with_saved()


def is_set_by_host(name: str) -> bool:
    """Whether the environment gives this field of ``Settings``, so that no page can change it."""
    return getattr(current_app.config["SETTINGS"], name) is not None


def _prepare_folder(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise Refused(f"{folder} cannot be the data folder: {error.strerror}. Set LARP_DATA_DIR to another.") from error


def _choice(environment: Mapping[str, str], name: str, default: str, allowed: tuple[str, ...]) -> str:
    value = environment.get(name, "").strip().lower() or default
    if value not in allowed:
        raise Refused(f"{name} must be one of {', '.join(allowed)}.")
    return value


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
