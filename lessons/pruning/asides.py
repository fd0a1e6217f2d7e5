"""Pictures that belong to one step: the search through pure noise, and each tree's total cost."""

import numpy as np

from lessons.pruning.experiment import Result
from lessons.pruning.luck import TABLES, TRIED, USUAL_LEVEL, Luck
from overfitlab.content import Words
from overfitlab.drawing import Axis, Frames, Key, Panel, Readout, Slider, Stage
from overfitlab.drawing.styles import ACCENT, CLASS_A, CLASS_B, INK, MUTED, TRAIN
from overfitlab.science.pruning import leaf_impurity

PLAIN, CORRECTED = CLASS_B, CLASS_A
SMALLEST_P = 1e-6  # Anything smaller is drawn at the foot of the axis.


def luck_stage(luck: Luck, words: Words) -> Stage:
    def count(passed: np.ndarray) -> Frames:
        return Frames(f"{number} of {TABLES}" for number in passed)

    return Stage(
        rows=[[best_p_values(luck), pass_rates(luck)]],
        slider=Slider(
            "Splits tried",
            TRIED,
            [f"best of {tried:,}" for tried in TRIED],
            start=len(TRIED) - 1,
            ends=("one", "all"),
        ),
        readouts=[
            Readout("Plain test", count(luck.passed), PLAIN, "tables pass"),
            Readout("Corrected", count(luck.passed_corrected), CORRECTED, "tables pass"),
            Readout("Real patterns", "0", note="in any table"),
        ],
        caption=words.caption("luck"),
    )


def best_p_values(luck: Luck) -> Panel:
    ticks = {1: "1", 0.05: "0.05", 0.001: "0.001", 1e-5: "0.00001"}
    panel = Panel(
        "Each table's best p-value",
        Axis((0, TABLES + 1), "Tables of pure noise", grid=False),
        Axis((SMALLEST_P / 1.5, 1.6), "p-value (lower passes)", log=True, ticks=ticks, margin=62),
        alt="One dot for each table. The dots sink below 0.05 as more splits are tried.",
    )
    panel.level(USUAL_LEVEL, PLAIN.thin(1.5), "Plain")
    level = Frames(USUAL_LEVEL / TRIED)
    panel.segments(0, level, TABLES + 1, level, CORRECTED.thin(1.5))
    panel.label(level, "Corrected", CORRECTED)
    panel.dots(
        np.arange(1, TABLES + 1),
        Frames(np.maximum(luck.best_p, SMALLEST_P)),
        [MUTED, PLAIN],
        palette=Frames((luck.best_p < USUAL_LEVEL).astype(int)),
        size=6,
    )
    return panel


def pass_rates(luck: Luck) -> Panel:
    panel = Panel(
        "False alarms",
        Axis((1, TRIED[-1]), "Splits tried (log scale)", log=True),
        Axis((-0.03, 1.04), "Tables that pass (lower is better)", format=".0%"),
        alt="The share of noise tables whose best split passes, with and without the correction.",
    )
    panel.rule(Frames(TRIED))
    panel.level(USUAL_LEVEL, MUTED, "5% promised")
    panel.curve(TRIED, luck.passed / TABLES, PLAIN, "Plain", cursor=True)
    panel.curve(TRIED, luck.passed_corrected / TABLES, CORRECTED, "Corrected", cursor=True)
    return panel


def bill(result: Result, height: int) -> Panel:
    """Impurity plus the price of the leaves, for every tree that the slider reaches."""
    impurity = leaf_impurity(result.full.model)
    by_size = {len(t.leaves): impurity[t.leaves].sum() for t in result.sweep.trees}
    by_size.setdefault(1, impurity[0])
    sizes, impurities = np.array(sorted(by_size.items())).T
    prices, leaves = result.sweep.values, result.table.leaves
    panel = Panel(
        "The cost",
        Axis((0.9, 1.1 * sizes[-1]), "Leaves (log scale)", log=True),
        Axis((-0.02, 0.8), "Cost (lower is better)", format=".1f"),
        alt="Each tree's impurity, and its total cost at this price. The cheapest is marked.",
        keys=[Key("impurity", TRAIN, "line"), Key("total cost", INK, "line")],
        weight=1.15,
        height=height,
    )
    panel.curve(sizes, impurities, TRAIN)
    panel.line(sizes, Frames(impurities + price * sizes for price in prices), INK)
    lowest = Frames(by_size[k] + price * k for k, price in zip(leaves, prices, strict=True))
    panel.dots(Frames(leaves), lowest, INK, size=10)
    panel.text(Frames(leaves), lowest, "cheapest", ACCENT, bold=True, dy=-16)
    return panel
