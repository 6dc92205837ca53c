"""The advice on /strategy/, each piece with a position from a real deal. The tests prove each claim."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from games.guide.pictures import OpenFoundation, codes, open_foundations
from games.rules import Position, RuleSet, deal, parse_moves, positions_along, replay
from games.ui.wording import describe_move

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Lesson:
    key: str
    title: "StrOrPromise"
    advice: "StrOrPromise"
    question: "StrOrPromise"
    deal: int
    opening: str
    """The moves from the deal to the position, in notation."""
    mistake: str
    """A move after which no win exists."""
    why_it_loses: "StrOrPromise"
    solution: str
    """Moves from the position to the win."""
    why_it_wins: "StrOrPromise"
    styles: list[str]
    """Keys of the measured styles of play that bear on the advice."""

    rules = RuleSet.STANDARD

    @cached_property
    def position(self) -> Position:
        return replay(deal(self.deal, self.rules), parse_moves(self.opening))

    @property
    def piles(self) -> list[str]:
        return [codes(pile) for pile in self.position.piles if pile]

    @property
    def foundations(self) -> list[OpenFoundation]:
        return open_foundations(self.position)

    @property
    def solution_in_words(self) -> list[str]:
        moves = parse_moves(self.solution)
        return list(map(describe_move, positions_along(self.position, moves), moves))


LESSONS = (
    Lesson(
        key="look-ahead",
        title=_("Look past the next move"),
        advice=_(
            "A move that frees a card at once may bury one that you need later. Before you cover a card, "
            "ask how you will uncover it again. Runs travel one card at a time, and arrive upside down: "
            "that is how you reach the card at the far end."
        ),
        styles=["look-ahead-1", "look-ahead-4"],
        question=_(
            "The foundations need the 3♠ and the 10♦. Each lies under diamonds. Which do you dig out first?"
        ),
        solution="hi hi h+ i+ i+ i+ i- c- c-",
        why_it_wins=_(
            "Q♦ onto K♦, then J♦ onto Q♦. That frees the 10♦, the diamonds go home in order, and the 3♠ "
            "comes free after them."
        ),
        mistake="ih",
        why_it_loses=_(
            "K♦ onto Q♦ frees the 3♠ at once, but the King then sits on the 10♦ with nowhere to go."
        ),
        deal=10,
        opening=(
            "k+ j+ f- m+ dh d- j+ al af eb e+ i+ m+ d+ eo em co oe oe oe fp fp oj po po po hp h+ h+ p+ hm "
            "bh ba ah ah a- da d+ j- j- ld ld lc nd n- g- g+ gi gb bm eg ef ef eb gb gb bf bf bf me be "
            "ef ef mf mf mf pg mc m- n- n- hb hb hb h- b- pl p+ p+ b+ op op op o- b+ o- p- p+ b- p+ p+ r "
            "hm b+ o- kc fj d- d- c- c- cg cg co bc go go go go mo mo b- o- o- o- o- o- o- o- r k+ l+ kc "
            "k- o- al ih fi a- fj fj fj fe fe fe fe f- e- k+ ef ef je je je je j+ e+ a- l- l- e+ l+ l+ l- "
            "r i+ c+ n+ j- e- ef ef ef f- f- f- fj f+ f+ j- f+ j- f+ if in fn fn ih n+ hi hi n+ ch dc dc "
            "n+ n+ c+ c+ ch h+ h+ ih ih"
        ),
    ),
    Lesson(
        key="play-on",
        title=_("Play on before you reshuffle"),
        advice=_(
            "A reshuffle covers every top card that has a card beneath it, so what you could play a "
            "moment ago may be gone. Make every useful move first. A move that helps nothing is no better "
            "for being made."
        ),
        styles=["reshuffle-early", "reshuffle-when-stuck"],
        question=_("The clubs are in the wrong order, and only a reshuffle can mend them. Is it time?"),
        solution="o- o- o- r l+ l+",
        why_it_wins=_(
            "Send the 3♥, 2♥ and A♥ home first. Then the reshuffle brings the Q♣ up, and the K♣ follows it."
        ),
        mistake="r",
        why_it_loses=_("Reshuffling now mends the clubs, but drops the A♥ on top of the 3♥ for good."),
        deal=11,
        opening=(
            "h+ l+ l- h- a- i- f- on kp kf l- f- f- k+ nk nk d+ dl fe c+ h+ l- l- ok ej en nj nj n- hj fb "
            "fg af g+ ol ol go ig ji ji ji ji ji jc ji gi gi j- ij ij ij ij ih ih ih ih i- if i- ki ki "
            "ka k- h- ia ia i+ a+ h- a+ a+ a+ h- h- j- j- j- j+ j+ j+ d+ dh da pd pe ed ed gp gn nk nk gf "
            "eg eh e+ hn hn h+ n+ n+ n+ mn mk m- m- k+ k+ pm kp p- k- ck ck c+ p+ m+ m+ fm cm m- fm f- "
            "m- r on df dk dk k- n+ n+ k- n+ kd a+ d+ d+ f+ c- f+ c- le ml m+ l+ l+ l+ gl gl r eh pe e+ "
            "e+ b- po l+ h+ p- a- bp h+ b+ b+ b- k- b- b- p- a- po a- k- o-"
        ),
    ),
    Lesson(
        key="last-card",
        title=_("Keep places to build on"),
        advice=_(
            "Every top card is a place for its neighbours, and an empty pile is no place at all. Before "
            "you move a card, see whether anything still needs to land on it. Do not make a rule of "
            "keeping piles, though: a place that nothing needs is worth giving up."
        ),
        styles=["ignores-places", "empties-piles", "keeps-piles"],
        question=_(
            "The foundation needs the 5♥. The A♥ and the 2♥ connect, so either can go on the other. Which "
            "way?"
        ),
        solution="ej ej ej e- j- j- j- j-",
        why_it_wins=_("2♥ onto A♥. The 3♥ and 4♥ follow it, the 5♥ comes free, and the run goes home."),
        mistake="je",
        why_it_loses=_(
            "A♥ onto 2♥ empties a pile. The hearts are then one run with the 5♥ at the bottom, and "
            "nowhere to turn it over."
        ),
        deal=10,
        opening=(
            "k+ j+ f- m+ dh d- j+ al af eb e+ i+ m+ d+ eo em co oe oe oe fp fp oj po po po hp h+ h+ p+ hm "
            "bh ba ah ah a- da d+ j- j- ld ld lc nd n- g- g+ gi gb bm eg ef ef eb gb gb bf bf bf me be "
            "ef ef mf mf mf pg mc m- n- n- hb hb hb h- b- pl p+ p+ b+ op op op o- b+ o- p- p+ b- p+ p+ r "
            "hm b+ o- kc fj d- d- c- c- cg cg co bc go go go go mo mo b- o- o- o- o- o- o- o- r k+ l+ kc "
            "k- o- al ih fi a- fj fj fj fe fe fe fe f- e- k+ ef ef je je je je j+ e+ a- l- l- e+ l+ l+ l- "
            "r i+ c+ j- e- n+ fj f+ f+ f+ ej f+ je f+ i+ i+ hi n+ ch je dc d+ c+ c+ h+ h+ i+ i+ i+ i- ej "
            "c- ej c- je je"
        ),
    ),
    Lesson(
        key="wait",
        title=_("Let a card wait"),
        advice=_(
            "A card that has gone home can no longer be built on. Most should go at once, but look at its "
            "neighbours in rank first: if one of them is in the way of something, this may be its only "
            "place to go."
        ),
        styles=["home-at-once"],
        question=_("The down foundation will take the Q♠ now. Should it go?"),
        solution="ij ij i+ j+ j+ j- j- j- k- k- gf gf g- f- f- f- f- f- e-",
        why_it_wins=_(
            "First put the K♠ on that Q♠. The other Queen and a J♠ come free, and both foundations can move."
        ),
        mistake="j-",
        why_it_loses=_(
            "With the Q♠ gone, the K♠ has nowhere to land, and the only other Queen lies under it."
        ),
        deal=131,
        opening=(
            "p- f- r l- i- e- o+ r c+ f+ b- i- e+ m+ bm b+ g+ a+ j+ a- e+ o+ fp f+ c+ hf h+ ih i+ le l- "
            "b- ob mo m+ mg hg hg mi ni nf n+ n+ en e+ n+ n+ a+ ah ac ga ga ga ga g+ g- f- f- f- a- a- gj "
            "jh jh jm j- r c+ a+ k- d- h- h+ h+ h+ h+ om ah a+ h+ h+ ej pf dl d+ m+ m+ ki k+ c+ c+ kc of "
            "of dk o+ db d+ c+ c+ mc m- c- c- k- k- n- j- j- pk pk pf p- l- l- l- p- il i- l- l- bi bi "
            "b+ b+ ij kj fg fg j+ ij"
        ),
    ),
    Lesson(
        key="foundation",
        title=_("When both foundations fit, choose"),
        advice=_(
            "As the two foundations of a suit pass each other, both need the same card. Whichever you "
            "feed, the other must wait for the card’s twin. So find the twin, and feed the foundation "
            "that will help you uncover it."
        ),
        styles=[],
        question=_("Both foundations need a 2♥, and one is free. Up or down?"),
        solution="h- g- g+ g+ jm pj pj p+ j+ j+ j+ m+ m+ m+ m+ a+ a+",
        why_it_wins=_("Down. The A♥ follows it, which uncovers the second 2♥ for the up foundation."),
        mistake="h+",
        why_it_loses=_(
            "Up leaves the A♥ lying on the other 2♥. It can go home only after that card, and has nowhere "
            "else to go."
        ),
        deal=174,
        opening=(
            "cl dk pk ce c- ek e- e+ f+ e- k- k- k- d- f- d- r p- l- b+ j+ ae em ae nf mn me im en en en "
            "di da mp ma gd mc m- i- i- ap ap ap fa f- d- ad a- ng ng ng ng hn h- km nc nc gc gc gc gc gc "
            "g- lg lg l+ o+ r j- a+ i+ m+ r p- l- k- cn pi eg p- ca c- c- f- fk f+ p+ p+ p+ p+ b+ kp kp "
            "bo nb n+ b+ b+ b+ de d+ gb gb e+ e+ kj k- k- h- oh o+ o- o- g- o- h+ h+ n+ no n- oi o- i- i- "
            "i- jm jm j+ ji ci ci ci ci ci ci c+ i+ i+ i+ mj i+ i+ i+ i+ i+ i- b- b- b- l- l- h-"
        ),
    ),
    Lesson(
        key="prepare",
        title=_("Picture the table after the reshuffle"),
        advice=_(
            "The bottom cards are your next top cards, and they will cover the ones that you have now. "
            "Use Preview to see what lands on what. Often nothing can be done about it, but sometimes a "
            "move that looks pointless saves the game."
        ),
        styles=["reads-bottom-cards"],
        question=_(
            "No card can go home before the last reshuffle, whatever you move. Does it matter what you do "
            "first?"
        ),
        solution="pk r a- h+ h+ h+ a+ a+ a+ a+ a- f+ k- o+ kp kp kp kp kp kp k- p- p- p- p- p- p- p-",
        why_it_wins=_(
            "2♠ onto 3♠, then reshuffle. The A♠ now stands alone, so the long run of spades can later be "
            "turned over onto it."
        ),
        mistake="r",
        why_it_loses=_(
            "Reshuffling at once puts the A♠ on top of the 2♠. The 3♠ then has nowhere to go, and the 8♠ "
            "stays buried beneath it."
        ),
        deal=135,
        opening=(
            "p+ o+ f+ j+ j+ nk ba de ap ap fa ib pf pf pf ap ag ng n+ ad dh dh kd kd k+ kc ci oi ho h+ o+ "
            "o+ ok eo ea oa no nh mn m+ n+ ma ml m- p- p- le le ln lj lf gl gl gl cg cp c+ c- d+ d+ ec "
            "ec e+ c+ c+ r e+ p- l- j+ b+ h+ gm g+ g+ b- b- eh dg fd fg fg fg fg f- f+ g- cj c+ b+ g- g- "
            "r l+ d+ j- o- o- i+ i+ ie ie i+ la la l+ g+ h- k- k+ a+ g- d- d- j- g- g- m- j- j- j- a+ a+ "
            "p+ m- d- g- h- ek ek en h- h- h- b- e- nk i- ba nk nk ih"
        ),
    ),
)


def load_lessons() -> tuple[Lesson, ...]:
    return LESSONS
