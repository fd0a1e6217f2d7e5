"""The front page: a model overfitting before your eyes, and the map of the course."""

import streamlit as st

st.title("Overfit Lab")
