"""A list of traits as a stat block writes it: Strength d10, Fighting d8, Size 1, Quick."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import TypeVar

from rules import limits
from rules.characters import Character, Sheet
from rules.damage import Toughness
from rules.defenses import stating_parry, stating_toughness
from rules.dice import Die
from rules.errors import Refusal
from rules.initiative import CARD_EDGES
from rules.names import clean_name, closest, fold
from rules.settings import Settings
from rules.sheets.values import DIE, NUMBER, TOUGHNESS, read_die
from rules.text import plain_marks, quoted
from rules.traits import ATTRIBUTES, SKILLS

T = TypeVar("T")

_STANDARD = {fold(name): name for name in (*ATTRIBUTES, *SKILLS)}
_STANDARD |= {fold(name[:3]): name for name in ATTRIBUTES}
_CARD_EDGES = {fold(name): name for name in CARD_EDGES}
_CARD_EDGES[fold("Level Headed (Imp)")] = _CARD_EDGES[
    fold("Level Headed (Improved)")
] = _CARD_EDGES[fold("Imp. Level Headed")] = "Improved Level Headed"
_STATED = ("size", "parry", "toughness")
_RATED = re.compile(
    rf"(?:(?P<stat>size|parry)[ :=]*(?P<number>[+-]? ?{NUMBER})"
    rf"|toughness[ :=]*(?P<toughness>{TOUGHNESS})"
    rf"|(?P<name>.{{1,60}}?)[ :=]{{1,3}}(?P<die>{DIE})(?: ?\((?:a|m)\))?)(?: |$)",
    re.IGNORECASE,
)
_DIE_FIRST = re.compile(rf"({DIE}) (\D+)", re.IGNORECASE)


@dataclass
class TraitList:
    traits: dict[str, Die] = field(default_factory=dict)
    numbers: dict[str, int] = field(default_factory=dict)  # size, parry, toughness, armor
    edges: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)

    def read(self, entry: str) -> None:
        if plain_marks(entry).startswith("-"):
            self.removed.append(entry[1:].strip())
        elif rest := self.read_rated(entry, spell_check=True):
            self._edge(rest)

    def read_rated(self, entry: str, *, spell_check: bool = False) -> str:
        """Takes in what has a die or a number, and gives the rest. Commas may be left out."""
        plain = plain_marks(entry)
        if flipped := _DIE_FIRST.fullmatch(plain):
            entry = plain = f"{flipped[2]} {flipped[1]}"
        at = 0
        while found := _RATED.match(plain, at):
            if found["die"]:
                name = trait_name(entry[slice(*found.span("name"))], spell_check=spell_check)
                limits.at_most(limits.SHEET_ENTRIES, "traits on a sheet", len(self.traits) + 1)
                known = {fold(it): it for it in self.traits}
                _set_once(self.traits, known.get(fold(name), name), read_die(found["die"]))
            elif found["stat"]:
                self._number(found["stat"].lower(), found["number"])
            else:
                self._toughness(found["toughness"])
            at = found.end()
        return entry[at:].strip()

    def _number(self, name: str, digits: str) -> None:
        _set_once(self.numbers, name, limits.within(name.title(), int(digits.replace(" ", ""))))

    def _toughness(self, text: str) -> None:
        total, *armor = re.findall(r"\d+", text)
        Toughness.stated(int(total), *map(int, armor))
        self._number("toughness", total)
        if armor:
            self._number("armor", armor[0])

    def _edge(self, text: str) -> None:
        name = re.sub(r"[ :=]*(?:\dd|d)?[+-]?\d*$", "", text, flags=re.IGNORECASE)
        if fold(text) in (*_STANDARD, *_STATED) or fold(name) in (*_STANDARD, *_STATED, ""):
            raise Refusal(
                f"I cannot read {quoted(text)}. Write traits as in Strength d8, Size 1, Parry 6."
            )
        self.edges.append(edge_name(text))

    def applied(self, character: Character, settings: Settings) -> Sheet:
        sheet = character.sheet
        for name in self.removed:
            sheet = _without(sheet, name)
        spelled = {fold(name): name for name in sheet.traits}
        traits = {spelled.get(fold(name), name): die for name, die in self.traits.items()}
        edges = {fold(edge): edge for edge in (*sheet.edges, *self.edges)}
        sheet = replace(
            sheet,
            traits=sheet.traits | traits,
            edges=tuple(edges.values()),
            size=self.numbers.get("size", sheet.size),
        )
        if "parry" in self.numbers:
            sheet = stating_parry(replace(character, sheet=sheet), self.numbers["parry"])
        if "toughness" in self.numbers:
            total, armor = self.numbers["toughness"], self.numbers.get("armor")
            sheet = stating_toughness(replace(character, sheet=sheet), settings, total, armor)
        return sheet


def read_trait_list(text: str) -> TraitList:
    limits.check_length(text)
    found = TraitList()
    for entry in entries(text):
        found.read(entry)
    return found


def entries(text: str) -> Iterator[str]:
    """Splits at commas and semicolons that are outside brackets."""
    depth = start = 0
    for mark in re.finditer(r"[(\[,;\])]|$", plain_marks(text)):
        if mark[0] in ("(", "["):
            depth += 1
        elif mark[0] in (")", "]"):
            depth = max(depth - 1, 0)
        elif depth == 0 or not mark[0]:
            if entry := " ".join(text[start : mark.start()].split()).rstrip(". "):
                yield entry
            start = mark.end()


def trait_name(typed: str, *, spell_check: bool = False) -> str:
    """The usual spelling of a standard trait; any other name as it was typed."""
    name = clean_name(typed)
    if standard := _STANDARD.get(fold(name)):
        return standard
    if spell_check and not plain_marks(typed).startswith('"'):
        if near := closest(name, (*ATTRIBUTES, *SKILLS), 0.84):
            raise Refusal(
                f"I know no trait called {quoted(name)}. Did you mean {near}? "
                "If it is a skill of your own, put its name in quotes."
            )
        first, _, last = name.rpartition(" ")
        if fold(first) in _CARD_EDGES or fold(first) in _STATED:
            raise Refusal(f"Put a comma between {quoted(first)} and {quoted(last)}.")
    return name


def edge_name(typed: str) -> str:
    limits.at_most(limits.LINE, "characters in an Edge", len(typed))
    return _CARD_EDGES.get(fold(typed), typed)


def _set_once(values: dict[str, T], name: str, value: T) -> None:
    if values.setdefault(name, value) != value:
        raise Refusal(f"{name} is given twice, as {values[name]} and as {value}. Keep one.")


def _without(sheet: Sheet, typed: str) -> Sheet:
    name = re.sub(rf"\s+{DIE}$", "", typed, flags=re.IGNORECASE)
    key = fold(_STANDARD.get(fold(name), edge_name(name)))
    if key == "size":
        return replace(sheet, size=0)
    if key == "parry":
        return replace(sheet, parry_adjustment=0)
    if key == "toughness":
        return replace(sheet, toughness_adjustment=0, armor_adjustment=0)
    traits = {name: die for name, die in sheet.traits.items() if fold(name) != key}
    edges = tuple(it for it in sheet.edges if key not in (fold(it), fold(it.partition("(")[0])))
    if (traits, edges) == (sheet.traits, sheet.edges):
        near = closest(name, (*sheet.traits, *sheet.edges))
        guess = f" Did you mean -{near}?" if near else ""
        raise Refusal(f"{sheet.name} has no {quoted(name)} to remove.{guess}")
    return replace(sheet, traits=traits, edges=edges)
