"""Small matplotlib charts: as inline SVG for the report, or as image files."""

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from indicqe.utils.files import write_atomically

# Okabe and Ito's palette: distinguishable with colour blindness, on white and on black.
COLOURS = ("#2b8cd0", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#8a8a8a")
_MARKERS = "os^Dv"
_TEXT_COLOUR = "#1c1e21"
_STYLE = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.titlesize": 10,
    "font.size": 9,
    "grid.alpha": 0.12,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "indicqe",  # makes element ids deterministic
    "text.parse_math": False,
    **dict.fromkeys(
        ("text.color", "axes.edgecolor", "axes.labelcolor", "grid.color"), _TEXT_COLOUR
    ),
    **dict.fromkeys(("xtick.color", "ytick.color"), _TEXT_COLOUR),
}


@dataclass(frozen=True)
class Line:
    """A data series, with optional error bars from `low` to `high`."""

    x: Sequence[float]
    y: Sequence[float]
    low: Sequence[float] = ()
    high: Sequence[float] = ()


@contextmanager
def open_figure(width: float, height: float) -> Iterator[Figure]:
    """Yield a figure of `width` × `height` inches.

    Draw and save it inside the `with` block, where the user's matplotlib settings do not apply.
    """
    with matplotlib.style.context(["default", _STYLE]):
        yield Figure((width, height), layout="constrained")


def draw_lines(axes: Axes, lines: Mapping[str, Line], order: Sequence[str] = ()) -> None:
    """Draw `lines` on `axes`, styled by each name's index in `order` so that panels match."""
    for name, line in lines.items():
        index = list(order or lines).index(name)
        colour, marker = COLOURS[index % len(COLOURS)], _MARKERS[index % len(_MARKERS)]
        axes.plot(line.x, line.y, color=colour, marker=marker, markersize=4, label=name)
        if len(line.low):
            axes.vlines(line.x, line.low, line.high, color=colour, alpha=0.6, linewidth=1.2)


def render_inline_svg(figure: Figure) -> str:
    """Return `figure` as an `<svg>` element that inherits the page's text colour and font."""
    buffer = io.StringIO()
    figure.savefig(buffer, format="svg", transparent=True, dpi=110)
    svg = buffer.getvalue()
    svg = svg[svg.index("<svg") :].replace(_TEXT_COLOUR, "currentColor")
    svg = re.sub(r"<metadata>.*?</metadata>|<style.*?</style>", "", svg, flags=re.DOTALL)
    svg = re.sub(r"""(?<=<g) id="[^"]*"|font-family: [^;"]*;? ?""", "", svg)
    return re.sub(r"\s+", " ", svg).replace("> <", "><")


def save_figure(figure: Figure, path: Path) -> None:
    """Write `figure` to `path`, as SVG or PNG according to its suffix."""
    with write_atomically(path) as temporary_path:
        figure.savefig(temporary_path, dpi=160, metadata={"Date": None})
