"""Names that nobody could take for a real person's."""

from itertools import product
from random import Random

GIVEN = (
    "Azgrim Brindlo Corvex Drusk Embrith Fizzwick Grelda Hobrix Ithrel Jorvax Krindle Lumbra "
    "Morvyx Nimbry Orzo Pellix Quorra Ruzzle Skarn Thistlo Umbrel Vexa Wyndle Xandrix Yorbo Zephka"
)
FAMILY = (
    "Ashcloak Bogstomper Cinderfoot Duskmantle Emberbeard Frostwhisker Gloomhollow Hexweaver "
    "Ironsock Jinxbottle Kettlehelm Lanternjaw Moonpocket Nettlefang Owlbane Puddlewand "
    "Quickthimble Runetooth Stormkettle Toadwhistle Underbarrow Voidbutton Wyrmtickler Yewgrumble"
)


def invented_names(rng: Random) -> list[str]:
    """Every name once, ordered so that a small room repeats as few words as it can."""
    given, family = GIVEN.split(), FAMILY.split()
    rng.shuffle(given)
    rng.shuffle(family)
    return [
        f"{given[place]} {family[(place + shift) % len(family)]}"
        for shift, place in product(range(len(family)), range(len(given)))
    ]
