#!/usr/bin/env python3
"""Builds one index from shards that the workers of a Dask cluster read.

    dask_index.py library.idx FILE... [--scheduler ADDRESS]

Each worker must see the files at these paths. Shards come back over the network, so it needs no place
to write. Without a scheduler, the workers are processes on this machine.
"""

import argparse
from collections.abc import Sequence

from distributed import Client, as_completed

import milpdist

#: Enough files to outweigh a task's overhead, and few enough to spread the large ones.
FILES_IN_A_SHARD = 50


def read_shard(files: Sequence[str]) -> milpdist.Index:
    # Dask already runs one task on each core.
    return milpdist.Index(files, threads=1)


def build(client: Client, files: Sequence[str], files_in_a_shard: int = FILES_IN_A_SHARD) -> milpdist.Index:
    shards = [files[start : start + files_in_a_shard] for start in range(0, len(files), files_in_a_shard)]
    whole = milpdist.Index()
    for _, shard in as_completed(client.map(read_shard, shards, pure=False), with_results=True):
        whole.add(shard)
    return whole


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("output")
    parser.add_argument("files", nargs="+")
    parser.add_argument("--scheduler")
    arguments = parser.parse_args()
    local = {} if arguments.scheduler else {"threads_per_worker": 1, "dashboard_address": None}
    with Client(arguments.scheduler, **local) as client:
        whole = build(client, arguments.files)
    # This keeps what the file already holds.
    print(f"{arguments.output}: {milpdist.index(whole, arguments.output).instances} instances")


if __name__ == "__main__":
    main()
