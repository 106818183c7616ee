"""`chessodds extension`"""

import click

from chessodds.cli.options import options
from chessodds.cli.output import answers
from chessodds.extension.build import BuiltExtension, build_extension
from chessodds.jobs.parameters import Parameter


@click.command()
@options(Parameter("out", "DIR", "A new or empty folder, or an earlier build.", required=True))
@answers(csv=False)
def command(out: str) -> BuiltExtension:
    """Write the browser extension that shows tiers in place of ratings.

    It works on chess.com and Lichess, in Chromium browsers and Firefox. DIR is
    ready to load, and also holds the same files as a zip.

    \b
    Examples:
      chessodds extension --out chessodds-tiers
    """
    return build_extension(out)
