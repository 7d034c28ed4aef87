"""Defaults for the libraries that Winnow uses. They read these variables when they are imported."""

import os

NO_TELEMETRY = {
    "DVC_NO_ANALYTICS": "1",
    "GX_ANALYTICS_ENABLED": "false",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "DO_NOT_TRACK": "1",
}
_TUNING = {
    # An idle OpenMP thread spins before it sleeps. By default it spins so long that one busy
    # neighbour on the machine makes training several times slower.
    "GOMP_SPINCOUNT": "10000",
    # oneDNN keeps a kernel and its buffers for each shape of product, and packed batches seldom
    # repeat a shape. With the default of 1,024 entries, these caches grow by gigabytes.
    "LRU_CACHE_CAPACITY": "64",
    "ONEDNN_PRIMITIVE_CACHE_CAPACITY": "128",
    # torch's large tensors come fresh from the kernel each time. In huge pages, they take far fewer page faults.
    "THP_MEM_ALLOC_ENABLE": "1",
}


def set_library_defaults() -> None:
    for name, value in (NO_TELEMETRY | _TUNING).items():
        os.environ.setdefault(name, value)
