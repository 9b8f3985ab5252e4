"""Cuts a line into tokens.

A space can end a roll (`12d10 s7`) or mean nothing (`s8 + 2 t6`), and any other word is a label.
No LALR grammar can tell those apart, so it is settled here, word by word.
"""

import re
from collections.abc import Iterator

from lark import Token

from rules import limits
from rules.errors import Refusal
from rules.text import plain_marks

_KINDS = {
    # The usual case as one token, which is much faster to parse than its three or four parts.
    "DICE": r"(?<![\w)])\d*d\d+!?",
    "NUMBER": r"\d+",
    "_PERCENTILE": r"d%",
    "ADVANTAGE": r"adv|dis",
    "_D": r"d",
    "SIGN": r"[+-]",
    "ACE": r"!",
    "S": r"s",
    "TARGET": r"(?:tr|tn|t|r)\d+:?",
    "KEEP": r"k[lh]?",
    "OPERATOR": r"[*/%]",
    "_TIMES": r"x",
    "_E": r"e",
    "_W": r"w",
    "F": r"f",
    "_OPEN": r"\(",
    "_CLOSE": r"\)",
    "_COLON": r":",
    "_OPEN_BOUNDS": r"\[",
    "_CLOSE_BOUNDS": r"\]",
    "_BREAK": r";",
    "UNKNOWN": r".",
}
_TOKEN = re.compile("|".join(f"(?P<{kind}>{form})" for kind, form in _KINDS.items()), re.I | re.A)
_WORD = re.compile(r"[;\[\]]|[^\W\d]+:|[^\s,;\[\]]+")
# What starts like notation must be notation, so that a typing mistake never passes for a label.
_NOTATION = re.compile(
    r"[-+*/%(:]*(?:\d*(?:[dse]\(*\d|d%|[dse]\(+[dse]\d)|\d+(?![^\W\d])|\d+(?:x|[tr]\d|tr|tn|d$))"
    r"|[-+*/%]+\d|\d*d+\d+$|(?:tr|tn|t|r)\d|[-+*/%():!;\[\]]+$",
    re.I,
)
_ENDING = re.compile(r"(?:x|adv|dis)$|(?:x|k[lh]?|w|f)\d|x[dse(]\d", re.I)  # only after a roll
_UNFINISHED = {"SIGN", "OPERATOR", "_TIMES", "_OPEN", "_OPEN_BOUNDS", "_COLON"}
_STARTING = {"DICE", "NUMBER", "_PERCENTILE", "_D", "S", "_E", "_OPEN", "LABEL"}
_DASH_OR_NUMBER = re.compile(r"[-:!]+|\d+[.:]?")


def mistake(text: str, at: int, cause: str) -> Refusal:
    before, after = text[:at].lstrip(), text[at:].rstrip()
    place = f"{'…' * (len(before) > 40)}{before[-40:]}▸{after[:40]}{'…' * (len(after) > 40)}"
    return Refusal(f"{cause}\nHere: {place}\nA line that works: /roll s8+2 damage 2d6!")


def tokens(text: str) -> Iterator[Token]:
    """Targets are moved to the end of their roll, since they apply to all of it."""
    last, pending_break = "_BREAK", None
    targets: list[Token] = []
    opened: list[str] = []
    for token, spaced in _pieces(text):
        kind = token.type
        if kind == "_OPEN_BOUNDS" and last == "_TIMES":
            kind = token.type = "_OPEN_LIST"
        elif kind == "_CLOSE_BOUNDS" and opened[-1:] == ["_OPEN_LIST"]:
            kind, pending_break = "_CLOSE_LIST", None
            token.type = kind
        if kind == "_BREAK":
            pending_break = token
            continue
        leads = kind == "TARGET" and token.endswith(":")
        begins = kind in _STARTING or leads
        if last == "LABEL" or (spaced and begins and last not in _UNFINISHED):
            pending_break = None if kind == "_CLOSE_LIST" else token
        if pending_break is not None and last not in ("_BREAK", "_OPEN_LIST"):
            yield from targets
            yield Token("_BREAK", "", pending_break.start_pos)
            last, targets = "_BREAK", []
        pending_break = None
        if kind == "TARGET":
            targets.append(token)
            continue
        if kind in ("_OPEN_LIST", "_CLOSE_LIST"):
            yield from targets
            targets = []
        if kind == "_E" and last in ("NUMBER", "_CLOSE"):  # 4e6 is four rolls
            yield Token("_TIMES", "", token.start_pos)
        if kind.startswith("_OPEN"):
            opened.append(kind)
            limits.at_most(limits.NESTING, "brackets inside one another", len(opened))
        elif kind.startswith("_CLOSE") and opened:
            opened.pop()
        yield token
        last = kind
    yield from targets


def _pieces(text: str) -> Iterator[tuple[Token, bool]]:
    """Each token, and whether a space or a label is before it."""
    plain = plain_marks(text)
    words = list(_WORD.finditer(plain))
    is_label = _labels([word[0] for word in words])
    label_start = None
    for index, word in enumerate(words):
        if index and is_label[index - 1]:
            _refuse_stray(text, words[index - 1][0], word, after_dice=False in is_label[:index])
        if not is_label[index]:
            spaced = not index or words[index - 1].end() < word.start()
            for found in _TOKEN.finditer(plain, *word.span()):
                token = Token(found.lastgroup or "", found[0].lower(), found.start())
                yield token, spaced and found.start() == word.start()
            continue
        label_start = word.start() if label_start is None else label_start
        if is_label[index + 1 : index + 2] != [True]:
            yield Token("LABEL", text[label_start : word.end()].rstrip(":- "), label_start), True
            label_start = None


def _refuse_stray(text: str, label: str, word: re.Match[str], *, after_dice: bool) -> None:
    """What was plainly meant for the roll must not pass for a label, or a roll of its own."""
    if label.lower() in ("tn", "tn:", "vs:") and word[0].isdecimal():
        raise mistake(text, word.start(), "A target goes right after its dice, as in s8t6.")
    if after_dice and re.fullmatch(r"[+-]\d+", word[0]):
        raise mistake(text, word.start(), "A modifier goes right after its dice.")


def _labels(words: list[str]) -> list[bool]:
    labels: list[bool] = []
    for index, word in enumerate(words):
        after_roll = index and not labels[-1] and words[index - 1] != ";"
        labels.append(not (_NOTATION.match(word) or (after_roll and _ENDING.match(word))))
    if True not in labels:
        return labels
    # Beside a label, a lone number or dash belongs to it: "ghoul 2 s8", "bite - s8".
    for index, word in enumerate(words):
        if _DASH_OR_NUMBER.fullmatch(word):
            before, after = (
                words[index - 1] if index else ";",
                "".join(words[index + 1 : index + 2]),
            )
            label_before = bool(index) and labels[index - 1]
            label_after = labels[index + 1 : index + 2] == [True]
            computes = word[0].isdigit() and (
                (not label_before and before[-1] in "+-*/%(:xX")
                or (not label_after and after[:1] in tuple("+-*/%xX"))
            )
            labels[index] = (label_before or label_after) and not computes
    return labels
