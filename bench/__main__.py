"""Times each feature beside its peer, through each interface, on a usual input and on ten times as much.

    pip install sentence-transformers accelerate spacy   # and spaCy's en_core_web_sm
    python -m bench WORKSPACE [NAME...]

The workspace needs live models, from `winnow run` and `winnow run news`, and NeuS and Baly for the news rows.
Its graph and models stay as they are. Each benchmark runs in a process of its own. Use an idle machine.
"""

import argparse
import multiprocessing
from pathlib import Path

from bench.speed import run
from bench.timing import HEADER

NAMES = (
    "commands",
    "scoring",
    "scorer_training",
    "summarising",
    "summariser_training",
    "lexicon",
    "replacing",
    "publishing",
    "night",
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("workspace", type=Path)
    parser.add_argument("names", metavar="NAME", nargs="*", help=", ".join(NAMES))
    parser.add_argument("--scale", type=float, default=1, help="multiplies every size")
    options = parser.parse_args()
    print(HEADER, flush=True)
    for name in options.names or NAMES:
        process = multiprocessing.get_context("spawn").Process(
            target=run, args=(name, options.workspace, options.scale)
        )
        process.start()
        process.join()
        if process.exitcode:
            parser.exit(1, f"{name} failed.\n")


if __name__ == "__main__":
    main()
