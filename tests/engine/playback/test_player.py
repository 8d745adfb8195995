import asyncio
from contextlib import asynccontextmanager

import pytest

from queens_tui import Reject, Remove, solve
from queens_tui.engine.playback import player as player_module
from queens_tui.engine.playback.player import UNTHROTTLED
from queens_tui.engine.playback.race_player import RacePlayer
from queens_tui.engine.playback.run_player import RunPlayer
from queens_tui.engine.problem import Problem
from queens_tui.engine.runs.run import Run
from queens_tui.session.racing import race_specs
from queens_tui.view.live import RaceFrames, RunFrames
from queens_tui.view.request import ViewRequest
from queens_tui.view.scene import OverlayKind
from tests.support import spec_of


@asynccontextmanager
async def running(player):
    """Gives a function that waits for the player to fall idle, and returns its last frame."""
    frames, maker = [], (RunFrames if isinstance(player, RunPlayer) else RaceFrames)(player)
    player.subscribe(lambda pace: frames.append(maker.make(pace)))
    task = asyncio.create_task(player.run())

    async def settled():
        async with asyncio.timeout(60):
            while not player.idle:
                assert not task.done(), task.exception()
                await asyncio.sleep(0.002)
        return frames[-1]

    try:
        yield settled
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)


def paused(spec):
    return RunPlayer(Run(spec), UNTHROTTLED, playing=False)


async def test_playing_stops_at_each_solution():
    async with running(player := paused(spec_of())) as settled:
        player.play()
        frame = await settled()
        assert (frame.stats.steps, frame.status) == (982, "solved")
        player.toggle()
        assert (await settled()).stats.solutions == 2


async def test_with_all_only_the_outcome_stops_it():
    async with running(player := paused(spec_of(find_all=True))) as settled:
        player.run_to_end()
        frame = await settled()
        assert (frame.stats.solutions, frame.status) == (92, "solved")


async def test_a_burst_of_keys_all_count():
    async with running(player := paused(spec_of())) as settled:
        for by in (1, 1, 1, 1, -1, 1):
            player.step(by)
        assert (await settled()).stats.steps == 4
        player.run_to_end()
        player.step(-1)
        assert (await settled()).stats.steps == 981


@pytest.mark.parametrize("key", [RunPlayer.toggle, lambda player: player.step(-1)])
async def test_a_key_straight_after_end_stops_an_endless_run(key):
    async with running(player := paused(spec_of(n=40))) as settled:
        player.run_to_end()
        key(player)
        assert (await settled()).status == "paused"


async def test_milestones_and_skipping_go_both_ways():
    async with running(player := paused(spec_of())) as settled:
        player.to_milestone(1)
        first = await settled()
        assert isinstance(player.current.event, Remove) and first.stats.removals == 1
        player.to_milestone(1)
        player.to_milestone(-1)
        assert (await settled()).stats == first.stats
        player.toggle_skipping()
        player.step(-1)
        frame = await settled()
        assert not isinstance(player.current.event, Reject) and frame.stats.placements == 5
        player.step(1)
        assert (await settled()).stats == first.stats


async def test_the_outcome_shows_on_the_last_step_only():
    async with running(player := paused(spec_of(n=3))) as settled:
        player.seek(10**6)
        assert (await settled()).status == "impossible"
        player.step(-1)
        assert (await settled()).status == "paused"


def test_steps_follow_the_clock_and_the_speed(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(player_module, "perf_counter", lambda: now[0])
    player = RunPlayer(Run(spec_of()), speed=4)
    for _ in range(160):
        now[0] += 1 / 16
        player._work()
    assert player.position == 1 + 40  # The first step comes at once.


def test_speed_runs_from_one_step_in_two_seconds_to_unthrottled():
    player = RunPlayer(Run(spec_of()))
    for by, limit in ((-1, 0.5), (1, UNTHROTTLED)):
        for _ in range(30):
            player.change_speed(by)
        assert player.speed == limit


async def test_cancelling_closes_the_run():
    async with running(player := RunPlayer(Run(spec_of(n=30)), UNTHROTTLED)):
        while player.position < 1000:
            await asyncio.sleep(0.001)
    assert player.current.source._search.gi_frame is None


RIVALS = ["hill-climbing", "annealing", "backtracking", "genetic:generations=3"]


@pytest.mark.parametrize("clock", [0, 55, 56, 300])
async def test_lanes_have_done_equal_work_whichever_way_they_came(clock):
    async with running(
        race := RacePlayer(race_specs(RIVALS, Problem(8), 4), playing=False)
    ) as settled:
        race.seek(clock)
        there = await settled()
        assert [lane.stats.evaluations for lane in there.lanes] == [
            clock // 56 * 56,
            clock,
            clock,
            0,
        ]
        race.run_to_end()
        end = await settled()
        assert end.finished
        assert [lane.stats.steps for lane in end.lanes] == [
            solve(8, algorithm, seed=4).stats.steps for algorithm in RIVALS
        ]
        assert (
            len({lane.graphs[0].peak for lane in end.lanes if lane.graphs[0].label == "attacks"})
            == 1
        )
        race.seek(clock)
        assert [lane.scene for lane in (await settled()).lanes] == [
            one.scene for one in there.lanes
        ]


async def test_a_race_steps_to_the_next_moment_that_a_lane_moves():
    specs = race_specs(["hill-climbing", "hill-climbing:sideways=0"], Problem(8), 4)
    async with running(race := RacePlayer(specs, playing=False)) as settled:
        first = await settled()
        assert first.lanes[0].scene.queens == first.lanes[1].scene.queens != frozenset()
        for by in (1, 1, -1):
            race.step(by)
        assert (await settled()).timeline.position == 56


async def test_in_a_blur_a_large_overlay_serves_several_frames_and_is_exact_on_pausing():
    player, frames = RunPlayer(Run(spec_of(n=30)), UNTHROTTLED), []
    maker = RunFrames(player)
    maker.request = ViewRequest(overlay=OverlayKind.VISITS)
    player.subscribe(lambda pace: frames.append(maker.make(pace)))
    worker = asyncio.create_task(player.run())
    while len(frames) < 6:
        await asyncio.sleep(0.01)
        assert not worker.done()
    player.pause()
    while not player.idle:
        await asyncio.sleep(0.01)
    worker.cancel()
    assert frames[3].scene.overlay is frames[2].scene.overlay is not None
    tried = frames[-1].stats.placements + frames[-1].stats.rejections
    assert sum(map(sum, frames[-1].scene.overlay.values)) == tried


async def test_while_the_terminal_is_behind_the_search_goes_on_with_no_frames():
    player, frames = RunPlayer(Run(spec_of()), UNTHROTTLED), []
    player.subscribe(lambda pace: frames.append(player.position))
    player.can_draw = lambda: not player.playing
    async with running(player):
        while not frames:
            await asyncio.sleep(0.001)
    assert frames[0] == 982
