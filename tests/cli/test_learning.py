"""The refusals of `play` and `practice`, and lessons that name a program."""

import pytest

from tests.support import write_lesson_with_program


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("play 0", "from 1"),
        ("play --given 9", "1 to 7"),
        ("play --given x", "--given"),
        ("play --given 2 --pin 1,-1,-1,-1", "not both"),
        ("play --pin 0,0,-1,-1", "attack each other"),
        ("play 5", "needs a terminal"),
        ("practice --questions 0", "all, or a number from 1 to 100"),
        ("practice --questions some", "all, or a number from 1 to 100"),
    ],
)
def test_bad_input_is_named(cli, line, cause):
    ran = cli(*line.split())
    assert ran.code == 2 and cause in ran.err


@pytest.mark.parametrize("command", ["figure", "record -o run.jsonl", "solve", "practice"])
def test_a_lessons_program_runs_only_with_trust(cli, tmp_path, command):
    lesson, evidence = write_lesson_with_program(tmp_path)
    ran = cli(*command.split(), "--lesson", lesson)
    assert ran.code == 2 and "--trust" in ran.err and not evidence.exists()
    ran = cli(*command.split(), "--lesson", lesson, "--trust")
    assert evidence.exists() and "--trust" not in ran.err


def test_watch_does_not_run_it_before_the_screen_has_asked_and_the_course_needs_no_trust(
    cli, tmp_path
):
    lesson, evidence = write_lesson_with_program(tmp_path)
    assert "needs a terminal" in cli("--lesson", lesson).err and not evidence.exists()
    assert cli("figure", "--lesson", "mistakes").code == 0
