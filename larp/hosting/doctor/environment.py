"""The doctor's checks of the address, broker, worker, mail server, fonts and disk."""

import os
import shutil
import smtplib
import ssl
from urllib.parse import urlsplit

import redis

from larp.foundation.settings import Settings
from larp.hosting.doctor.findings import Finding, broken, cause_of, ok, warning
from larp.jobs import heartbeat
from larp.mail import smtp
from larp.printing.pdf import FONTS
from larp.printing.typesetter import without_glyph

SILENT_SECONDS = 15
MEGABYTE = 1024 * 1024
LEAST_FREE, LITTLE_FREE = 100 * MEGABYTE, 1024 * MEGABYTE
SHIPPED_FONTS = ("NotoSans", "NotoSansArabic", "NotoSansHebrew", "NotoEmoji")
CJK_LETTERS = "漢あ한"


def check_address(settings: Settings) -> Finding:
    if (url := settings.fixed_base_url) is None:
        remedy = "Before you print codes or send mail, give it under Site, Club, or in LARP_BASE_URL."
        return warning("No web address is set, so links point to wherever the site was last served.", remedy)
    if url.startswith("http:"):
        remedy = "Serve it over HTTPS, and change the web address to match."
        return warning(f"{url} is not encrypted, and phones will not open their cameras for it.", remedy)
    if not settings.proxies:
        remedy = "Set LARP_PROXIES=1, unless you serve with --https."
        return warning(f"{url}, but behind a proxy every visitor would seem to have the proxy's address.", remedy)
    return ok(f"{url}, behind a proxy.")


def check_broker(settings: Settings) -> Finding:
    if not settings.redis_url:
        return ok("None is needed: without REDIS_URL, jobs run inside `larp serve`.")
    name = f"Redis at {_place(settings.redis_url)}"
    try:
        with redis.Redis.from_url(settings.redis_url, socket_timeout=3, socket_connect_timeout=3) as client:
            client.ping()
    except (redis.RedisError, ValueError) as error:
        remedy = "Start Redis, and check REDIS_URL. Jobs wait in the database meanwhile."
        return broken(f"{name} does not answer: {cause_of(error)}", remedy)
    return ok(f"{name} answers.")


def check_worker(settings: Settings) -> Finding:
    silence = heartbeat.seconds_since_last(settings)
    if silence is not None and silence < SILENT_SECONDS:
        return ok(f"Last seen {silence:.0f} s ago.")
    if not settings.redis_url:
        return warning("None is running, so mail and spends wait.", "Start `larp serve`, which runs one.")
    return broken("None is running, so mail and spends wait.", "Start `larp worker`, with the server's settings.")


def check_mail_server(settings: Settings) -> Finding:
    if not settings.smtp_url:
        seen = f"Not set up: mail is kept in {settings.data_dir / 'mail'}, and reaches nobody."
        return warning(seen, "Set it up under Site, Mail, or with LARP_SMTP_URL and LARP_MAIL_FROM.")
    name = f"The mail server at {_place(settings.smtp_url)}"
    try:
        with smtp.connected(settings.smtp_url) as server:
            server.noop()
    except (smtplib.SMTPAuthenticationError, UnicodeError):
        remedy = "Type them again under Site, Mail. In LARP_SMTP_URL, write @ as %40, : as %3A and / as %2F."
        return broken(f"{name} refuses the user name or password.", remedy)
    except (ssl.SSLError, smtplib.SMTPNotSupportedError) as error:
        remedy = (
            "In LARP_SMTP_URL, use smtps:// for port 465 and smtp+starttls:// for 587, with its certificate's name."
        )
        return broken(f"{name} cannot be used securely: {cause_of(error)}", remedy)
    except OSError as error:
        remedy = "Check the mail server's name and port, and that your provider lets this server reach that port."
        return broken(f"{name} does not answer: {cause_of(error)}", remedy)
    if not settings.mail_from:
        return warning(
            f"{name} answers, but may refuse a made-up sender.", "Set LARP_MAIL_FROM to an address of yours."
        )
    return ok(f"{name} answers. Nothing was sent.")


def check_fonts() -> Finding:
    if missing := [name for name in SHIPPED_FONTS if not (FONTS / f"{name}-Regular.ttf").is_file()]:
        return broken(f"{FONTS} lacks {', '.join(missing)}.", "Install Dramatis again, which fetches them.")
    if without_glyph(CJK_LETTERS, FONTS):
        remedy = "Install Noto Sans CJK. On Debian: apt-get install fonts-noto-cjk"
        return warning("Chinese, Japanese and Korean names would print as boxes.", remedy)
    return ok("Latin, Greek, Cyrillic, Arabic, Hebrew, Chinese, Japanese, Korean and emoji can be printed.")


def check_disk(settings: Settings) -> Finding:
    folder = settings.data_dir
    nearest = next(each for each in (folder, *folder.parents) if os.access(each, os.F_OK))
    if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
        remedy = "Give the folder to the server's user, or set LARP_DATA_DIR to another."
        return broken(f"This user cannot write in {folder}.", remedy)
    free = shutil.disk_usage(nearest).free
    seen = f"{free // MEGABYTE:,} MB free for {folder}."
    if free < LITTLE_FREE:
        return (broken if free < LEAST_FREE else warning)(f"Only {seen}", "Move old backups away, or enlarge the disk.")
    return ok(seen)


def _place(url: str) -> str:
    """A URL's host and port, without its password."""
    return urlsplit(url).netloc.rpartition("@")[2]
