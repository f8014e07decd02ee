"""What Oblivion adds to the base game, one idea to a card."""

from typing import NamedTuple


class Lesson(NamedTuple):
    title: str
    gist: str
    points: tuple[str, ...]
    picture: str
    pictured: str
    """The drawing, for a screen reader."""
    rule: str
    """Its entry in the reference."""


LESSONS = (
    Lesson(
        "Clout",
        "Tokens from a bag, each good for one symbol when you want it.",
        (
            "Draw them by following a Politics role, or with your tile.",
            "Spend one to boost or follow: as Politics, or as the role on its other side.",
            "Keep yours secret. Left over at the end, they score nothing.",
        ),
        "lesson-clout",
        "A token comes out of the bag. One side shows Politics, the other one of the six other roles.",
        "clout",
    ),
    Lesson(
        "Your tile",
        "Political Influence gives you an Action that needs no card.",
        (
            "Use it instead of playing a card: draw Clout, or swap a Resource for another kind.",
            "In a Research role, pay 3 to flip it instead of buying a technology. It needs no planets.",
            "The improved side does more, and adds a Politics symbol to your Empire.",
        ),
        "lesson-tile",
        "The plain tile draws 1 Clout or swaps 1 Resource. The improved one draws 2 and discards 1, or swaps up to 2.",
        "upgrade",
    ),
    Lesson(
        "Agendas",
        "Cards that change the rules for all.",
        (
            "The slot sets the price, in Politics symbols, to activate an Upcoming card or dismiss an Active one.",
            "An activated card enters on the left and pushes the others along. Most give their activator a bonus.",
            "After every Politics role, the rightmost Upcoming card goes and the rest slide to cheaper slots.",
        ),
        "lesson-agendas",
        "Two rows of slots, cheaper to the right. A card moves from the Upcoming row to the left of the Active row.",
        "agendas",
    ),
    Lesson(
        "The Politics role",
        "Make a proposal, and the others can help you pay for it.",
        (
            "Declare one: activate an Agenda, dismiss one, or annex a planet. Boost; the others follow or dissent.",
            "If everyone's symbols and your own Clout can pay, you must do it. Spare symbols can pay for more, "
            "up to one proposal of each kind.",
            "If they cannot, you may do any one proposal that you can afford.",
        ),
        "lesson-politics",
        "The Leader's symbol and three from followers make a pool of 4, which pays for an Agenda. "
        "Followers draw 1 Clout per symbol.",
        "politics-role",
    ),
    Lesson(
        "Annex",
        "A third way to flip a planet, beside settling and attacking.",
        (
            "The new Prestige planets have an Annex cost. Pay it in Politics symbols, as a proposal.",
            "With the improved tile, any planet of yours can be annexed for 7.",
            "Face up, Prestige planets give abilities and open a new pile of technologies.",
        ),
        "lesson-annex",
        "Four Politics symbols turn a face-down planet face up.",
        "annex",
    ),
    Lesson(
        "The last round",
        "Everyone knows which turn is their last.",
        (
            "The end is triggered as ever, by an empty Influence supply or empty stacks. The Politics stack counts.",
            "Finish that round, then play one more. Influence is still earned from an empty supply.",
            "Score as in the base game: Influence tokens, face-up planets and technologies.",
        ),
        "lesson-last-round",
        "The end is triggered in the first player's turn. That round is finished, and one more is played.",
        "final-round",
    ),
)
