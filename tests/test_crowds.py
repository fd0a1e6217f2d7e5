import asyncio

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from overfitlab.ui import crowds
from tests.support import run_async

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
