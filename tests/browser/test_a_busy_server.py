"""Several users at once. benchmarks/classroom.py does the same with sixty."""

from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

from benchmarks.classroom import student
from benchmarks.visitor import Visitor


def reachable(server):
    return SimpleNamespace(url=server.url, host=f"127.0.0.1:{server.port}")


def test_students_get_their_own_tables_and_no_others(server):
    with ThreadPoolExecutor(6) as pool:
        visitors = list(pool.map(lambda n: student(reachable(server), n, 0, 0), range(6)))
    for number, visitor in enumerate(visitors):
        assert f"student{number}x" in visitor.export("export_dot").decode()
        visitor.leave()


def test_a_download_outlasts_other_users_runs(server):
    ours, other = Visitor(reachable(server)), Visitor(reachable(server))
    ours.open("")
    address = ours.order("export_dot")
    other.open("")
    other.open_export_menu()
    assert "outlook" in ours.http.get(address).text
    ours.leave()
    other.leave()
