"""The ``larp`` command."""

from importlib import import_module

import click

# Loaded on use, so that `larp rules` and `larp cast solve` start without Flask or the database.
COMMANDS = {
    "demo": "larp.cli.demo:demo",
    "init": "larp.cli.accounts:init",
    "serve": "larp.cli.serve:serve",
    "worker": "larp.cli.serve:worker",
    "token": "larp.cli.accounts:token",
    "link": "larp.cli.accounts:link",
    "sign-out": "larp.cli.accounts:sign_out",
    "reset-second-factor": "larp.cli.accounts:reset_second_factor",
    "doctor": "larp.cli.doctor:doctor",
    "erase": "larp.cli.accounts:erase",
    "import": "larp.cli.transfer:import_",
    "export": "larp.cli.transfer:export",
    "characters": "larp.cli.characters:characters",
    "roles": "larp.cli.roles:roles",
    "payments": "larp.cli.payments:payments",
    "cast": "larp.cli.cast:cast",
    "packets": "larp.cli.packets:packets",
    "backup": "larp.cli.backup:backup",
    "restore": "larp.cli.backup:restore",
    "rules": "larp.cli.rules:rules",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, _, name = COMMANDS[cmd_name].partition(":")
        command: click.Command = getattr(import_module(module), name)
        return command


@click.group("larp", cls=Commands)
@click.version_option(package_name="dramatis-larp")
def main() -> None:
    """Dramatis runs a LARP: sign-up, consent, casting, packets, the door and XP. Try `larp demo`."""
