"""What the board tells a player before the first move, and when the game is over."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import Avg, Count, Max, Min, Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.preferences import Preferences
from games import catalogue
from games.daily.outcomes import daily_streaks, outcomes_by_day
from games.models import Game, GameQuerySet, Status
from games.play.dealing import LevelOffer, level_offer
from games.rules import ACE, ALL_CARDS, KING, STARTING_CARDS_HOME, RuleSet
from games.ui.wording import clock

NEARLY_WON = ALL_CARDS - 12


@dataclass(frozen=True, slots=True)
class Reminder:
    streak: int
    is_daily_waiting: bool
    """Told only to those who have played a daily deal before: to the others it would be nagging."""


def reminder_for(player_id: UUID) -> Reminder:
    outcomes, today = outcomes_by_day(player_id), timezone.localdate()
    return Reminder(daily_streaks(outcomes, today).current, bool(outcomes) and today not in outcomes)


def level_offer_after(game: Game, preferences: Preferences) -> LevelOffer | None:
    """Only the kind of game that the offer rests on makes it: not practice, a repeat or a daily deal."""
    is_usual = (game.level, game.rules) == (preferences.level, preferences.rules)
    if not is_usual or game.is_practice or game.is_repeat or game.daily_date or game.is_challenge:
        return None
    offer = level_offer(game.player_id, preferences)
    return offer if offer and offer.is_harder == (game.status == Status.WON) else None


def what_was_good(game: Game) -> list[str]:
    """Of a finished game, against the games that came before it."""
    if game.is_practice or game.deal is None:
        return []
    earlier = Game.objects.owned_by(game.player_id).counted().filter(ended_at__lt=game.ended_at)
    if game.status == Status.WON:
        sentences = [_record(game, earlier), _against_known_win(game, game.deal)]
    else:
        sentences = [_good_in_loss(game, earlier)]
    return [sentence for sentence in sentences if sentence]


def _record(game: Game, earlier: GameQuerySet) -> str:
    """As in the statistics, a repeat sets no best time."""
    wins = earlier.filter(status=Status.WON).aggregate(
        count=Count("pk"), best=Min("elapsed_ms", filter=Q(is_repeat=False, is_timed=True))
    )
    if not wins["count"]:
        return _("This is your first win.")
    can_be_record = game.is_timed and not game.is_repeat
    if can_be_record and wins["best"] and game.elapsed_ms // 1000 < wins["best"] // 1000:
        return _("This is your best time. It was %(time)s.") % {"time": clock(wins["best"])}
    return ""


def _against_known_win(game: Game, deal: int) -> str:
    """A gentle deal is kept for having a long win, so that is nothing to measure against."""
    entry = catalogue.lookup(RuleSet(game.rules), deal)
    if entry is None or entry.level is catalogue.Level.GENTLE:
        return ""
    known = len(entry.line)
    if game.moves < known:
        return _("That is shorter than any win that we knew.")
    if game.moves == known:
        return _("You matched the shortest win that we know.")
    return ngettext(
        "The shortest win that we know takes %(count)s move.",
        "The shortest win that we know takes %(count)s moves.",
        known,
    ) % {"count": known}


def _good_in_loss(game: Game, earlier: GameQuerySet) -> str:
    """The best thing that is true."""
    if game.cards_home == STARTING_CARDS_HOME:
        return ""
    before = earlier.aggregate(
        most=Max("cards_home", default=0), usual=Avg("cards_home", filter=Q(status=Status.GIVEN_UP))
    )
    if game.cards_home > before["most"] and (before["most"] or game.cards_home > ALL_CARDS // 2):
        return _("Your furthest yet!")
    if game.cards_home >= NEARLY_WON:
        return _("So close!")
    if before["usual"] and game.cards_home > before["usual"]:
        return _("You came closer than usual.")
    position = game.line.position
    if complete := position.up.count(KING) + position.down.count(ACE):
        return ngettext(
            "You completed %(count)s foundation.", "You completed %(count)s foundations.", complete
        ) % {"count": complete}
    return _("You got more than halfway.") if game.cards_home > ALL_CARDS // 2 else ""
