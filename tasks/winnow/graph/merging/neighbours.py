"""Finds near vectors with FAISS."""

import faiss
import numpy as np
from numpy.typing import NDArray

_NEIGHBOURS = 16
_MOST_FOR_EXACT_SEARCH = 4096
_LISTS_SEARCHED = 4


def near_rows(vectors: NDArray[np.float32], similarity: float) -> list[list[int]]:
    """For each unit vector, the nearest rows that are at least this similar, nearest first."""
    count, width = vectors.shape
    index: faiss.Index
    if count <= _MOST_FOR_EXACT_SEARCH:
        index = faiss.IndexFlatIP(width)
    else:
        # Inverted lists come out the same on every run. A graph index built by several threads does not.
        lists = faiss.IndexIVFFlat(faiss.IndexFlatIP(width), width, int(count**0.5), faiss.METRIC_INNER_PRODUCT)
        lists.cp.niter, lists.cp.max_points_per_centroid, lists.cp.spherical = 5, 40, True
        lists.nprobe = _LISTS_SEARCHED
        lists.train(vectors)
        index = lists
    index.add(vectors)
    scores, rows = index.search(vectors, min(count, _NEIGHBOURS))
    return [found[close].tolist() for found, close in zip(rows, scores >= similarity, strict=True)]
