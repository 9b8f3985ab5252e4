"""A scene as it is stored: its figures, the turn, and every hit."""

from dataclasses import dataclass, field, replace

from rules.ablation import Tally
from rules.condition import Condition
from rules.errors import Refusal
from rules.names import fold


@dataclass(frozen=True)
class Figure:
    id: int
    group: int  # the id of its group's first figure; a group shares a card
    base_name: str
    number: int = 0
    sheet: int = 0  # 0 for a bare name
    wild_card: bool = False  # then its condition is on its sheet, and outlives the scene
    condition: Condition = field(default_factory=Condition)
    card: str = ""
    passed_over: tuple[str, ...] = ()
    left: bool = False  # it stays in the scene's record, for its armor's sake

    @property
    def name(self) -> str:
        return f"{self.base_name} {self.number}" if self.number else self.base_name

    @property
    def takes_wounds(self) -> bool:
        """As a Wild Card does. Nothing says that a bare name is an Extra."""
        return self.wild_card or not self.sheet


@dataclass(frozen=True)
class Hit:
    id: int
    figure: int
    struck: tuple[int, ...]  # the armor that it struck
    covering: tuple[int, ...]  # those of them on the place where it landed
    blast: bool
    penetrated: bool
    wounds: int
    soaked: int = 0
    settled: bool = False  # Soak or Incapacitation has been rolled for it


@dataclass(frozen=True)
class Scene:
    id: int
    figures: tuple[Figure, ...] = ()
    hits: tuple[Hit, ...] = ()
    round: int = 0
    turns: tuple[int, ...] = ()  # the groups whose turns are under way; the last interrupts
    begun: tuple[int, ...] = ()  # the groups whose card has come up this round
    moves: int = 0  # counts every move of the tracker, so that its old buttons go stale

    @property
    def present(self) -> list[Figure]:
        return [figure for figure in self.figures if not figure.left]

    @property
    def cards_in_play(self) -> tuple[str, ...]:
        return tuple({it.group: it.card for it in self.present if it.card}.values())

    def figure(self, figure_id: int) -> Figure | None:
        return next((figure for figure in self.present if figure.id == figure_id), None)

    def figures_of(self, sheet: int) -> list[Figure]:
        return [figure for figure in self.present if figure.sheet == sheet]

    def hit(self, hit_id: int) -> Hit | None:
        return next((hit for hit in self.hits if hit.id == hit_id), None)

    def with_figures(self, *changed: Figure) -> "Scene":
        """Each replaces the figure with its id, or joins at the end."""
        figures = {figure.id: figure for figure in (*self.figures, *changed)}
        return replace(self, figures=tuple(figures.values()))

    def with_hit(self, changed: Hit) -> "Scene":
        """An Extra keeps only its latest, since it has no tally and a scene must stay small."""
        figure = self.figure(changed.figure)
        tallied = figure and figure.wild_card
        kept = (hit for hit in self.hits if tallied or hit.figure != changed.figure)
        return replace(self, hits=tuple({hit.id: hit for hit in (*kept, changed)}.values()))

    def latest_harm(self, figure: int) -> Hit | None:
        return next(
            (it for it in reversed(self.hits) if it.figure == figure and it.penetrated), None
        )

    def past_soaking(self, figure: int) -> "Scene":
        """Once Incapacitation is rolled, none of the figure's hits can be soaked."""
        hits = (replace(hit, settled=hit.settled or hit.figure == figure) for hit in self.hits)
        return replace(self, hits=tuple(hits))

    def with_distinct_names(self) -> "Scene":
        names: dict[str, Figure] = {}
        for figure in self.present:
            if names.setdefault(fold(figure.name), figure) is not figure:
                raise Refusal(f"There is already a {figure.name} in the scene. Pick another name.")
        return self

    def tallies(self) -> dict[int, Tally]:
        """Each struck piece by its id, in the order of its wearer's joining and of its adding."""
        joined = {figure.id: order for order, figure in enumerate(self.figures)}
        hits: dict[int, list[Hit]] = {}
        for hit in self.hits:
            for piece in hit.struck:
                hits.setdefault(piece, []).append(hit)
        in_order = sorted(hits, key=lambda piece: (joined[hits[piece][0].figure], piece))
        return {piece: _tally(piece, hits[piece]) for piece in in_order}

    def without_tally(self, piece: int) -> "Scene":
        hits = (replace(it, struck=tuple(p for p in it.struck if p != piece)) for it in self.hits)
        return replace(self, hits=tuple(hits))


def _tally(piece: int, hits: list[Hit]) -> Tally:
    through = [hit for hit in hits if hit.penetrated and piece in hit.covering]
    return Tally(
        wounding_attacks=sum(hit.wounds > hit.soaked for hit in through),
        blast=any(hit.blast for hit in hits),
        unpenetrated=not through,
    )
