"""Every term, the questions that people ask, and a checklist for trusting a score."""

import streamlit as st

from overfitlab import content
from overfitlab.study import glossary


def paragraph(entry: glossary.Entry, stop: str = "") -> str:
    lesson = f"[{content.words(entry.lesson).title}]({entry.lesson})"
    return f"**{entry.title}{stop}** {entry.text} See {lesson}."


with st.container(key="prose"):
    st.title("Glossary", anchor=False)
    query = st.text_input("Search", placeholder="A word or two, such as: validation", max_chars=100)
    terms = glossary.search(glossary.terms(), query)
    questions = glossary.search(glossary.extras().questions, query)
    if terms:
        st.markdown("\n\n".join(["## Terms", *(paragraph(entry, ".") for entry in terms)]))
    if questions:
        st.markdown("\n\n".join(["## Questions people ask", *map(paragraph, questions)]))
    if not terms and not questions:
        st.info("Nothing matches. Try one word, or part of one.")

    checklist = glossary.extras().checklist
    st.markdown(
        "## Before you trust a score\n" + "\n".join(f"1. {paragraph(e)}" for e in checklist)
    )
    printable = "\n\n".join(f"[ ] {entry.title}\n    {entry.text}" for entry in checklist)
    st.download_button(
        "Download the checklist",
        f"Before you trust a score\n\n{printable}\n",
        "checklist.txt",
        on_click="ignore",
    )
