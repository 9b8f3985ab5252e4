"""What a hit leaves behind, and the ways back from it: Soak, recovery and Incapacitation."""

from dataclasses import dataclass, replace

from rules.characters import Character
from rules.condition import Condition, Duration, Injury
from rules.damage import Harm
from rules.defenses import covering
from rules.dice import Chance, Die, Modifier, Rolled, roll
from rules.melee import Blow
from rules.scene import Hit
from rules.settings import Settings
from rules.traits import Trait, TraitRoll, make_trait

_TORSO = ("Agility",) * 2 + ("Vigor",) * 2 + ("Strength",) * 2
_CLASSIC_HEAD = ("scar",) * 2 + ("eye",) * 2 + ("Smarts drops a die type",) * 2
_SWADE_HEAD = ("scar",) * 3 + ("eye",) * 2 + ("Smarts drops a die type",)
_DURATIONS: tuple[Duration, ...] = ("permanent", "until healed", "for a day")


def hit_on(target: Character, blow: Blow, harm: Harm, hit_id: int) -> Hit:
    """An Extra's armor belongs to its whole group, so only a Wild Card's is tallied."""
    on_place = covering(target, blow.place)
    reached = [piece for piece in target.armor if piece.equipped] if blow.blast else on_place
    struck = [piece for piece in reached if piece.ablates and target.sheet.wild_card]
    return Hit(
        hit_id,
        target.figure,
        struck=tuple(piece.id for piece in struck),
        covering=tuple(piece.id for piece in on_place if piece in struck),
        blast=blow.blast,
        penetrated=harm.penetrated,
        wounds=harm.wounds,
    )


def soak_trait(
    character: Character,
    settings: Settings,
    already_taken: int,
    die: Die | None = None,
    modifiers: tuple[Modifier, ...] = (),
) -> Trait:
    """Vigor, without the penalty of the wounds that are being soaked."""
    condition = character.condition
    unhurt = replace(condition, wounds=max(condition.wounds - already_taken, 0))
    before = replace(character, condition=unhurt)
    return make_trait(before, "Vigor", swade=settings.swade, die=die, modifiers=modifiers)


def wounds_soaked(vigor: TraitRoll, wounds: int) -> int:
    return min(vigor.degree, wounds)


def after_soak(condition: Condition, wounds: int, soaked: int, wild_card: bool) -> Condition:
    if not soaked:
        return condition
    healed = condition.with_wounds(max(condition.wounds - soaked, 0), wild_card)
    return healed.with_shaken(healed.shaken and soaked < wounds)


def after_spirit_roll(condition: Condition, spirit: TraitRoll) -> Condition:
    return condition.with_shaken(False) if spirit.degree else condition


@dataclass(frozen=True)
class InjuryRoll:
    dice: tuple[Rolled, ...]  # 2d6, and a third for the torso or the head
    name: str


def dies(vigor: TraitRoll) -> bool:
    return vigor.critical if vigor.trait.swade else vigor.total <= 1


def roll_injury(swade: bool, chance: Chance) -> InjuryRoll:
    dice = [roll(6, chance, aces=False) for _ in range(2)]
    total = dice[0].total + dice[1].total
    if total <= 4:
        return InjuryRoll(tuple(dice), "groin" if total == 2 else "arm")
    if 10 <= total <= (11 if swade else 10):
        return InjuryRoll(tuple(dice), "leg")
    detail = roll(6, chance, aces=False)
    if total <= 9:
        name = f"torso, {_TORSO[detail.total - 1]} drops a die type"
    else:
        name = f"head, {(_SWADE_HEAD if swade else _CLASSIC_HEAD)[detail.total - 1]}"
    return InjuryRoll((*dice, detail), name)


def after_incapacitation(
    condition: Condition, vigor: TraitRoll, injury: InjuryRoll | None
) -> Condition:
    if injury is None or dies(vigor):
        return replace(condition, must_roll=False, fate="dead")
    suffered = Injury(injury.name, _DURATIONS[min(vigor.degree, 2)])
    return replace(
        condition,
        must_roll=False,
        fate=condition.fate if vigor.degree else "bleeding out",
        injuries=(*condition.injuries, suffered),
    )
