"""Keeps a learner's record in their own browser. The server holds it only while they visit."""

import secrets
from dataclasses import dataclass, field

import streamlit as st

from overfitlab.study.record import DamagedError, Record


@dataclass
class Progress:
    record: Record = field(default_factory=Record)
    session: str = field(default_factory=lambda: secrets.token_hex(4))
    heard: str = ""  # the id of the browser's last report
    trouble: str = ""  # why nothing is being saved


def progress() -> Progress:
    if (state := st.session_state.get("progress")) is None:
        state = st.session_state["progress"] = Progress()
    return state


def record() -> Record:
    return progress().record


def to_save() -> dict[str, str | None]:
    """For the browser to store. If it holds something else, it reports that instead."""
    state = progress()
    text = None if state.trouble else state.record.to_text()
    return {"text": text, "session": state.session, "heard": state.heard}


def merge(report: dict[str, str] | None) -> None:
    state = progress()
    if not report or report["session"] != state.session:
        return  # Left over from before the server restarted.
    state.heard = report["id"]
    if report.get("blocked"):
        state.trouble = "This browser blocks storage"
        return
    try:
        stored, saved = (
            Record.from_text(report[name]) if report[name] else Record()
            for name in ("stored", "saved")
        )
        state.record = stored.with_changes(saved, state.record)
    except DamagedError as error:
        state.trouble = f"The progress in this browser was left untouched, because {error}"


def _load() -> None:
    if upload := st.session_state["progress file"]:
        try:
            loaded = Record.from_text(upload.getvalue())
        except DamagedError as error:
            st.session_state["load error"] = (
                f"That file was not loaded: {error}. Nothing was erased."
            )
        else:
            progress().record = record().with_changes(Record(), loaded)
            st.toast("Progress loaded.")


def _reset() -> None:
    progress().record, progress().trouble = Record(), ""


def manage() -> None:
    """Download, load and reset."""
    if trouble := progress().trouble:
        st.warning(
            f"{trouble}. Your progress lasts until you close this tab, unless you download it."
        )
    with st.expander("Your progress: download, load or reset"):
        st.markdown("It is kept in this browser, with no account. A file takes it to another.")
        with st.container(horizontal=True):
            st.download_button(
                "Download my progress",
                record().to_text(indent=1),
                "overfitlab-progress.json",
                on_click="ignore",
            )
            with st.popover("Reset my progress"):
                st.markdown("This erases your predictions, answers and finished lessons.")
                st.button("Yes, erase them", on_click=_reset)
        st.file_uploader(
            "Load a progress file. It adds to what is here.",
            key="progress file",
            max_upload_size=1,
            on_change=_load,
        )
        if error := st.session_state.pop("load error", None):
            st.error(error)
