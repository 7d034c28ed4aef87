"""Times the graph's questions on a large synthetic graph, published the way the pipeline publishes.

    python bench/graph_queries.py [--events 200000] [--links 1000000] [--keep FOLDER]

Both ends of each link are drawn from one Zipf distribution, so there are hubs, and cycles among them.
Each time covers opening a connection, the query and building the records. Exits 1 if a p95 passes 100 ms.
CPU time (Linux only, and without parallel workers) shows how much of a slow result is a busy machine's.
"""

import argparse
import itertools
import math
import os
import random
import re
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from psycopg2.extensions import connection

from winnow.database.connections import Database
from winnow.graph import details, queries
from winnow.graph.merging.events import Event
from winnow.graph.merging.glossary import Glossary, load_glossary, packaged_entries
from winnow.graph.merging.keys import event_key
from winnow.graph.publishing import Graph, publish, published_hash
from winnow.graph.search import search
from winnow.records import Claim, Evidence, Mention, Report

Question = Callable[[connection, Any], Sequence[object]]
TARGET_MS = 100
HUBS = 20
PESTS = [entry for entry in packaged_entries() if entry.kind == "pest"][:40]
GRAINS = ["小麦", "稻谷", "玉米", "大豆", "大米", "高粱", "面粉", "花生"]
CHANGES = ["大量繁殖", "数量下降", "扩散", "死亡", "抗性增强", "发热", "霉变", "结露", "蛀食", "羽化", "产卵", "越冬"]


def make_events(count: int, glossary: Glossary, chance: random.Random) -> list[Event]:
    """Few words and many events, so that a two-character search matches thousands. Half have a second wording."""
    events = []
    for number in range(count):
        pest, stem = chance.choice(PESTS).term, chance.choice(GRAINS)
        stem += pest + chance.choice(CHANGES)
        name = f"{stem}{number}型"
        wordings = (name, f"仓内{name}")[: 1 + number % 2]
        events.append(Event(name, "development", (pest,), wordings, (event_key(name, glossary),), None))
    return events


