"""Checking each part of an installation, for ``larp doctor`` and the owner's page. It changes nothing."""

from collections.abc import Iterator

from larp.foundation.settings import Settings
from larp.hosting.doctor import database, environment
from larp.hosting.doctor.findings import Finding


def examine(settings: Settings) -> Iterator[tuple[str, Finding]]:
    """Each part's name, with what was found."""
    yield "address", environment.check_address(settings)
    yield from database.examine(settings)
    yield "broker", environment.check_broker(settings)
    yield "worker", environment.check_worker(settings)
    yield "mail", environment.check_mail_server(settings)
    yield "fonts", environment.check_fonts()
    yield "disk", environment.check_disk(settings)
