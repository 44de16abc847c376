"""Surveys and checks on a real Dask cluster, with a process for each worker, on loopback."""

import psutil
import pytest

from decipher_tui.workbench import projects
from decipher_tui.workbench.chance import checking, claims, surveying
from decipher_tui.workbench.chance.cluster import Machines
from decipher_tui.workbench.runs import solving
from solver import Claim, DecipherError
from solver.progress import monitoring
from tests.projects import GREEK, LATIN, QUICK, make_cipher
from tests.surveys import make_survey

distributed = pytest.importorskip("distributed")


def local_cluster(workers):
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    )


def test_a_cluster_gives_the_results_of_threads_though_a_worker_is_killed(tmp_path):
    project, files = make_survey(tmp_path, strangers=3)
    with projects.open_project(project) as bench, local_cluster(2) as cluster:
        on_threads = surveying.survey(bench, files, leaders=1)
        surveying.forget(bench)
        machines, killed = Machines(cluster.scheduler_address), []

        def kill_a_busy_worker(_):
            for nanny in cluster.workers.values():
                worker = cluster.scheduler.workers.get(nanny.worker_address)
                if worker and worker.processing and not killed:
                    killed.append(nanny.pid)
                    psutil.Process(nanny.pid).kill()

        with monitoring(kill_a_busy_worker):
            assert surveying.survey(bench, files, None, machines, leaders=1) == on_threads
        assert killed and surveying.surveyed(bench).findings == on_threads

        with projects.open_project(make_cipher(tmp_path / "cipher.decipher")) as cipher:
            solving.solve(cipher, QUICK)
            by_solve, phases = checking.check(cipher), []
            with monitoring(lambda progress: phases.append(progress.phase)):
                assert checking.check(cipher, None, machines) == by_solve
            assert phases, "The saved verdict was given back, and the cluster did nothing."
            claim = Claim.of(cipher.problem(), zip(GREEK, LATIN, strict=True))
            assert claims.check(cipher, claim, machines) == claims.check(cipher, claim)


def test_a_scheduler_that_goes_away_gets_a_message(tmp_path):
    project, files = make_survey(tmp_path, strangers=0)
    with projects.open_project(project) as bench, local_cluster(0) as cluster:
        machines = Machines(cluster.scheduler_address)

        def close_when_busy(_):
            if cluster.scheduler.tasks:
                cluster.close()

        with pytest.raises(DecipherError, match=r"cluster at .* failed"), monitoring(close_when_busy):
            surveying.survey(bench, files, None, machines)