def make_graph(name: str, events: Sequence[Event], links: int, chance: random.Random) -> Graph:
    weights = list(itertools.accumulate(1 / rank for rank in range(1, len(events) + 1)))
    # A ring through every event, then the rest by popularity.
    pairs = {(at, (at + 1) % len(events)) for at in range(len(events))}
    while missing := links - len(pairs):
        drawn = [chance.choices(range(len(events)), cum_weights=weights, k=missing) for _ in range(2)]
        pairs |= {(cause, effect) for cause, effect in zip(*drawn, strict=True) if cause != effect}
    reports = [
        Report(f"{at:016x}", "合成报告", str(date(2020, 1, 1) + timedelta(at % 2000)), "河南省", "bench", ("bench",))
        for at in range(max(links // 5, 1))
    ]
    evidence, strengths = [], dict[Claim, float]()
    for ends in chance.sample(sorted(pairs), links):
        cause, effect = (chance.choice(events[end].wordings) for end in ends)
        mention = Mention(cause, effect, "suppresses" if chance.random() < 0.15 else "promotes")
        evidence.append(Evidence(chance.choice(reports).id, f"{cause}导致{effect}。", mention))
        strengths[mention.claim] = chance.random()
    return Graph(name, reports, evidence, events, strengths, "bench", "bench", "nothing")


def timed(database: Database, ask: Question, about: Any) -> tuple[float, float, int]:
    """Milliseconds on the clock, milliseconds of CPU in this process and the server's, and the rows found."""
    started, used = time.perf_counter(), time.process_time()
    with database.transaction(snapshot=True) as snapshot:
        rows = len(ask(snapshot, about))
        record = Path(f"/proc/{snapshot.info.backend_pid}/schedstat")
        server = int(record.read_text().split()[0]) / 1e6 if record.exists() else math.nan
    return 1000 * (time.perf_counter() - started), 1000 * (time.process_time() - used) + server, rows


def measure(database: Database, glossary: Glossary, samples: int) -> bool:
    chance = random.Random(1)
    with database.transaction(snapshot=True) as snapshot, snapshot.cursor() as cursor:
        cursor.execute("SELECT effect_id, count(*) FROM winnow.links GROUP BY 1 ORDER BY 2 DESC, 1")
        degrees = cursor.fetchall()
        summary = queries.summary(snapshot)
        assert summary is not None
        print(f"{summary.events:,} events, {summary.links:,} links; the largest hub has {degrees[0][1]:,} links in")
        groups = {
            "any": [event for event, _ in chance.choices(degrees, k=samples)],
            "hubs": [event for event, _ in chance.choices(degrees[:HUBS], k=samples)],
        }
        sampled = details.events(snapshot, groups["any"])

    def found(snapshot: connection, words: str) -> Sequence[object]:
        return details.events(snapshot, search(snapshot, words, glossary, 20))

    questions: dict[str, Question] = {
        "causes": lambda snapshot, event: queries.related(snapshot, "causes", [event], 20),
        "effects": lambda snapshot, event: queries.related(snapshot, "effects", [event], 20),
        "controls": lambda snapshot, event: queries.related(snapshot, "controls", [event], 20),
        "chains from": lambda snapshot, event: queries.chains(snapshot, [event], None, 4, 10),
        "chains to": lambda snapshot, event: queries.chains_to(snapshot, [event], 4, 10),
        "chains between": lambda snapshot, event: queries.chains(snapshot, [event], [degrees[HUBS][0]], 4, 10),
    }
    # Any two neighbouring Chinese characters of any wording, whether or not they make a word.
    texts = [text for event in sampled for text in (event.name, *event.other_wordings)]
    short = [pair for text in texts for pair in re.findall(r"(?=(\D\D))", text)]
    cases: dict[str, tuple[Question, Sequence[Any]]] = {
        "search, whole name": (found, [event.name for event in sampled]),
        "search, two characters": (found, chance.choices(short, k=samples)),
        "search, alias": (found, chance.choices([alias for pest in PESTS for alias in pest.aliases], k=samples)),
        **{f"{name}, {group}": (ask, ids) for name, ask in questions.items() for group, ids in groups.items()},
    }
    print("| Question | Median ms | p95 ms | p95 CPU ms | Mean rows |\n|---|---|---|---|---|")
    slowest = 0.0
    for name, (ask, subjects) in cases.items():
        times, cpu, rows = zip(*(timed(database, ask, about) for about in subjects), strict=True)
        p95, cpu_p95 = (statistics.quantiles(each, n=20)[-1] for each in (times, cpu))
        slowest = max(slowest, p95)
        median, found_rows = statistics.median(times), statistics.fmean(rows)
        print(f"| {name} | {median:.0f} | {p95:.0f} | {cpu_p95:.0f} | {found_rows:.1f} |", flush=True)
    return slowest <= TARGET_MS


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--events", type=int, default=200_000)
    parser.add_argument("--links", type=int, default=1_000_000)
    parser.add_argument("--samples", type=int, default=200, help="questions of each kind")
    parser.add_argument("--keep", type=Path, help="keep the database in this folder, and use it again")
    options = parser.parse_args()
    if not options.events <= options.links <= options.events**2 // 20:
        parser.error("--links must lie between the number of events and a twentieth of its square")
    # Never the user's own database.
    os.environ.pop("WINNOW_DATABASE_URL", None)
    glossary, chance, name = load_glossary(), random.Random(0), f"bench {options.events} {options.links}"
    with tempfile.TemporaryDirectory() as scratch:
        database = Database(options.keep or Path(scratch))
        try:
            with database.transaction() as writing:
                if published_hash(writing) != name:
                    graph = make_graph(name, make_events(options.events, glossary, chance), options.links, chance)
                    started = time.perf_counter()
                    publish(writing, graph, set())
                    print(f"Published in {time.perf_counter() - started:.0f} s")
                    del graph
            before = os.getloadavg()[0]
            passed = measure(database, glossary, options.samples)
            print(f"Load average on {os.cpu_count()} cores: {before:.1f} before, {os.getloadavg()[0]:.1f} after")
        finally:
            database.server.stop()
    return not passed


if __name__ == "__main__":
    sys.exit(main())
