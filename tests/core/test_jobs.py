import asyncio
import subprocess
import sys

import pytest

from tests.processes import ends
from tuigrid.core.errors import InputError
from tuigrid.core.jobs import JobError, run_job

JOBS = "tests.core.jobs_to_run:"


async def test_a_job_reports_progress_and_a_result():
    seen = []
    assert await run_job(JOBS + "add", {"numbers": [1, 2, 3]}, on_progress=seen.append) == 6
    assert seen == [1, 2, 3]


async def test_a_refusal_keeps_its_place_and_cause():
    with pytest.raises(InputError, match=r"a\.txt, line 3: too odd"):
        await run_job(JOBS + "refuse", {})


async def test_a_job_is_held_to_its_limits():
    with pytest.raises(JobError, match=r"limit of 0\.05 s"):
        await run_job(JOBS + "wait_for_ever", {}, seconds=0.05)
    if sys.platform == "linux":
        with pytest.raises(JobError, match="200 MB"):
            await run_job(JOBS + "hoard", {}, memory=200 << 20)


async def test_cancelling_ends_the_child():
    pids = asyncio.Queue()
    job = asyncio.create_task(run_job(JOBS + "wait_for_ever", {}, on_progress=pids.put_nowait))
    pid = await pids.get()
    job.cancel()
    await asyncio.wait([job])
    assert ends(pid, patience=0)


def test_a_child_does_not_outlive_a_killed_parent(pytestconfig):
    script = (
        "import asyncio; from tuigrid.core.jobs import run_job\n"
        f"asyncio.run(run_job('{JOBS}wait_for_ever', {{}}, on_progress=print))"
    )
    command = [sys.executable, "-uc", script]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=pytestconfig.rootpath) as parent:
        child = int(parent.stdout.readline())
        parent.kill()
    assert ends(child)
