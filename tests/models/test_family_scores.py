"""A quick slice of the simulated benchmark for families, held to its targets."""

from benchmarks.family_verdicts.score import LEAST_FOUND, MOST_ALARMED, Score


def test_error_rates_meet_their_targets():
    score = Score(seed=11, each=1)
    assert score.alarmed <= MOST_ALARMED, list(score.shortfalls())
    assert score.found >= LEAST_FOUND, list(score.shortfalls())
