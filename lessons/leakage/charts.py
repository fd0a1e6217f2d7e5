"""The two pipelines, a picture of the leak, and the claimed score against the honest one."""

from lessons.leakage import pictures
from lessons.leakage.experiment import Result, inflated
from lessons.leakage.pipelines import HEIGHT, LEAK, pipelines
from overfitlab.content import Words
from overfitlab.drawing import Axis, Frames, Panel, Readout, Slider, Stage
from overfitlab.drawing.styles import BASELINE, TRUTH, VALIDATION

# For each leak: what the slider sets, how to write its values, and whether the scale is log.
SLIDERS = {
    "selection": ("Columns to pick from", "{:,}", True),
    "patients": ("Visits per patient", "{}", False),
    "encoding": ("Postcodes", "{}", True),
    "oversampling": ("Times each fraud appears", "{}", False),
    "hindsight": ("Leavers who did the survey", "{:.0%}", False),
    "scaling": ("Rows held out in each fold", "{:.0%}", False),
}


def draw(result: Result, words: Words) -> Stage:
    settings, trials = result.settings, result.trials
    name, written, _ = SLIDERS[settings.leak]
    picture, measure = getattr(pictures, settings.leak)(trials)
    sizes = [trial.size for trial in trials]

    def scores(column: str) -> Frames:
        return Frames(map(settings.score_text, result.table[column]))

    return Stage(
        rows=[[pipelines(settings.leak), picture, graph(result)]],
        slider=Slider(
            name,
            sizes,
            [written.format(size) for size in sizes],
            start=len(sizes) - 1,
            ends=("less can leak", "more can leak"),
        ),
        readouts=[
            measure,
            Readout("Claimed", scores("claimed"), LEAK, "wrong pipeline", secret=True),
            Readout("Honest", scores("honest"), VALIDATION, "right pipeline"),
            Readout("Truth", scores("truth"), TRUTH, "fresh rows", secret=True),
        ],
        caption=Frames(
            words.caption(
                "inflated" if inflated(trial.claimed, trial.honest) else "no_difference",
                claimed=settings.score_text(trial.claimed.mean()),
                honest=settings.score_text(trial.honest.mean()),
                picture=words.caption("teaser"),
            )
            for trial in trials
        ),
        teaser=words.caption("teaser"),
    )


def graph(result: Result) -> Panel:
    table, metric = result.table, result.settings.metric
    name, written, log = SLIDERS[result.settings.leak]
    sizes = table.iloc[:, 0]
    lowest = min(0.42, table.iloc[:, 1:].to_numpy().min() - 0.02)
    panel = Panel(
        "The score",
        Axis(
            (sizes.min(), sizes.max()),
            f"{name} (log scale)" if log else name,
            log=log,
            format=".0%" if "%" in written else "",
        ),
        # The top is always a perfect score, so that the axis gives nothing away.
        Axis(
            (lowest, 1.01),
            f"{'AUC' if metric == 'AUC' else 'Accuracy'} (higher is better)",
            format=".1f" if metric == "AUC" else ".0%",
        ),
        alt="Claimed, honest and true scores against the size of the leak.",
        weight=1.1,
        height=HEIGHT,
    )
    panel.rule(Frames(sizes))
    panel.curve(sizes, table.baseline, BASELINE, "No skill")
    with panel.secret():
        panel.band(sizes, table.honest, table.claimed, LEAK, opacity=0.1)
        panel.curve(sizes, table.claimed, LEAK, "Claimed", cursor=True)
        panel.curve(sizes, table.truth, TRUTH, "Truth", cursor=True)
    panel.curve(sizes, table.honest, VALIDATION, "Honest", cursor=True)
    return panel
