"""The `sitegen` command. Each subcommand is the `command` of the module with its name."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import click

from sitegen.problems import SitegenError
from sitegen.wording.commands import ESCAPED, without_codes

COMMANDS = ("new", "serve", "check", "build", "report", "figure", "handout", "quiz")
_TAKE_FORMULAS = ("report", "figure")


def _use_utf8() -> None:
    """Make file names and messages independent of the locale."""
    # Python settles this as it starts. It is ASCII only in the C locale, and never on Windows.
    if sys.getfilesystemencoding() == "ascii":
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def _tune_for_short_jobs() -> None:
    """Before numpy is imported. A Python caller's process is not ours to tune like this."""
    # Lessons are shared among the cores already, and idle BLAS threads spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # pydantic would read the metadata of every installed package in search of plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # Imports make many objects and no garbage, and none need be examined on the way out.
    gc.set_threshold(250_000)
    # A thread that is back from NumPy would wait 5 ms for its turn.
    sys.setswitchinterval(0.0005)
    atexit.register(gc.freeze)
    # Once it has freed so large a block, glibc keeps the room of smaller ones for the next array.
    bytes(32_000_000)


class _Commands(click.Group):
    def main(self, args: Sequence[str] | None = None, *rest: Any, **settings: Any) -> Any:
        # With no arguments given, the whole process is this command.
        if args is None:
            _use_utf8()
            # On Windows, click would expand *, $ and % in every word, however it was quoted.
            name = next((word for word in sys.argv[1:] if word != ESCAPED), None)
            settings["windows_expand_args"] = name not in _TAKE_FORMULAS
        return super().main(args, *rest, **settings)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if ESCAPED in args:
            args = [without_codes(word) for word in args if word != ESCAPED]
        return super().parse_args(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"sitegen.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        _tune_for_short_jobs()
        try:
            return super().invoke(ctx)
        except SitegenError as error:
            click.echo(str(error), err=True)
            ctx.exit(1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="regression-sitegen", prog_name="sitegen")
@click.option(
    ESCAPED,
    is_flag=True,
    expose_value=False,
    help=r"Anywhere in a command: read codes such as \u0024, for signs that a shell would act on.",
)
def main() -> None:
    """Build a course site, a diagnostic report or a handout from Markdown and data.

    \b
    Examples:
      sitegen new my-course
      sitegen serve my-course
      sitegen report pets.csv --x weight --y life_span
    """
