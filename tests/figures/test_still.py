import subprocess
import sys
from io import BytesIO

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

from linreg_lib.figures.axis import Axis
from linreg_lib.figures.layout import LEFT, TOP
from linreg_lib.figures.scene import Panel, Points, Straight
from linreg_lib.figures.still import MARGIN, SHARPNESS, Still

PANEL = Panel("Title", Axis("x", 0, 4), Axis("y", 0, 3))


def pixels(still):
    return np.asarray(Image.open(BytesIO(still.png)).convert("RGB")).astype(int)


def test_a_point_is_painted_where_it_belongs_on_white():
    image = pixels(Still.of([PANEL.plus(Points(1, 1, colour="orange", size=12))], "alt"))
    down, across = np.nonzero(image[..., 0] - image[..., 2] > 150)
    centre = np.array([across.mean(), down.mean()]) / SHARPNESS - MARGIN
    assert centre == pytest.approx([LEFT + 100, TOP + 200], abs=1)
    assert image[0, 0].tolist() == [255, 255, 255]


def test_a_line_is_cut_off_at_the_edge_of_its_panel():
    image = pixels(Still.of([PANEL.plus(Straight(-10, 5, colour="orange"))], "alt"))
    down, _ = np.nonzero(image[..., 0] - image[..., 2] > 150)
    ends = np.array([down.min(), down.max()]) / SHARPNESS - MARGIN
    assert ends == pytest.approx([TOP, TOP + 300], abs=2)


@pytest.mark.parametrize(("count", "width"), [(1, 496), (2, 796), (3, 946), (4, 796), (6, 946)])
def test_a_grid_is_the_same_every_time(count, width):
    still = Still.of([PANEL] * count, "alt")
    assert still.width == width
    assert still == Still.of([PANEL] * count, "alt")


@pytest.mark.filterwarnings("error")
def test_labels_and_alt_text_stay_text():
    label = r'$\nonsense{$ <b>"樹高"</b>'
    still = Still.of([Panel(label, Axis(label * 9, 0, 1), Axis(label, 0, 1))], label)
    assert r'alt="&#36;\nonsense{&#36; &lt;b&gt;&quot;樹高&quot;&lt;/b&gt;"' in still._repr_html_()
    assert repr(still) == f"Figure: {label}"


def test_a_ready_figure_keeps_its_colours():
    figure = Figure((2, 1), facecolor="#3366cc")
    still = Still.of_figure(figure, "alt")
    assert still.width == 200
    assert pixels(still)[5, 5].tolist() == [0x33, 0x66, 0xCC]


def test_describing_a_figure_needs_no_matplotlib_and_painting_no_pyplot():
    program = (
        "import sys, linreg_lib as lr; explorer = lr.explore.wiggly();"
        "assert 'matplotlib' not in sys.modules; explorer.still();"
        "assert 'matplotlib.pyplot' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
