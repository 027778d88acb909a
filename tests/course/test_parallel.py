import subprocess
import sys
from textwrap import dedent

JOBS = """
    import multiprocessing, os, pathlib, time

    def square(n):
        # The first job waits until a helper has taken one, so both kinds of process take part.
        if multiprocessing.parent_process():
            pathlib.Path("helped").touch()
            if pathlib.Path("crash").exists():
                os._exit(1)
        while not pathlib.Path("helped").exists():
            time.sleep(0.01)
        return n * n
"""
UNGUARDED = """
    from jobs import square
    from sitegen.course.parallel import share_out
    print("started")
    done = sorted(share_out(square, range(6), 1))
    print([value for _, value in done])
"""


def output_of(folder):
    command = [sys.executable, "script.py"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120)
    return done.stdout + done.stderr


def test_a_script_with_no_main_guard_runs_once(write):
    folder = write({"jobs.py": JOBS, "script.py": UNGUARDED})
    assert output_of(folder) == "started\n[0, 1, 4, 9, 16, 25]\n"


def test_the_jobs_of_a_helper_that_dies_are_done_anyway(write):
    folder = write({"jobs.py": JOBS, "script.py": UNGUARDED, "crash": ""})
    assert output_of(folder) == "started\n[0, 1, 4, 9, 16, 25]\n"


def test_a_helper_writes_numbers_in_the_same_notation(write):
    jobs = "from sitegen.wording.numbers import show\n" + dedent(JOBS).replace(
        "n * n", "show(n / 2)"
    )
    script = """
        from jobs import square
        from sitegen.course.parallel import share_out
        from sitegen.wording.notation import Notation, written_in
        with written_in(Notation(",", ".")):
            print(*(text for _, text in sorted(share_out(square, [1, 3, 5], 1))))
    """
    assert output_of(write({"jobs.py": jobs, "script.py": script})) == "0,5 1,5 2,5\n"
