from dataclasses import replace

import pytest

from rules import limits
from rules.characters import Sheet
from rules.consistency import fit_together
from rules.errors import Refusal
from rules.items import FIST
from rules.scene import Figure, Scene

ORLA = Sheet(id=1, name="Orla")
AXE, CLUB = (replace(FIST, name=name, holder=1, equipped=True) for name in ("axe", "club"))
SCENE = Scene(9, (Figure(5, 5, "Orla", sheet=1, wild_card=True),))


def test_an_armed_wild_card_in_a_scene_fits():
    assert fit_together({1: ORLA}, {1: [AXE, replace(CLUB, equipped=False)], 2: []}, [SCENE])


@pytest.mark.parametrize(
    ("sheets", "held", "scenes"),
    [
        ({1: ORLA, 2: Sheet(id=2, name="órla")}, {}, []),
        ({n: Sheet(id=n, name=f"No {n}") for n in range(limits.CHARACTERS + 1)}, {}, []),
        ({1: ORLA}, {1: [AXE, CLUB]}, []),
        ({}, {1: [AXE]}, []),
        ({}, {}, [SCENE]),
        ({1: replace(ORLA, wild_card=False)}, {}, [SCENE]),
        ({1: ORLA}, {}, [SCENE, replace(SCENE, id=10)]),
    ],
)
def test_what_does_not_fit(sheets, held, scenes):
    assert not fit_together(sheets, held, scenes)


def test_two_items_of_one_name_are_refused_by_name():
    with pytest.raises(Refusal, match="called axe"):
        fit_together({1: ORLA}, {1: [AXE, replace(AXE, equipped=False)]}, [])
