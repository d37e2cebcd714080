"""The plot of a sweep: a column of panels for each model, with a line for each regime."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from indicqe.reporting.charts import Line, draw_lines, open_figure, save_figure
from indicqe.reporting.comparison.pairing import Comparison, Point
from indicqe.reporting.comparison.table import find_changed_systems, get_title
from indicqe.reporting.comparison.variants import Sweep
from indicqe.reporting.names import REGIMES, split_system_name
from indicqe.stats.estimates import MEAN

_DEV_PANEL = "dev"
# The horizontal offset between lines, as a fraction of the axis, so that intervals do not overlap.
_DODGE_FRACTION = 0.015
_MAX_UNROTATED_LABEL_LENGTH = 10


def draw_curve(comparison: Comparison, sweep: Sweep, path: Path) -> None:
    """Plot `comparison` over `sweep` to `path`, omitting models whose scores do not change."""
    points = comparison.points
    systems = find_changed_systems(comparison) or [point.system for point in points]
    models = list(dict.fromkeys(split_system_name(system)[0] for system in systems))
    panels = sorted({point.lang for point in points}, key=lambda lang: (lang != MEAN, lang))
    if any(np.isfinite(point.dev_kendall) for point in points):
        panels.append(_DEV_PANEL)
    positions = np.array(sweep.numbers or range(len(sweep.values)), dtype=float)
    has_long_labels = max(map(len, sweep.values)) > _MAX_UNROTATED_LABEL_LENGTH
    label_options = {"rotation": 25, "ha": "right"} if has_long_labels else {}
    with open_figure(max(5.5, 3.4 * len(models)), 1 + 2.3 * len(panels)) as figure:
        grid = figure.subplots(len(panels), len(models), sharex=True, sharey="row", squeeze=False)
        for (row, column), axes in np.ndenumerate(grid):
            model, panel = models[column], panels[row]
            draw_lines(axes, _make_panel_lines(points, model, panel, positions), (*REGIMES, ""))
            if row == 0:
                axes.set_title(model)
            if column == 0:
                axes.set_ylabel("dev τ" if panel == _DEV_PANEL else f"test, {panel}")
            axes.set_xticks(positions, sweep.values, **label_options)
        lines = (line for axes in grid[0] for line in axes.get_lines())
        if legend := {line.get_label(): line for line in lines if line.get_label() in REGIMES}:
            grid[0, -1].legend(legend.values(), legend, loc="upper left", bbox_to_anchor=(1, 1))
        figure.suptitle(f"{get_title(comparison)}, with 95% intervals", fontsize=10)
        figure.supxlabel(sweep.name, fontsize=9)
        save_figure(figure, path)


def _make_panel_lines(
    points: Sequence[Point], model: str, panel: str, positions: np.ndarray
) -> dict[str, Line]:
    is_dev = panel == _DEV_PANEL
    points_by_regime: dict[str, list[Point]] = {}
    for point in points:
        point_model, regime = split_system_name(point.system)
        if point_model == model and point.lang == (MEAN if is_dev else panel):
            points_by_regime.setdefault(regime, []).append(point)
    line_count = len(points_by_regime)
    offsets = (np.arange(line_count) - (line_count - 1) / 2) * np.ptp(positions)
    return {
        regime: _make_line(regime_points, positions + _DODGE_FRACTION * offset, is_dev)
        for (regime, regime_points), offset in zip(points_by_regime.items(), offsets, strict=True)
    }


def _make_line(points: Sequence[Point], positions: np.ndarray, is_dev: bool) -> Line:
    points = sorted(points, key=lambda point: positions[point.variant_index])
    x_values = [positions[point.variant_index] for point in points]
    if is_dev:
        return Line(x_values, [point.dev_kendall for point in points])
    intervals = (point.estimate.interval or (np.nan, np.nan) for point in points)
    lower_bounds, upper_bounds = zip(*intervals, strict=True)
    return Line(x_values, [point.estimate.value for point in points], lower_bounds, upper_bounds)
