"""Rounds and turns: a scene, together with the sheets of those in it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from rules import limits
from rules.characters import Sheet
from rules.condition import Condition
from rules.errors import Refusal
from rules.initiative import Dealer, worth
from rules.names import fold
from rules.scene import Figure, Scene


@dataclass(frozen=True)
class Fight:
    scene: Scene
    sheets: Mapping[int, Sheet]

    def condition(self, figure: Figure) -> Condition:
        return self.sheets[figure.sheet].condition if figure.wild_card else figure.condition

    def is_out(self, figure: Figure) -> bool:
        return self.condition(figure).is_out(figure.takes_wounds)

    def members(self, group: int) -> list[Figure]:
        return [figure for figure in self.scene.present if figure.group == group]

    def ready(self, group: int) -> list[Figure]:
        """Those of a group who act on its card."""
        members = self.members(group)
        return [it for it in members if not (self.is_out(it) or self.condition(it).on_hold)]

    def card(self, group: int) -> str:
        return self.members(group)[0].card

    @property
    def groups(self) -> list[int]:
        """In the order of joining."""
        return list(dict.fromkeys(figure.group for figure in self.scene.present))

    @property
    def order(self) -> list[int]:
        """The groups that have a card, the highest first."""
        dealt = [group for group in self.groups if self.card(group)]
        return sorted(dealt, key=lambda group: -worth(self.card(group)))

    @property
    def up(self) -> int | None:
        return self.scene.turns[-1] if self.scene.turns else None

    def joined(
        self, name: str, sheet: Sheet | None, count: int, new_id: Callable[[], int]
    ) -> "Fight":
        """With a Wild Card, or so many more of a group."""
        scene, sheet_id = self.scene, sheet.id if sheet else 0
        wild_card = bool(sheet and sheet.wild_card)
        kin = [f for f in scene.figures if (f.sheet, fold(f.base_name)) == (sheet_id, fold(name))]
        present = [figure for figure in kin if not figure.left]
        if wild_card and (count > 1 or present):
            raise Refusal(f"{name} is a Wild Card, and can be in the scene only once.")
        limits.at_most(limits.FIGURES, "figures in a scene", len(scene.present) + count)
        if kin and not present and count == 1:
            back = kin[0]
            joining = [Figure(back.id, back.group, name, back.number, sheet_id, wild_card)]
        else:
            ids = [new_id() for _ in range(count)]
            first = max((figure.number or 1 for figure in kin), default=0) + 1
            model = Figure(0, ids[0], name, sheet=sheet_id, wild_card=wild_card)
            model = replace(present[0], condition=Condition()) if present else model
            numbers = range(first, first + count) if kin or count > 1 else [0]
            joining = [replace(model, id=i, number=n) for i, n in zip(ids, numbers, strict=True)]
        sheets = {**self.sheets, sheet.id: sheet} if sheet else self.sheets
        return Fight(scene.with_figures(*joining).with_distinct_names(), sheets)

    def without(self, leaving: list[Figure]) -> "Fight":
        fight = self._changing(leaving, Condition.scene_ended)
        ids = {figure.id for figure in leaving}
        gone = [replace(it, left=True) for it in fight.scene.figures if it.id in ids]
        fight = replace(fight, scene=fight.scene.with_figures(*gone))
        turns = tuple(group for group in fight.scene.turns if fight.members(group))
        return fight if turns == fight.scene.turns else fight._moved(turns=turns)._call_next()

    def dealt(self, dealer: Dealer) -> "Fight":
        """The next round. Dealing it finishes every turn that is left of this one."""
        fight = self
        if not fight.scene.present:
            raise Refusal(
                "There is nobody to deal to. Name them: /scene deal names:Ann, Bo, Ghouls"
            )
        while fight.up is not None:
            fight = fight.next_turn()
        dealer.end_round()
        figures = []
        for group in fight.groups:
            members = fight.members(group)
            sheet = fight.sheets.get(members[0].sheet)
            card, passed_over = dealer.deal(sheet) if fight.ready(group) else ("", ())
            figures += [replace(it, card=card, passed_over=passed_over) for it in members]
        fight = replace(fight, scene=fight.scene.with_figures(*figures))
        return fight._moved(round=fight.scene.round + 1, begun=())._call_next()

    def redrawn(self, group: int, dealer: Dealer) -> "Fight":
        """With one more card for the group, which keeps the better."""
        first = self.members(group)[0]
        worse, better = sorted((first.card, dealer.deal()[0]), key=worth)
        passed_over = (*first.passed_over, worse)
        members = (replace(it, card=better, passed_over=passed_over) for it in self.members(group))
        fight = replace(self, scene=self.scene.with_figures(*members))
        at_the_top = len(self.scene.begun) == 1 and self.scene.turns == self.scene.begun
        if at_the_top and fight.order[0] != self.up:
            return fight._moved(turns=(), begun=())._call_next()
        return fight._moved()

    def next_turn(self) -> "Fight":
        if self.up is None:
            return self
        acted = [it for it in self.members(self.up) if not self.condition(it).on_hold]
        fight = self._changing(acted, Condition.turn_ended)
        return fight._moved(turns=self.scene.turns[:-1])._call_next()

    def holding(self, figures: list[Figure]) -> "Fight":
        able = [
            it for it in figures if it.card and not (self.is_out(it) or self.condition(it).shaken)
        ]
        if not able:
            raise Refusal(f"{figures[0].name} cannot go on Hold while Shaken, out or with no card.")
        fight = self._changing(able, lambda it: replace(it, on_hold=True))
        passes = fight.up == figures[0].group and not fight.ready(figures[0].group)
        return fight.next_turn() if passes else fight._moved()

    def acting(self, figures: list[Figure]) -> "Fight":
        """They leave Hold and interrupt; the turn that they interrupt goes on afterwards."""
        group, scene = figures[0].group, self.scene
        fight = self._changing(figures, lambda it: replace(it.turn_begun(), on_hold=False))
        others = tuple(it for it in scene.turns if it != group)
        return fight._moved(turns=(*others, group), begun=(*scene.begun, group))

    def ended(self) -> "Fight":
        return self._changing(self.scene.present, Condition.scene_ended)

    def _call_next(self) -> "Fight":
        begun = self.scene.begun
        waiting = (group for group in self.order if group not in begun and self.ready(group))
        if self.scene.turns or (group := next(waiting, None)) is None:
            return self
        fight = self._changing(self.ready(group), Condition.turn_begun)
        return replace(fight, scene=replace(fight.scene, turns=(group,), begun=(*begun, group)))

    def _moved(
        self,
        *,
        round: int | None = None,
        turns: tuple[int, ...] | None = None,
        begun: tuple[int, ...] | None = None,
    ) -> "Fight":
        old = self.scene
        scene = replace(
            old,
            moves=old.moves + 1,
            round=round or old.round,
            turns=old.turns if turns is None else turns,
            begun=old.begun if begun is None else begun,
        )
        return replace(self, scene=scene)

    def _changing(
        self, figures: Iterable[Figure], change: Callable[[Condition], Condition]
    ) -> "Fight":
        sheets, others = dict(self.sheets), []
        for figure in figures:
            condition = change(self.condition(figure))
            if figure.wild_card:
                sheets[figure.sheet] = replace(sheets[figure.sheet], condition=condition)
            else:
                others.append(replace(figure, condition=condition))
        return Fight(self.scene.with_figures(*others), sheets)
