from games.models.challenges import Challenge, ChallengeEntry
from games.models.coach import Help, HintEntry, Mistake, Plan, Review, Slip
from games.models.findings import Finding, StoredChances, WinningLine
from games.models.game import Game, GameQuerySet, LogEntry, SeenWin, Status
from games.models.jobs import Errand, Heartbeat, Job, SolverState
from games.models.puzzles import Attempt, AttemptResult, ExerciseKind, PlayerRating, PuzzleRating
from games.models.sharing import ShareLink

__all__ = [
    "Attempt",
    "AttemptResult",
    "Challenge",
    "ChallengeEntry",
    "Errand",
    "ExerciseKind",
    "Finding",
    "Game",
    "GameQuerySet",
    "Heartbeat",
    "Help",
    "HintEntry",
    "Job",
    "LogEntry",
    "Mistake",
    "Plan",
    "PlayerRating",
    "PuzzleRating",
    "Review",
    "SeenWin",
    "ShareLink",
    "Slip",
    "SolverState",
    "Status",
    "StoredChances",
    "WinningLine",
]
