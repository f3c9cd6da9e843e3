"""Many tables of four people on one process, while further tables play against `expert`.

python -m benchmarks.load
python -m benchmarks.load --beside COMMIT --runs 3

Each table moves every two seconds. Then the same tables move ever faster, until the server
falls behind. The client runs on the same machine, and its own delays are counted too. No move
can be faster than the disk, so each row gives the slowest fsync of a scratch file in that stage.

Each table is a family's. With --beside, that commit and this tree also take turns at serving plain
tables, which every release has.
"""

import argparse
import asyncio
import gc
import os
import random
import shutil
import subprocess
import time
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory, TemporaryFile
from typing import NamedTuple

import psutil

from benchmarks.crowd import TableClients, cpu_seconds, machine, run
from tests.serving import Server

INTERVAL = 2.0
SHORTER_INTERVALS = (1.0, 0.7, 0.5, 0.4, 0.3)
P99_TARGET = 0.1


class Stage(NamedTuple):
    moves_per_second: float
    p50: float
    p99: float
    cpu_per_move: float


async def keep_moving(table, interval, seconds):
    """Moves on a fixed schedule, timed from when each was due, so that a backlog is counted."""
    began = time.perf_counter()
    due, waits = began + random.uniform(0, interval), []
    while max(due, time.perf_counter()) < began + seconds:
        await asyncio.sleep(due - time.perf_counter())
        late = max(0, time.perf_counter() - due)
        waits.append(late + await table.move())
        due += interval
    return waits


def slowest_flush(seconds):
    slowest, end = 0, time.perf_counter() + seconds
    with TemporaryFile(buffering=0) as file:
        while (began := time.perf_counter()) < end:
            file.write(b".")
            os.fsync(file.fileno())
            slowest = max(slowest, time.perf_counter() - began)
            time.sleep(0.1)
    return slowest


def workers(server):
    return psutil.Process(server.process.pid).children()


def worker_seconds(server):
    return sum(sum(worker.cpu_times()[:2]) for worker in workers(server))


async def stage(server, tables, experts, interval, seconds):
    """Prints one row."""
    began, cpu, worker_cpu = time.perf_counter(), cpu_seconds(server), worker_seconds(server)
    flush, *waits = await asyncio.gather(
        asyncio.to_thread(slowest_flush, seconds),
        *[keep_moving(table, interval, seconds) for table in tables],
        *[keep_moving(table, INTERVAL, seconds) for table in experts],
    )
    elapsed, cpu = time.perf_counter() - began, cpu_seconds(server) - cpu
    waits = [wait for at_table in waits[: len(tables)] for wait in at_table]
    percentiles = quantiles(waits, n=100)
    memory = psutil.Process(server.process.pid).memory_info().rss
    worker_memory = sum(worker.memory_info().rss for worker in workers(server))
    print(
        f"every {interval:.1f} s: {len(waits) / elapsed:5.0f} moves/s, "
        f"p50 {percentiles[49] * 1e3:6.1f} ms, p99 {percentiles[98] * 1e3:6.1f} ms, "
        f"max {max(waits) * 1e3:4.0f} ms, slowest flush {flush * 1e3:3.0f} ms; "
        f"server {cpu / elapsed:4.0%} CPU, "
        f"{memory / 1e6:.0f} MB; "
        f"experts {(worker_seconds(server) - worker_cpu) / elapsed:3.0%} CPU, "
        f"{worker_memory / 1e6:.0f} MB",
        flush=True,
    )
    return Stage(len(waits) / elapsed, percentiles[49], percentiles[98], cpu / len(waits))


async def until_warm(server):
    """Waits until the experts' process has compiled its code, which is when it stops using CPU."""
    before = -1
    while (now := worker_seconds(server)) > before:
        before = now
        await asyncio.sleep(1)


async def measure(server, create_table, options):
    experts = [
        await TableClients.create(server.port, 1, bots="expert") for _ in range(options.experts)
    ]
    await until_warm(server)
    tables = []
    while (wanted := options.tables - len(tables)) > 0:
        tables += await asyncio.gather(*[create_table(server.port) for _ in range(min(wanted, 20))])
    gc.disable()  # the client's collections would count as server latency
    stages = [await stage(server, tables, experts, INTERVAL, options.seconds)]
    for interval in SHORTER_INTERVALS[: options.steps]:
        stages.append(await stage(server, tables, experts, interval, options.seconds / 4))
        if stages[-1].p99 > P99_TARGET:
            break
    gc.enable()
    for table in tables + experts:
        await table.close()
    return stages


def one_run(create_table, env, options):
    with TemporaryDirectory() as folder, Server(folder, "--no-rate-limit", env=env) as server:
        stages = run(measure(server, create_table, options))
        print(f"Moves that steady made for a busy expert: {server.log.count('too busy')}")
    return stages


def unpacked(commit, folder):
    """The environment in which `klopfes` is that commit's."""
    archive = Path(folder) / "source.tar"
    subprocess.run(["git", "archive", "--output", archive, commit, "src"], check=True)
    shutil.unpack_archive(archive, folder)
    return {"PYTHONPATH": f"{folder}/src"}


def summarise(results):
    """Medians over the runs. CPU is compared run by run, since a machine's speed drifts."""
    peer_name, peer = next(iter(results.items()))
    for name, runs in results.items():
        first = [stages[0] for stages in runs]
        tails = sorted(stage.p99 * 1e3 for stage in first)
        most = median(max(stage.moves_per_second for stage in stages) for stages in runs)
        ratio = median(
            ours.cpu_per_move / theirs[0].cpu_per_move
            for ours, theirs in zip(first, peer, strict=True)
        )
        print(
            f"{name}: p50 {median(stage.p50 for stage in first) * 1e3:.0f} ms, "
            f"p99 {median(tails):.0f} ms ({tails[0]:.0f} to {tails[-1]:.0f}), "
            f"at most {most:.0f} moves/s, "
            f"{median(stage.cpu_per_move for stage in first) * 1e6:.0f} µs of CPU a move"
            + ("" if name == peer_name else f", {ratio:.2f} times {peer_name}")
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1000, help="each needs 8 open files")
    parser.add_argument("--experts", type=int, default=20, help="tables of three experts")
    parser.add_argument("--seconds", type=float, default=40)
    parser.add_argument(
        "--steps", type=int, default=len(SHORTER_INTERVALS), help="faster stages to try"
    )
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--beside", metavar="COMMIT", help="an earlier release, as the peer")
    options = parser.parse_args()
    print(f"{machine()}; {options.tables} tables, and {options.experts} against expert")
    with TemporaryDirectory() as folder:
        sides = {}
        if options.beside:
            sides[options.beside] = TableClients.create, unpacked(options.beside, folder)
            sides["plain tables"] = TableClients.create, None
        sides["families"] = TableClients.create_in_family, None
        results = {name: [] for name in sides}
        for _ in range(options.runs):
            for name, (create_table, env) in sides.items():
                print(name, flush=True)
                results[name].append(one_run(create_table, env, options))
    summarise(results)


if __name__ == "__main__":
    main()
