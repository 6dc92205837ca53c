"""`crescent analyse FILE`: a game record in, its review out as one JSON object."""

import argparse
import json

from django.conf import settings

from crescent_site.commands.options import MAX_POSITIONS, add_record_argument, read_record, whole_number
from crescent_site.errors import CommandLineError
from games.coach.analysis.record_review import POSITIONS, review_record
from games.coach.analysis.slips import FoundSlip
from games.coach.messages.mistakes import reason
from games.rules import format_moves
from games.solver import SolverUnavailableError


def configure(parser: argparse.ArgumentParser) -> None:
    add_record_argument(parser)
    parser.add_argument(
        "--positions",
        type=whole_number(1, MAX_POSITIONS),
        default=POSITIONS,
        metavar="N",
        help=f"how many positions the search for the losing move may look at (default {POSITIONS:,})",
    )


def run(args: argparse.Namespace) -> int:
    if not settings.configured:
        # The command line speaks English, and needs no data folder.
        settings.configure(USE_I18N=False)
    try:
        review = review_record(read_record(args.file), args.positions)
    except SolverUnavailableError as error:
        raise CommandLineError(str(error)) from None
    assessment, trap = review.assessment, review.trap
    answer = {
        "chances": assessment.chances,
        "slips": [_slip(slip) for slip in assessment.slips],
        "best_move": assessment.best_move,
        "last_winnable": review.last_winnable,
        "lost_at": review.first_lost,
        "trapped": trap.codes if trap else [],
        "reason": reason(trap).text if trap else None,
    }
    print(json.dumps(answer))
    return 0


def _slip(slip: FoundSlip) -> dict[str, object]:
    return {
        "move": slip.move,
        "before": slip.before,
        "after": slip.after,
        "better": format_moves(slip.better),
        "better_chances": slip.better_chances,
        "kind": slip.kind,
        "is_fatal": slip.is_fatal,
    }
