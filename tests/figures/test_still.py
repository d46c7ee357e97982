import subprocess
import sys
from io import BytesIO
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from linreg_lib.figures.axis import Axis
from linreg_lib.figures.layout import Frame
from linreg_lib.figures.raster import SHARPNESS
from linreg_lib.figures.scene import Panel, Points, Straight
from linreg_lib.figures.still import MARGIN, Still

PANEL = Panel("Title", Axis("x", 0, 4), Axis("y", 0, 3))
LEFT, TOP = Frame(PANEL.x, PANEL.y, 480).pixels(0, 3)


def pixels(still):
    return np.asarray(Image.open(BytesIO(still.png)).convert("RGB")).astype(int)


def test_a_point_is_painted_where_it_belongs_on_white():
    image = pixels(Still([PANEL.plus(Points(1, 1, colour="orange", size=12))], "alt"))
    down, across = np.nonzero(image[..., 0] - image[..., 2] > 150)
    centre = np.array([across.mean(), down.mean()]) / SHARPNESS - MARGIN
    assert centre == pytest.approx([LEFT + 100, TOP + 200], abs=1)
    assert image[0, 0].tolist() == [255, 255, 255]


def test_a_line_is_cut_off_at_the_edge_of_its_panel():
    image = pixels(Still([PANEL.plus(Straight(-10, 5, colour="orange"))], "alt"))
    down, _ = np.nonzero(image[..., 0] - image[..., 2] > 150)
    ends = np.array([down.min(), down.max()]) / SHARPNESS - MARGIN
    assert ends == pytest.approx([TOP, TOP + 300], abs=2)


@pytest.mark.parametrize(("count", "width"), [(1, 496), (2, 796), (3, 946), (4, 796), (6, 946)])
def test_a_grid_is_the_same_every_time(count, width):
    still = Still([PANEL] * count, "alt")
    assert still.width == width
    assert still.png == Still([PANEL] * count, "alt").png


@pytest.mark.filterwarnings("error")
def test_labels_and_alt_text_stay_text():
    label = r'$\nonsense{$ <b>"樹高"</b>'
    still = Still([Panel(label, Axis(label * 9, 0, 1), Axis(label, 0, 1))], label)
    assert r'alt="&#36;\nonsense{&#36; &lt;b&gt;&quot;樹高&quot;&lt;/b&gt;"' in still._repr_html_()
    assert repr(still) == f"Figure: {label}"


@pytest.mark.parametrize(
    ("label", "kind"), [("Höhe θ₁ Высота", "png"), ("樹高 (m)", "svg+xml"), ("ऊँचाई", "svg+xml")]
)
def test_letters_that_matplotlib_lacks_are_left_to_the_browser(label, kind):
    still = Still([Panel("Title", PANEL.x, Axis(label, 0, 3))], "alt")
    assert f'src="data:image/{kind};' in still._repr_html_()
    assert (still._repr_png_() is None) == (kind != "png")


def test_the_svg_is_a_whole_file_in_which_labels_stay_text():
    label = '<script>"&\x00'
    still = Still([Panel(label, PANEL.x, PANEL.y, (Points(1, 1, colour="orange"),))], "alt")
    drawing = ElementTree.fromstring(still.svg)
    assert '<script>"&' in drawing.itertext()
    (dot,) = drawing.iterfind(".//*[@class='lr-orange']")
    assert dot.get("d") == "M1660 2280 h0"  # in tenths of a pixel


def test_in_a_browser_every_display_is_svg_and_needs_no_matplotlib():
    program = """
import sys, linreg_lib as lr
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
InteractiveShell.instance()
sys.modules["matplotlib"] = sys.modules["PIL"] = None
figures = lr.plots.surface([1, 2, 4], [1, 3, 4]), lr.explore.wiggly()
sys.platform = "emscripten"
with capture_output() as shown:
    display(*figures)
assert len(shown.outputs) == 2 and not shown.stdout, shown.stdout
for output, figure in zip(shown.outputs, figures):
    assert set(output.data) == {"text/html", "text/plain"}
    assert "data:image/svg+xml;base64," in output.data["text/html"]
    assert figure.alt[:30] in output.data["text/html"]
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_describing_a_figure_needs_no_matplotlib_and_painting_no_pyplot():
    program = (
        "import sys, linreg_lib as lr; explorer = lr.explore.wiggly();"
        "assert 'matplotlib' not in sys.modules; explorer.still().png;"
        "assert 'matplotlib.pyplot' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
