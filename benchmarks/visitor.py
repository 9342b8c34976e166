"""A user with no browser: sends the server what the page would, and times each answer.

Sixty real browsers would leave the server none of the two cores.
"""

import json
from contextlib import ExitStack, contextmanager
from time import perf_counter
from uuid import uuid4

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import connect


class Visitor:
    def __init__(self, server):
        self.url, self.http = server.url, requests.Session()
        self.http.trust_env = False
        self.http.get(f"{self.url}/_stcore/health")
        self.connection, stream = ExitStack(), f"ws://{server.host}/_stcore/stream"
        self.socket = self.connection.enter_context(connect(stream, max_size=None, proxy=None))
        self.session = self.page = ""
        self.elements, self.fragments, self.states = {}, {}, {}
        self.waits, self.heard = [], []
        self.frames, self.requests = set(), 0

    def open(self, page):
        self._rerun("Open a page", page_name=page)
        kept = [{"event": "restore", "value": {"search": "", "tab": None}}]
        events = f"$$STREAMLIT_INTERNAL_KEY_{self.elements['keeper'].id}__events"
        self._rerun("Open a page", WidgetState(id=events, json_trigger_value=json.dumps(kept)))

    def upload(self, data, name="table.csv"):
        with self._timed("Upload"):
            request = {"request_id": "1", "file_names": [name], "session_id": self.session}
            (urls,) = self._ask("file_urls_response", file_urls_request=request).file_urls
            token = {"X-Xsrftoken": self.http.cookies["_streamlit_xsrf"]}
            files = {"file": (name, data)}
            self.http.put(self.url + urls.upload_url, files=files, headers=token).raise_for_status()
            file = {"name": name, "size": len(data), "file_id": urls.file_id}
            self._set("upload", file_uploader_state_value={"uploaded_file_info": [file]})
            self._rerun()

    def start(self):
        self._rerun(
            "Start the lesson", WidgetState(id=self.elements["start"].id, trigger_value=True)
        )
        self.states.clear()

    def step_to(self, index):
        """As render/player/frames.js does at a walking pace."""
        while True:
            player, self.requests = self.data_of("player"), self.requests + 1
            count = player["count"]
            self.frames |= set(map(int, (player["batch"] or {}).get("frames", ())))
            near = [n for n in range(index, min(count, index + 11)) if n not in self.frames]
            wanted = {"start": near[0], "stop": min(count, near[0] + 20)} if near else None
            at = {"lesson": player["lesson"], "index": index, "request": self.requests}
            self._set("player", json_value=json.dumps({"at": at | {"wanted": wanted}}))
            self._rerun(
                "Fetch steps" if near else "Report a step", fragment_id=self.fragments["player"]
            )
            if not near:
                return

    def open_export_menu(self):
        self._set("export_menu", bool_value=True)
        self._rerun("Open Export")

    def export(self, key):
        with self._timed("Export"):
            made = self.http.get(self.order(key))
            made.raise_for_status()
            return made.content

    def order(self, key):
        """Has a file made, and gives its address."""
        file = {"file_id": self.elements[key].deferred_file_id}
        request = {"request_id": uuid4().hex, "session_id": self.session, "deferred_file": file}
        answer = self._ask("backend_operation_response", backend_operation_request=request)
        assert answer.deferred_file.url, answer
        return self.url + answer.deferred_file.url

    def data_of(self, component):
        return json.loads(self.elements[component].json)

    def leave(self):
        self.connection.close()

    def _set(self, key, **value):
        self.states[key] = WidgetState(id=self.elements[key].id, **value)

    def _rerun(self, kind=None, *triggers, **fields):
        widgets = {"widgets": [*self.states.values(), *triggers]}
        request = {"widget_states": widgets, "page_script_hash": self.page, **fields}
        with self._timed(kind):
            self.socket.send(BackMsg(rerun_script=request).SerializeToString())
            while self._until("script_finished") == ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                pass

    def _ask(self, answer, **request):
        self.socket.send(BackMsg(**request).SerializeToString())
        return self._until(answer)

    def _until(self, awaited):
        while True:
            self.heard.append(self.socket.recv(timeout=300))
            message = ForwardMsg.FromString(self.heard[-1])
            kind = message.WhichOneof("type")
            if kind == awaited:
                return getattr(message, kind)
            if kind == "new_session":
                self.session = message.new_session.initialize.session_id
            elif kind == "navigation":
                self.page = message.navigation.page_script_hash
            elif kind == "delta":
                self._note(message.delta)

    def _note(self, delta):
        element = delta.add_block.popover
        if name := delta.new_element.WhichOneof("type"):
            element = getattr(delta.new_element, name)
            assert name != "exception", element
        key = getattr(element, "id", "").rpartition("-")[2]
        self.elements[key], self.fragments[key] = element, delta.fragment_id

    @contextmanager
    def _timed(self, kind):
        start = perf_counter()
        yield
        if kind:
            self.waits.append((kind, perf_counter() - start))
