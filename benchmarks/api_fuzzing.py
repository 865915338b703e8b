"""Schemathesis against a real server: ``python -m benchmarks.api_fuzzing [EXAMPLES]``.

It runs on each database, as a player who is an organiser too, so that every route gets past its check of rights.
Half the run has real ids, to reach the services, and half has whatever ids Schemathesis invents.
"""

import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from larp.accounts.tokens import issue_token
from larp.app_setup import create_bare_app
from larp.database import transaction
from larp.database.schema import migrate
from larp.foundation.settings import Settings
from tests.support import characters, make
from tests.support.live import Larp
from tests.support.servers import PostgresqlServer

# The rules may refuse a body that fits the description, and a scan is not refused for a number in place of a string.
UNWANTED = "positive_data_acceptance,negative_data_rejection"
OPTIONS = ["--checks=all", f"--exclude-checks={UNWANTED}", "--phases=examples,coverage,fuzzing", "--seed=8"]


def token_and_ids(environment: dict[str, str]) -> tuple[str, str]:
    with create_bare_app(Settings.from_environment(environment)).app_context(), transaction():
        migrate()
        event = make.event()
        registration, character = characters.attending(event)
        player = make.staff(event, "organiser", whole_campaign=True, person=registration.account)
        spend = characters.spent(character, "stunts")
        ids = f'[parameters]\nevent = "{event.slug}"\ncharacter_id = {character.id}\nspend_id = {spend.id}\n'
        return issue_token(player, "Schemathesis"), ids


def fuzz(folder: Path, environment: dict[str, str], examples: int) -> list[int]:
    larp = Larp(environment)
    try:
        (token, ids), address, statuses = token_and_ids(environment), larp.serve(), []
        for config in (ids, ""):
            (folder / "schemathesis.toml").write_text(config)
            command = [Path(sys.executable).with_name("schemathesis"), "run", f"{address}/api/v1/openapi.json"]
            more = ["--request-timeout=60", f"--max-examples={examples}", f"--header=Authorization: Bearer {token}"]
            statuses.append(subprocess.run([*command, *OPTIONS, *more], cwd=folder, check=False).returncode)
        return statuses
    finally:
        larp.stop()


def main(examples: int = 25) -> int:
    with ExitStack() as stack:
        small, large, cluster = (Path(stack.enter_context(tempfile.TemporaryDirectory())) for _ in range(3))
        postgresql = PostgresqlServer(cluster)
        stack.callback(postgresql.stop)
        statuses = fuzz(large, {"LARP_DATA_DIR": str(large), "DATABASE_URL": postgresql.new_database()}, examples)
        statuses += fuzz(small, {"LARP_DATA_DIR": str(small)}, examples)
    return max(statuses)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
