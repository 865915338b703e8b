"""Schemathesis against a real server: ``python -m benchmarks.api_fuzzing [EXAMPLES]``.

It runs on each database, as the demo's player made an organiser, so that every route gets past its check of rights.
Half the run has real ids, to reach the services, and half has whatever ids Schemathesis invents.
"""

import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import sqlalchemy as sa

from larp.accounts.addresses import account_of
from larp.accounts.tokens import issue_token
from larp.characters import lifecycle, spends
from larp.events.models import Event
from larp.foundation.context import bare_app
from larp.foundation.database import session, transaction
from larp.foundation.settings import Settings
from tests.support import make
from tests.support.live import Larp
from tests.support.servers import PostgresqlServer

# A body can fit the description and still be refused: the rules have the last word.
OPTIONS = ["--checks=all", "--exclude-checks=positive_data_acceptance", "--seed=8", "--request-timeout=60"]


def token_and_ids(environment: dict[str, str]) -> tuple[str, str]:
    with bare_app(Settings.from_environment(environment)).app_context(), transaction():
        event = session.scalars(sa.select(Event).filter_by(slug="ides-of-march")).one()
        player = make.staff(event, "organiser", whole_campaign=True, person=account_of("player@example.org"))
        character = session.scalars(lifecycle.characters_of(player)).one()
        spend = spends.submit(player, character, [{"raise": "stunts"}])
        ids = f'[parameters]\nevent = "{event.slug}"\ncharacter_id = {character.id}\nspend_id = {spend.id}\n'
        return issue_token(player, "Schemathesis"), ids


def fuzz(folder: Path, environment: dict[str, str], examples: int) -> list[int]:
    larp = Larp(environment)
    try:
        larp("demo", "--no-serve", "--players", 8)
        (token, ids), address, statuses = token_and_ids(environment), larp.serve(), []
        for config in (ids, ""):
            (folder / "schemathesis.toml").write_text(config)
            command = [Path(sys.executable).with_name("schemathesis"), "run", f"{address}/api/v1/openapi.json"]
            more = [f"--max-examples={examples}", f"--header=Authorization: Bearer {token}"]
            statuses.append(subprocess.run([*command, *OPTIONS, *more], cwd=folder, check=False).returncode)
        return statuses
    finally:
        larp.stop()


def main(examples: int = 25) -> int:
    with ExitStack() as stack:
        small, large, cluster = (Path(stack.enter_context(tempfile.TemporaryDirectory())) for _ in range(3))
        postgresql = PostgresqlServer(cluster)
        stack.callback(postgresql.stop)
        statuses = fuzz(small, {"LARP_DATA_DIR": str(small)}, examples)
        statuses += fuzz(large, {"LARP_DATA_DIR": str(large), "DATABASE_URL": postgresql.new_database()}, examples)
    return max(statuses)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
