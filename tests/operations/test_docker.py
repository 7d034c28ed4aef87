"""Static checks of docker/. test_cluster.py runs the images and the manifests."""

import re
import tomllib
from pathlib import Path

import pytest
import yaml

from winnow.cli.parser import build_parser

ROOT = Path(__file__).parents[2]
DOCKERFILE = (ROOT / "docker" / "Dockerfile").read_text()
SERVICES = yaml.safe_load((ROOT / "docker" / "compose.yaml").read_bytes())["services"]
FOLDER = ROOT / "docker" / "kubernetes"
KUSTOMIZATION = yaml.safe_load((FOLDER / "kustomization.yaml").read_bytes())
MANIFESTS = {
    (each["kind"], each["metadata"]["name"]): each
    for name in KUSTOMIZATION["resources"]
    for each in yaml.safe_load_all((FOLDER / name).read_bytes())
}
TEMPLATE = MANIFESTS["Deployment", "winnow"]["spec"]["template"]
CONTAINERS = {each["name"]: each for each in (*TEMPLATE["spec"]["initContainers"], *TEMPLATE["spec"]["containers"])}


@pytest.mark.parametrize("target", ["app", "train"])
def test_an_image_runs_as_the_user_that_the_manifests_expect(target):
    [stage] = (stage for stage in DOCKERFILE.split("\nFROM ") if stage.splitlines()[0].endswith(f" AS {target}"))
    user = TEMPLATE["spec"]["securityContext"]["runAsUser"]
    assert user != 0
    assert re.findall(r"^USER (\d+)", stage, re.MULTILINE) == [str(user)]


def test_the_only_outside_image_is_the_base_argument():
    stages = re.findall(r"^FROM (\S+) AS (\S+)$", DOCKERFILE, re.MULTILINE)
    assert {base for base, _ in stages} - {name for _, name in stages} == {"${BASE}"}


def test_the_build_context_holds_all_that_the_wheel_needs_and_no_state():
    rules = [line for line in (ROOT / ".dockerignore").read_text().splitlines() if not line.startswith("#")]
    allowed = {path.name for rule in rules if rule.startswith("!") for path in ROOT.glob(rule[1:])}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    needed = [project["project"]["readme"], *wheel["packages"], *wheel["force-include"]]
    assert rules[0] == "*"
    assert {Path(path).parts[0] for path in needed} <= allowed
    assert not {"workspace", "docker", ".venv", ".git"} & allowed


def test_compose_has_no_default_password():
    variables = [each for service in SERVICES.values() for each in service["environment"].items()]
    passwords = [value for name, value in variables if "PASSWORD" in name]
    passwords += [found[1] for _, value in variables if (found := re.search(r"://\w+:(.*)@", value))]
    assert len(set(passwords)) == 3
    assert all(re.fullmatch(r"\$\{\w+:\?[^}]+}", password) for password in passwords)


def test_compose_publishes_on_loopback_unless_told_otherwise_and_never_the_database():
    ports = {name: service["ports"] for name, service in SERVICES.items() if "ports" in service}
    assert ports == {"site": ["${WINNOW_SITE_ADDRESS:-127.0.0.1}:8000:8000"], "airflow-api": ["127.0.0.1:8080:8080"]}


def test_everything_that_keeps_running_has_a_health_check():
    assert {name for name, service in SERVICES.items() if "test" not in service.get("healthcheck", {})} == {"setup"}
    assert {name for name, container in CONTAINERS.items() if "livenessProbe" not in container} == {"setup"}


def test_the_site_is_started_with_options_that_exist_on_the_port_that_is_checked():
    for command in (SERVICES["site"]["command"], CONTAINERS["site"]["command"]):
        options = build_parser().parse_args(command[1:])
        assert (options.command, options.port) == ("serve", CONTAINERS["site"]["ports"][0]["containerPort"])
        assert SERVICES["site"]["healthcheck"]["test"][-1].endswith(f":{options.port}/health")


def test_the_manifests_provide_what_the_default_pod_refers_to(settings):
    cluster = settings.training.kubernetes
    assert KUSTOMIZATION["namespace"] == cluster.namespace
    assert ("ServiceAccount", cluster.service_account) in MANIFESTS
    assert MANIFESTS["PersistentVolumeClaim", cluster.volume_claim]["spec"]["accessModes"] == ["ReadWriteMany"]
    assert MANIFESTS["Service", "winnow-site"]["spec"]["selector"] == TEMPLATE["metadata"]["labels"]
    assert {path.name for path in FOLDER.iterdir()} == {"kustomization.yaml", *KUSTOMIZATION["resources"]}


def test_only_the_worker_has_rights_and_only_over_its_namespaces_pods():
    [role] = (body for (kind, _), body in MANIFESTS.items() if kind.endswith("Role"))
    [binding] = (body for (kind, _), body in MANIFESTS.items() if kind.endswith("RoleBinding"))
    assert (role["kind"], binding["kind"]) == ("Role", "RoleBinding")
    assert [subject["name"] for subject in binding["subjects"]] == [TEMPLATE["spec"]["serviceAccountName"]]
    assert {resource: set(rule["verbs"]) for rule in role["rules"] for resource in rule["resources"]} == {
        "pods": {"create", "get", "list", "patch", "delete"},
        "pods/log": {"get"},
        "events": {"list"},
    }


def test_only_the_scheduler_holds_the_clusters_token():
    assert TEMPLATE["spec"]["automountServiceAccountToken"] is False
    holders = [name for name, each in CONTAINERS.items() if "token" in [one["name"] for one in each["volumeMounts"]]]
    assert holders == ["scheduler"]


def test_the_manifests_hold_no_secret_and_no_privilege():
    assert "Secret" not in {kind for kind, _ in MANIFESTS}
    assert MANIFESTS["Namespace", "winnow"]["metadata"]["labels"]["pod-security.kubernetes.io/enforce"] == "restricted"
    for container in CONTAINERS.values():
        assert all("secretKeyRef" in variable["valueFrom"] for variable in container["env"])
        assert container["securityContext"] == {"allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}}
