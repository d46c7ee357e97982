"""Keep the right option from standing out.

Mistakes are not scattered evenly round an answer: most may be larger, or less tidy. So each set
of options gets a weight, such that the rules by which students guess do no better than chance.
"""

import numpy as np
from numpy.typing import NDArray


def fair_weights(sets: list[list[str]]) -> list[float]:
    """Return how often to use each set of written numbers, of which the first is the right one."""
    # Gradient descent on one number for each rule. The last term keeps the weights near enough
    # to even that the questions stay varied.
    edge = _chances(sets) - 1 / len(sets[0])
    strength = np.zeros(edge.shape[1])
    for _ in range(400):
        weights = np.exp(edge @ strength)
        strength -= weights @ edge / weights.sum() + 0.005 * strength
    return [float(weight) for weight in weights]


def _chances(sets: list[list[str]]) -> NDArray[np.float64]:
    """Return, for each set and each rule, the chance that the rule picks the right option."""
    texts = np.strings.replace(np.array(sets), "−", "-")
    values, lengths = texts.astype(float), np.strings.str_len(texts)
    point = np.strings.find(texts, ".")
    own, other = values[:, :, None], values[:, None, :]
    traits = [
        values,
        abs(values),
        lengths,
        np.strings.str_len(np.strings.rstrip(texts, "0")),
        np.where(point < 0, 0, lengths - point),  # decimal places
        (own * other > 0).sum(axis=2),  # how many share its sign
        (own == -other).sum(axis=2),
        (np.isclose(own, 2 * other, 0.01) | np.isclose(2 * own, other, 0.01)).sum(axis=2),
        np.sort(abs(own - other))[:, :, 1],  # how far the nearest other is
    ]
    # A rule puts the options in order of one trait, takes one place, and tosses up among ties.
    picks = [t == place[:, None] for t in traits for place in np.sort(t).T]
    return np.column_stack([pick[:, 0] / pick.sum(axis=1) for pick in picks])
