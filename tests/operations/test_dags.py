"""The DAGs' shape and policy."""

import json
import os
import subprocess
import sys
from datetime import timedelta
from types import SimpleNamespace

import psycopg2
import pytest
import yaml
from tests.miniature import configure

import winnow
from winnow.errors import DatabaseError, InputError
from winnow.operations.airflow.layout import PLANS, Layout
from winnow.operations.airflow.task_logs import prune_task_logs
from winnow.pipeline.definition import read_stages
from winnow.pipeline.runner import needs

PARSE = """
import json, runpy, sys, time
import airflow.sdk.definitions.dag, airflow.sdk.bases.operator, airflow.providers.standard.operators.empty
from airflow.serialization.serialized_objects import DagSerialization
started = time.process_time()
found = runpy.run_path(sys.argv[1])
seconds = time.process_time() - started
dags = [DagSerialization.to_dict(each) for each in found.values() if isinstance(each, airflow.sdk.DAG)]
print(json.dumps({"seconds": seconds, "modules": list(sys.modules), "dags": dags}))
"""


@pytest.fixture(scope="module", autouse=True)
def _airflow_home(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AIRFLOW_HOME", str(tmp_path_factory.mktemp("airflow")))
        yield


@pytest.fixture
def depot(tmp_path):
    return winnow.init(tmp_path / "depot", empty=True)


def build(project, plans=PLANS):
    from winnow.operations.airflow.dags import build_dags

    dags = build_dags(project.workspace.root, plans=plans)
    for dag in dags:
        dag.validate()
    return {dag.dag_id.removeprefix("winnow_"): dag for dag in dags}


def task(dag, name):
    return next(each for each in dag.tasks if each.task_id.rpartition(".")[2] == name)


def before(each):
    return {name.rpartition(".")[2] for name in each.get_flat_relative_ids(upstream=True)}


def awaited(dag):
    return {asset.name for asset in dag.timetable.asset_condition.objects}


def add_stages(project, **stages):
    path = project.workspace.pipeline
    pipeline = yaml.safe_load(path.read_bytes())
    for name, (group, source) in stages.items():
        pipeline["stages"][name] = {"desc": name, "deps": [source], "outs": [f"build/{name}"], "meta": {"group": group}}
    path.write_text(yaml.safe_dump(pipeline, sort_keys=False))


def test_every_stage_is_a_task_in_its_group_after_all_that_it_needs(depot):
    dags, stages = build(depot), read_stages(depot.workspace.pipeline)
    for name, needed in needs(stages).items():
        dag = next((plan.name for plan in PLANS if stages[name].group in plan.groups), "training")
        own = task(dags[dag], name)
        assert own.task_group.group_id.startswith(stages[name].group)
        caught_up = Layout(stages, PLANS[-1]).rechecked(name) if dag == "news" else []
        assert set(needed) <= before(own) | set(caught_up)
    assert {each.stage.group for each in dags["graph"].tasks if hasattr(each, "stage")} == {"prepare", "graph"}


def test_every_dag_runs_singly_with_time_limits_retry_policy_and_alerts(depot):
    for dag in build(depot).values():
        assert (dag.max_active_runs, dag.catchup) == (1, False)
        assert dag.dagrun_timeout > sum((each.execution_timeout for each in dag.tasks), timedelta())
        assert all(each.retry_policy and each.on_failure_callback and each.retries == 2 for each in dag.tasks)


def test_a_run_is_recorded_and_pushed_whatever_happened_and_its_state_hangs_on_every_task(depot):
    for dag in build(depot).values():
        [outcome] = dag.leaves
        regardless = {each.task_id for each in dag.tasks if each.trigger_rule == "all_done"}
        assert regardless == {"finish.record", "finish.push"}
        assert outcome.trigger_rule == "none_failed"
        assert outcome.upstream_task_ids == regardless | task(dag, "record").upstream_task_ids


def test_schedules_and_time_limits_are_settings(depot):
    changes = {"timezone": "Europe/Berlin", "graph": "5 4 * * *", "training": None, "training_minutes": 7}
    configure(depot, schedule=changes)
    dags = build(depot)
    clock = dags["graph"].timetable.timetable
    assert (clock.expression, str(clock.timezone)) == ("5 4 * * *", "Europe/Berlin")
    assert not dags["training"].timetable.can_be_scheduled
    assert task(dags["training"], "train_scorer_work").execution_timeout == timedelta(minutes=7)


@pytest.mark.parametrize("cron", ["0 1 * * *", None])
def test_the_graph_waits_for_an_asset_of_each_gate(depot, cron):
    configure(depot, schedule={"graph": cron})
    dags = build(depot)
    assert awaited(dags["graph"]) == {"winnow_live_scorer", "winnow_live_extractor"}
    assert {each.task_id.endswith("_verdict") for each in dags["training"].tasks if each.outlets} == {True}


def test_a_new_group_joins_the_training_dag_even_in_the_middle_of_another(depot, recwarn):
    add_stages(depot, edit=("editing", "build/pairs"), use=("scorer", "build/edit"))
    training = build(depot)["training"]
    assert {"prepare", "validate_pairs", "edit"} <= before(task(training, "use"))
    assert not [warning for warning in recwarn if "cycle" in str(warning.message)]


def test_a_new_lexicon_starts_the_news_dag_which_catches_up_if_it_starts_first(depot):
    dags = build(depot)
    assert awaited(dags["news"]) == {"winnow_find_synonyms"}
    assert [each.task_id for each in dags["lexicon"].tasks if each.outlets] == ["lexicon.find_synonyms"]
    layout = Layout(read_stages(depot.workspace.pipeline), PLANS[-1])
    assert layout.rechecked("replace_words") == ["validate_stances", "build_lexicon", "find_synonyms"]
    assert not {"train_summariser", "build_lexicon"} & {
        each.task_id.rpartition(".")[2] for each in dags["training"].tasks
    }


def test_the_lexicon_is_scheduled_only_once_news_is_in_use(depot):
    assert not build(depot)["lexicon"].timetable.can_be_scheduled
    (depot.workspace.data / "stances" / "mine.csv").touch()
    assert build(depot)["lexicon"].timetable.expression == "0 4 * * *"


def test_only_the_latest_runs_keep_their_task_logs(depot):
    configure(depot, history={"keep_runs": 2})
    logs = depot.workspace.state / "airflow" / "logs" / "dag_id=winnow_graph"
    for age, name in enumerate("cba"):
        (logs / f"run_id={name}").mkdir(parents=True)
        os.utime(logs / f"run_id={name}", (1000 - age, 1000 - age))
    prune_task_logs(depot.workspace, "winnow_graph")
    assert sorted(path.name for path in logs.iterdir()) == ["run_id=b", "run_id=c"]


@pytest.mark.parametrize("slip", [{"graph": "at one"}, {"timezone": "Beijing"}, {"retrys": 1}])
def test_after_a_slip_in_the_settings_the_dags_keep_their_last_schedule(depot, slip):
    configure(depot, schedule={"graph": "5 4 * * *"})
    build(depot)
    configure(depot, schedule=slip)
    assert build(depot)["graph"].timetable.timetable.expression == "5 4 * * *"


def caused(error, cause):
    error.__cause__ = cause
    return error


@pytest.mark.parametrize(
    ("error", "action"),
    [
        (caused(DatabaseError("PostgreSQL: gone"), psycopg2.OperationalError()), "retry"),
        (ConnectionResetError("reset"), "retry"),
        (caused(DatabaseError("PostgreSQL: duplicate key"), psycopg2.IntegrityError()), "fail"),
        (caused(InputError("mine.csv, row 2"), TimeoutError()), "fail"),
        (KeyError("a bug"), "fail"),
    ],
)
def test_only_what_may_pass_next_time_is_retried(depot, error, action):
    decision = task(build(depot)["graph"], "publish").retry_policy.evaluate(error, 1, 2)
    assert decision.action.value == action
    assert str(error) in decision.reason


def test_with_the_kubernetes_runner_every_training_stage_is_a_pod(depot):
    from airflow.providers.cncf.kubernetes.operators.pod import KubernetesPodOperator

    configure(depot, training={"runner": "kubernetes"})
    pods = [each for dag in build(depot).values() for each in dag.tasks if isinstance(each, KubernetesPodOperator)]
    trains = [name for name, stage in read_stages(depot.workspace.pipeline).items() if stage.trains]
    assert [pod.arguments[-2:] for pod in pods] == [[name, "--work-only"] for name in trains]
    assert [[each.stage.name for each in pod.downstream_list] for pod in pods] == [[name] for name in trains]


@pytest.mark.parametrize(
    ("status", "reason", "retryable"), [(1, "mine.csv, row 2", False), (137, "status 137 (OOMKilled)", True)]
)
def test_a_killed_pod_is_retried_and_one_that_names_its_cause_is_not(status, reason, retryable):
    from winnow.operations.airflow.pod_operator import pod_failure

    ended = SimpleNamespace(exit_code=status, reason="OOMKilled", message="Training\nwinnow: mine.csv, row 2\n")
    container = SimpleNamespace(state=SimpleNamespace(terminated=ended))
    failure = pod_failure(RuntimeError(), SimpleNamespace(status=SimpleNamespace(container_statuses=[container])))
    assert reason in failure.reason
    assert failure.retryable == retryable


def test_the_dag_file_parses_fast_without_torch_or_a_database(depot):
    [path] = (depot.workspace.root / "dags").glob("*.py")
    environment = os.environ | {"AIRFLOW__LOGGING__LOGGING_LEVEL": "ERROR"}
    done = subprocess.run([sys.executable, "-c", PARSE, path], env=environment, capture_output=True, check=True)
    parsed = json.loads(done.stdout.splitlines()[-1])
    assert len(parsed["dags"]) == len(PLANS)
    assert parsed["seconds"] < 2
    assert not {"torch", "transformers", "dvc", "great_expectations", "psycopg2"} & set(parsed["modules"])
    # An object's address in the stored form would make a new version of the DAG at every parse.
    assert " at 0x" not in json.dumps(parsed["dags"])
