"""The fitting graph as a good Streamlit user would write it: cached, in a fragment, `st.slider`.

It lives in its own folder so that it runs on Streamlit's default settings.
"""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from sklearn.tree import DecisionTreeClassifier

SIZES = range(2, 82)
AXIS = np.linspace(0, 1, 100)


@st.cache_data
def sweep() -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    rng = np.random.default_rng(0)
    data = rng.random((1200, 2))
    target = (data[:, 1] > 0.5 + 0.3 * np.sin(3 * np.pi * data[:, 0])) ^ (rng.random(1200) < 0.15)
    train, holdout = (data[:600], target[:600]), (data[600:], target[600:])
    trees = [DecisionTreeClassifier(max_leaf_nodes=k, random_state=0).fit(*train) for k in SIZES]
    grid = np.stack(np.meshgrid(AXIS, AXIS), axis=-1).reshape(-1, 2)
    regions = np.array([tree.predict(grid).reshape(100, 100) for tree in trees], dtype=np.uint8)
    return *train, regions, np.array([(t.score(*train), t.score(*holdout)) for t in trees])


@st.fragment
def play() -> None:
    data, target, regions, scores = sweep()
    leaves = st.slider("Leaves", SIZES[0], SIZES[-1], 4)
    st.metric("Holdout", f"{scores[leaves - 2, 1]:.1%}")
    left, right = st.columns(2)
    points = go.Scatter(x=data[:, 0], y=data[:, 1], mode="markers", marker_color=target.astype(int))
    left.plotly_chart(
        go.Figure([go.Heatmap(x=AXIS, y=AXIS, z=regions[leaves - 2]), points]), key="a"
    )
    curves = go.Figure([go.Scatter(x=list(SIZES), y=line) for line in scores.T])
    right.plotly_chart(curves.add_vline(leaves), key="b")


st.title("Baseline")
play()
