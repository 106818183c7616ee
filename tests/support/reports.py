"""What any text must come to when it is reported on."""

import json

from chessodds.core.errors import InputError
from chessodds.formats.sources import Upload
from chessodds.jobs.report.job import report_event


def is_reported_or_refused(text):
    """True for a report that can be shown, or for a refusal in a whole sentence."""
    try:
        report = report_event(Upload("t", text.encode()))
    except InputError as error:
        return str(error).endswith(".")
    return bool(report.blocks() and json.dumps(report.to_dict(), allow_nan=False))
