"""Find the rows whose label is a word for a summary."""

import re
from collections import Counter
from functools import lru_cache

import numpy as np

from ...support.inputs import Array
from .cells import is_word

_AVERAGE = "average moyenne media média gemiddeld durchschnitt среднее średnia ortalama"
_SUMMARY = f"""{_AVERAGE} total totals subtotal overall mean avg median minimum maximum count
    std stdev stddev deviation variance σ x̄ ø ∑ gesamt insgesamt summe gesamtsumme zwischensumme
    ergebnis gesamtergebnis mittelwert standardabweichung totaux somme médiane écart totales
    promedio mediana desviación desvio totale somma deviazione totaal gemiddelde totalt medelvärde
    gennemsnit gjennomsnitt yhteensä keskiarvo mediaani razem ogółem celkem průměr összesen átlag
    toplam σύνολο итого итог всего сумма медиана разом всього jumlah rerata tổng รวม कुल औसत মোট
    المجموع مجموع الإجمالي المتوسط میانگین סהכ ממוצע
    合计 总计 小计 总和 平均 平均值 合計 総計 總計 小計 平均値 합계 소계 총계 평균"""
# Beside one of these, "average" is a grade.
_GRADES = """poor good excellent bad low high above below mauvaise bonne faible élevée mala buena
    baja alta bassa baixa boa laag hoog низкое высокое niska wysoka"""
# Each of these may be a statistic, or else a pupil, a state or a country.
_NAMES = "sum suma summa soma min max n sd se sem var range mode q 25% 50% 75%"

AVERAGES, SUMMARIES = set(_AVERAGE.split()), set(_SUMMARY.split())
GRADES, NAMES = set(_GRADES.split()), set(_NAMES.split())
_EVERY_WORD = SUMMARIES | NAMES

_UNIT_OR_DOT = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\.")
# A word ends at a space, a digit or a mark. Python's \w would cut Hindi and Thai words in pieces.
_WORD = re.compile(r"[^\x00-@\[-`{-¿：\s]+|\d\d%")


def has_summary_word(text: str) -> bool:
    """Whether some rows, given as one text, may have a summary's label among them."""
    return not _EVERY_WORD.isdisjoint(_WORD.findall(text.lower().replace(".", "")))


def label_of(cells: list[str], first_column: int) -> str:
    """Return the words left of x and y, or else a word that ends the row, or the row's number."""
    left = cells[:first_column]
    if names := " ".join(filter(is_word, left)):
        return names
    last = next(filter(None, reversed(cells)))
    return last if is_word(last) else "".join(left[:1])


def find_labelled(values: Array, labels: dict[int, str]) -> dict[int, str]:
    """Return the reason for each summary, by its position in `values`, as `labels` are given."""
    words = {row: words_of(label) for row, label in labels.items()}
    known = _summary_words([*words.values()])
    # "Grand total" is a summary, but "Total Timber" is a firm, and "Media" an industry.
    found = {row: own[-1] for row, own in words.items() if own[-1] in known and own[-1] != "media"}

    foot: dict[int, str] = {}  # the closing rows, where "Total sales" and "SD" may be summaries too
    for row, own in reversed(words.items()):
        if matches := known.intersection(own):
            found[row] = min(matches)
        elif own[-1] in NAMES:
            foot[row] = own[-1]
        else:
            break
    rows = {word: row for row, word in foot.items()}
    if "min" in rows and "max" in rows and _are_extremes(values, [rows["min"], rows["max"]]):
        found |= {rows["min"]: "min", rows["max"]: "max"}
    # There is no pupil among examples that have row numbers, or dates, or no labels at all.
    is_nameless = [*words.values()].count([""]) > len(words) / 2
    for row, word in reversed(foot.items()):
        if row - 1 in found or is_nameless:
            found[row] = word
    return {row: f"its label says {word!r}" for row, word in found.items()}


@lru_cache(maxsize=1024)
def words_of(label: str) -> list[str]:
    """Return a label's words in lower case, so that `Grand total (kg):` ends in `total`."""
    return _WORD.findall(_UNIT_OR_DOT.sub("", label).lower()) or [""]


def _summary_words(labels: list[list[str]]) -> set[str]:
    """Return the words that mean a summary in a table with these labels."""
    counts = Counter(word for words in labels for word in words)
    # A summary stands for several rows, so a word that labels many of them is something else.
    grades = {word for word in AVERAGES if counts[word] > 1 + len(labels) / 4}
    common = {word for word, count in counts.items() if count > len(labels) / 2}
    return SUMMARIES - common - (grades if GRADES.isdisjoint(counts) else AVERAGES)


def _are_extremes(values: Array, rows: list[int]) -> bool:
    """Whether these two rows repeat the least and the greatest x and y of the rows above them."""
    above = values[:, : min(rows)]
    least = np.fmin.reduce(above, axis=1, initial=np.inf)
    greatest = np.fmax.reduce(above, axis=1, initial=-np.inf)
    return np.array_equal(values[:, rows].T, [least, greatest])
