"""The lessons at /learn/, which teach a newcomer the game. The tests prove each claim."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from games.rules import Position, parse_position

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class FirstStep:
    key: str
    title: "StrOrPromise"
    goal: "StrOrPromise"
    position: Position
    solution: str
    """The lesson is done when as many cards are home as after these moves."""
    why_it_wins: "StrOrPromise"
    mistake: str = ""
    """A move after which no win exists, if there is one to make."""
    why_it_loses: "StrOrPromise" = ""


# Attempts are stored as moves, so a lesson's position may change only if those moves stay legal.
FIRST_STEPS = (
    FirstStep(
        key="home",
        title=_("Send a card home"),
        goal=_("A game starts like this. Move the 2♥ onto the A♥: pick one and then the other, or drag it."),
        position=parse_position(
            "standard 3 AAAA KKKK "
            "JDKCJCJS9D6S/8HQH6H2C3H3S/JDQSTS5DQC9C/QS4C3STH8H4H/3C9H7C2D9C2H/3D2CKS3H2D5S/"
            "6D7H6S7S4STC/QD7DQH4S9D5D/TH5HQD8CTD9S/QC4D2SJCJH6C/2STS7C2H4HAS/8S5S7STCTD4D/"
            "6DAH9HKH8D5C/4CKDAD8D7H5H/JS8C8S6H3C9S/7D3DJH6C5CAC"
        ),
        solution="e+",
        why_it_wins=_("That card is home, on its foundation. You win a game by bringing all 104 cards home."),
    ),
    FirstStep(
        key="both-ways",
        title=_("Up and down"),
        goal=_(
            "Build by suit: up from each Ace, and down from each King. Send four cards home, starting "
            "with the 2♠ and the Q♥."
        ),
        position=parse_position(
            "standard 3 AAAA KKKK "
            "3D9CTC4C6D8H/QC3C5HTDKH8C/4D6S5H3DQS8D/KS4D7CJSADTC/3C2C2D3H3S2S/TSTH7C7SJHQH/"
            "7H9DTSJDTH6S/7D8S2D5STD9C/QS9S7S6HJC6H/QD7HQCKC6D5S/JD4S2H3H7D9H/QH4C9S8H9D5C/"
            "4HKD2S3SJCJS/AH5D5DQD6C8S/2C5C8DJH4SAS/8C9H2HAC6C4H"
        ),
        solution="e+ e+ f- f-",
        why_it_wins=_("Only the top card of a pile can move, and each one that leaves uncovers the next."),
    ),
    FirstStep(
        key="build",
        title=_("Build on a pile"),
        goal=_(
            "This game is nearly won, but the J♥ is covered. A card may go on another pile: same suit, "
            "one rank higher or lower."
        ),
        position=parse_position("standard 0 KTKK AAAA -/-/-/-/JHQH/KH/-/-/-/-/-/-/-/-/-/-"),
        solution="ef e+ f+ f+",
        why_it_wins=_("The Q♥ waited on the K♥, which set the J♥ free. Building is how you dig."),
        mistake="fe",
        why_it_loses=_("That buries the J♥ deeper, and an empty pile can never be filled again."),
    ),
    FirstStep(
        key="run",
        title=_("Turn a run over"),
        goal=_("The 4♠ is needed. Cards move one at a time, so carry the others off it one by one."),
        position=parse_position("standard 0 KKKK 5AAA -/-/-/-/4S3S2S/AS/-/-/-/-/-/-/-/-/-/-"),
        solution="ef ef e- f- f- f-",
        why_it_wins=_("A run arrives upside down, which is how you reach the card at its far end."),
        mistake="fe",
        why_it_loses=_(
            "The A♠ was the only place to turn the run over onto, and its pile is now gone for good."
        ),
    ),
    FirstStep(
        key="reshuffle",
        title=_("Reshuffle"),
        goal=_("Nothing can move. Press Reshuffle: it brings the bottom card of every pile to the top."),
        position=parse_position("standard 1 KKJK AAA3 -/-/-/-/QDKD/2CAC/-/-/-/-/-/-/-/-/-/-"),
        solution="r e+ e+ f- f-",
        why_it_wins=_("There is no luck in a reshuffle, so you can plan for it. A game gives you three."),
    ),
    FirstStep(
        key="play-first",
        title=_("Play first"),
        goal=_("The clubs need a reshuffle, but it turns every pile. What should you do before it?"),
        position=parse_position("standard 1 KKKJ A4AA -/-/-/-/QCKC/AH2H3H/-/-/-/-/-/-/-/-/-/-"),
        solution="f- f- f- r e+ e+",
        why_it_wins=_(
            "With the hearts home, the reshuffle had nothing to spoil. Make every useful move first."
        ),
        mistake="r",
        why_it_loses=_("It mends the clubs, but drops the A♥ on top of the 3♥ for good."),
    ),
    FirstStep(
        key="choose",
        title=_("Choose a foundation"),
        goal=_(
            "Both heart foundations need a Q♥, and only one is free. Which foundation helps you reach the "
            "other Q♥?"
        ),
        position=parse_position(
            "standard 0 KJKK AKAA -/-/-/AH2H3H4H5H6H/QH/7H8H9HTHJHQHKH/-/-/-/-/-/-/-/-/-/-"
        ),
        solution="e+ f+ f- f- f- f- f- f- d- d- d- d- d- d-",
        why_it_wins=_("On the up foundation the Q♥ let the K♥ follow, and that uncovered its twin."),
        mistake="e-",
        why_it_loses=_(
            "The K♥ can now go home only after the other Q♥, and it lies on top of that very card."
        ),
    ),
    FirstStep(
        key="plan",
        title=_("Plan a reshuffle"),
        goal=_(
            "The Q♦ needs a reshuffle, but Preview shows that the K♠ would land on the Q♠. Move one card "
            "first."
        ),
        position=parse_position("standard 1 9KJK AAAA -/-/-/KSQS/JS/QDTSKD/-/-/-/-/-/-/-/-/-/-"),
        solution="de r f+ f+ f+ e+ e+ d+",
        why_it_wins=_(
            "You pictured the table after the reshuffle, which is the heart of Crescent. You are ready "
            "for a game."
        ),
        mistake="r",
        why_it_loses=_(
            "The K♠ now lies on the only Q♠, with nowhere to go. Move the Q♠ away before you reshuffle."
        ),
    ),
)
