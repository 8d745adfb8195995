from queens_tui.engine.playback.pace import Pace
from queens_tui.engine.playback.race_player import RacePlayer
from queens_tui.engine.problem import Problem
from queens_tui.session.racing import race_specs
from queens_tui.view.live import RaceFrames
from queens_tui.view.request import ViewRequest
from queens_tui.widgets.results import lane_caption


def race_at(work, *algorithms):
    player = RacePlayer(race_specs(algorithms, Problem(8), 1))
    frames = RaceFrames(player)
    frames.request = ViewRequest(graph_columns=20)
    opening = player.speed
    list(player._seeking(work))
    frame = frames.make(Pace())
    player.close()
    return frame.lanes, opening, player.speed


def test_lanes_are_placed_by_work_and_equal_work_shares_a_place():
    lanes, *_ = race_at(2000, "backtracking", "bitmask", "bitmask", "genetic")
    notes = [lane_caption("x", lane, lanes, 14).note for lane in lanes]
    assert notes == ["3rd", "1st", "1st", "paused"]


def test_lanes_share_one_axis_and_each_has_its_place():
    lanes, *_ = race_at(2000, "hill-climbing", "min-conflicts")
    graphs = [lane.graphs[0] for lane in lanes]
    most = max(lane.work for lane in lanes)
    assert graphs[0].peak == graphs[1].peak
    assert all(
        abs(len(g.ranges) - 20 * lane.work / most) <= 1
        for g, lane in zip(graphs, lanes, strict=True)
    )
    lanes, *_ = race_at(2000, "backtracking", "bitmask")
    notes = [lane_caption("x", lane, lanes, 40).note for lane in lanes]
    assert notes == ["876 evaluations · 2nd", "113 evaluations · 1st"]


def test_a_race_gathers_speed():
    _, opening, later = race_at(20_000, "backtracking", "genetic")
    assert opening <= 50 and later == 10_000
