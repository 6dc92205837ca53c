from games.models.challenges import Challenge, ChallengeEntry
from games.models.coach import Help, HintEntry, Mistake, Plan, Review, Slip
from games.models.findings import Finding, StoredChances, WinningLine
from games.models.game import Game, GameQuerySet, LogEntry, SeenWin, Status
from games.models.jobs import Heartbeat, Job, JobKind, SolverState
from games.models.puzzles import Attempt, AttemptResult, ExerciseKind, PlayerRating, PuzzleRating
from games.models.sharing import ShareLink

__all__ = [
    "Attempt",
    "AttemptResult",
    "Challenge",
    "ChallengeEntry",
    "ExerciseKind",
    "Finding",
    "Game",
    "GameQuerySet",
    "Heartbeat",
    "Help",
    "HintEntry",
    "Job",
    "JobKind",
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
