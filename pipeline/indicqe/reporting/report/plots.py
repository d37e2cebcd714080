"""Learning curves, and predicted against human scores."""

import pandas as pd

from indicqe.evaluation.systems import get_model_name
from indicqe.reporting.charts import COLOURS, Line, draw_lines, open_figure, render_inline_svg
from indicqe.reporting.names import LABEL_NAMES, REGIMES, split_system_name
from indicqe.reporting.report.outputs import RunOutputs
from indicqe.stats.estimates import get_language_pairs

_CURVE_COLUMNS = ["system", "member", "phase", "epoch", "loss", "dev_kendall"]
_PANEL_SIZE = (3.5, 2.7)


def get_learning_curves(outputs: RunOutputs) -> pd.DataFrame:
    """Return each validation in `outputs`, with `epoch` cumulative over a member's phases."""
    validations = [
        {"system": name, **validation}
        for name, model in outputs.models.items()
        if name not in outputs.params.ensembles  # their members are listed separately
        and name == get_model_name(name)
        for validation in model.metadata["checks"]
    ]
    curves = pd.DataFrame(validations, columns=_CURVE_COLUMNS)
    curves = curves.astype(dict.fromkeys(("epoch", "loss", "dev_kendall"), float))
    epoch_deltas = (
        curves.groupby(["system", "member", "phase"])["epoch"].diff().fillna(curves["epoch"])
    )
    return curves.assign(epoch=epoch_deltas.groupby([curves["system"], curves["member"]]).cumsum())


def draw_curve_charts(curves: pd.DataFrame) -> dict[str, str]:
    """Return an SVG chart of `curves` for each model, with a line for each regime."""
    charts = {}
    models = [split_system_name(name)[0] for name in curves["system"]]
    for model, validations in curves.groupby(pd.Series(models), sort=False):
        with open_figure(_PANEL_SIZE[0], 1.35 * _PANEL_SIZE[1]) as figure:
            panels = figure.subplots(2, sharex=True, height_ratios=(2, 1))
            for axes, name in zip(panels, ("dev_kendall", "loss"), strict=True):
                for (system, _), group in validations.groupby(["system", "member"], sort=False):
                    line = Line(group["epoch"], group[name])
                    draw_lines(axes, {split_system_name(system)[1]: line}, (*REGIMES, ""))
            panels[0].set(ylabel="dev τ")
            panels[1].set(ylabel="training loss", xlabel="epochs", xlim=(0, None))
            charts[model] = render_inline_svg(figure)
    return charts


def draw_scatter_charts(outputs: RunOutputs) -> dict[str, str]:
    """Return an SVG scatter plot for each shortlisted system of `outputs`.

    The points are rasterised, so that the page size does not grow with the row count.
    """
    target = outputs.headline_target
    rows = outputs.get_test_rows(target).dropna(subset=target.label)
    charts = {}
    for system in outputs.shortlist:
        with open_figure(*_PANEL_SIZE) as figure:
            axes = figure.subplots()
            axes.set_rasterization_zorder(0)
            for index, (_, group) in enumerate(rows.groupby(get_language_pairs(rows))):
                scores = outputs.scores[system][group.index]
                colour = COLOURS[index % len(COLOURS)]
                axes.plot(
                    group[target.label], scores, ".", color=colour, alpha=0.5, mew=0, zorder=-1
                )
            axes.set(xlabel=LABEL_NAMES[target.label], ylabel="predicted")
            charts[system] = render_inline_svg(figure)
    return charts
