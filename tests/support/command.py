"""Runs the `chessodds` command in the test's own process."""

import json

from click.testing import CliRunner

from chessodds.cli.main import cli


def run(*arguments, stdin=None):
    """Click's result, with `exit_code`, `stdout` and `stderr`. A crash is raised, not hidden."""
    environment = {"CHESSODDS_DEBUG": "1", "COLUMNS": "80"}
    words = [str(argument) for argument in arguments]
    return CliRunner(env=environment).invoke(cli, words, input=stdin, catch_exceptions=False)


def run_json(*arguments, stdin=None):
    result = run(*arguments, "--json", stdin=stdin)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def refusal(*arguments, stdin=None):
    """The message that bad input gets."""
    result = run(*arguments, stdin=stdin)
    assert (result.exit_code, result.stdout) == (2, "")
    return result.stderr
