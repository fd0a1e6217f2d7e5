import asyncio

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from overfitlab.ui import crowds
from tests.support import open_page, press, prose, run_async

DONE = ForwardMsg(script_finished=ForwardMsg.FINISHED_SUCCESSFULLY).SerializeToString()


def visit(app, page, button):
    request = BackMsg()
    request.rerun_script.page_name = page
    request.rerun_script.widget_states.widgets.add(id=f"$$ID-0-{button}", trigger_value=True)

    async def receive():
        return {"type": "websocket.receive", "bytes": request.SerializeToString()}

    return asyncio.create_task(
        app(
            {"type": "websocket", "path": "/_stcore/stream", "who": button},
            receive,
            lambda _: asyncio.sleep(0),
        )
    )


def test_presses_take_turns_while_another_run_passes(monkeypatch):
    monkeypatch.setattr(crowds, "PRESSED", crowds.Lane(1, 30))

    async def scenario():
        started, other_ran = [], asyncio.Event()

        async def page(scope, receive, send):
            await receive()
            started.append(scope["who"])
            other_ran.set() if scope["who"] == "reset" else await other_ran.wait()
            await send({"type": "websocket.send", "bytes": DONE})

        app = crowds.take_turns(page)
        await asyncio.gather(*(visit(app, "a", b) for b in [crowds.CROWD_KEY] * 3 + ["reset"]))
        return started

    assert run_async(scenario()) == [
        crowds.CROWD_KEY,
        "reset",
        crowds.CROWD_KEY,
        crowds.CROWD_KEY,
    ]


def test_a_run_that_never_finishes_gives_up_its_turn():
    async def scenario():
        app = crowds.take_turns(lambda scope, receive, send: receive())
        return await asyncio.wait_for(asyncio.gather(*(visit(app, "a", "b") for _ in range(9))), 30)

    assert len(run_async(scenario())) == 9


def test_a_long_queue_is_a_crowd_until_it_has_gone():
    async def scenario(count):
        crowded = []

        async def page(scope, receive, send):
            await receive()
            await asyncio.sleep(0)
            crowded.append(crowds.is_crowded())
            await send({"type": "websocket.send", "bytes": DONE})

        app = crowds.take_turns(page)
        await asyncio.gather(*(visit(app, "a", "b") for _ in range(count)))
        return crowded

    assert not any(run_async(scenario(10)))
    first, *_, last = run_async(scenario(50))
    assert first and not last


def test_a_crowd_arrives_at_the_first_screen_and_a_tap_brings_the_rest(monkeypatch):
    monkeypatch.setattr(crowds, "CROWD", 0)
    app = open_page("fitting-graph")
    assert not app.exception and "Predict" in prose(app) and "Take it with you" not in prose(app)
    assert "Take it with you" in prose(press(app, "Just show me"))
