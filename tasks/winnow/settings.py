"""Every setting, parsed from params.yaml into typed, frozen models that reject unknown keys."""

from pathlib import Path
from typing import Any, Literal, Self
from zoneinfo import ZoneInfo

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from winnow.bundled_files import BUNDLED
from winnow.causal.plan import ScorerPlan
from winnow.errors import SettingsError
from winnow.files import replacing
from winnow.graph.extraction.plan import ExtractorPlan
from winnow.learning.plan import Plan
from winnow.news.detector.plan import DetectorPlan
from winnow.news.lexicon.plan import LexiconPlan
from winnow.news.replacement.plan import ReplacementPlan
from winnow.news.selection.plan import WritingPlan
from winnow.news.summariser.plan import SummariserPlan


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class IntakeSettings(Section):
    max_bad_share: float = Field(ge=0, le=1)
    max_file_megabytes: float = Field(gt=0)
    max_report_characters: int = Field(gt=0)


class GateSettings(Section):
    floors: dict[str, float]
    ceilings: dict[str, float]
    tolerance: float = Field(ge=0, le=1)
    max_decline: float = Field(ge=0, le=1)
    confidence: float = Field(gt=0.5, lt=1)


class TrainingDataSettings(Section):
    own_pairs: bool
    everyday_pairs: bool
    public: tuple[Literal["copa", "e-care", "xcopa-zh", "delta-causal", "cec"], ...]
    languages: tuple[Literal["zh", "en"], ...]
    written_edits: bool
    max_pairs: int | None = Field(gt=0)


class AugmentationSettings(Section):
    method: Literal["counterfactual", "paraphrase", "none"]
    pairs: Literal["unedited", "all"]
    max_pairs: int = Field(gt=0)


class RetrievalSettings(Section):
    method: Literal["dense", "tfidf", "keywords", "none"]
    passages: int = Field(gt=0)
    hints: int = Field(gt=0)


class LlmSettings(Section):
    model: str | None
    token_budget: int = Field(gt=0)
    concurrency: int = Field(gt=0, le=256)
    seconds: float = Field(gt=0)
    retries: int = Field(ge=0)
    temperature: float | None = Field(ge=0, le=2)
    max_reply_tokens: int = Field(gt=0)
    length_parameter: Literal["max_tokens", "max_completion_tokens"]
    response_format: Literal["json_schema", "json_object", "text"]
    extracts: bool

    @model_validator(mode="after")
    def _has_a_model(self) -> Self:
        if self.extracts and not self.model:
            raise ValueError("extracts needs a model")
        return self


class VerificationSettings(Section):
    judge: str | None
    entailment: float = Field(gt=0, le=1)
    max_distance: float = Field(gt=0, le=1)


class MergingSettings(Section):
    backbone: str | None
    similarity: float = Field(gt=0, le=1)
    judge: str | None
    entailment: float = Field(gt=0, le=1)


class ServingSettings(Section):
    int8: bool


class DatabaseSettings(Section):
    query_seconds: float = Field(gt=0)


class SiteSettings(Section):
    requests_per_minute: int = Field(gt=0)
    session_hours: float = Field(gt=0)


class ScheduleSettings(Section):
    timezone: str
    graph: str | None
    training: str | None
    lexicon: str | None
    news: str | None
    stage_minutes: float = Field(gt=0)
    training_minutes: float = Field(gt=0)
    retries: int = Field(ge=0)

    def zone(self) -> ZoneInfo:
        try:
            return ZoneInfo(self.timezone)
        except (KeyError, ValueError, OSError):
            raise SettingsError("params.yaml: schedule.timezone must be like Asia/Shanghai.") from None


class AlertSettings(Section):
    format: Literal["json", "slack", "dingtalk", "wecom", "feishu"]


class KubernetesSettings(Section):
    image: str
    namespace: str
    connection: str | None
    service_account: str | None
    volume_claim: str
    volume_sub_path: str | None
    gpus: int = Field(ge=0)
    cpu: str
    memory: str
    shared_memory: str
    node_selector: dict[str, str]
    tolerations: tuple[dict[str, str | int], ...]
    secrets: tuple[str, ...]
    image_pull_secrets: tuple[str, ...]
    scheduling_minutes: float = Field(gt=0)


class TrainingSettings(Section):
    runner: Literal["local", "kubernetes"]
    processes: int | None = Field(gt=0)
    kubernetes: KubernetesSettings


class HistorySettings(Section):
    keep_runs: int = Field(gt=0)


class Settings(Section):
    profile: str
    intake: IntakeSettings
    extractor: ExtractorPlan
    extractor_gate: GateSettings
    training_data: TrainingDataSettings
    augmentation: AugmentationSettings
    retrieval: RetrievalSettings
    retriever: Plan
    llm: LlmSettings
    verification: VerificationSettings
    scorer: ScorerPlan
    scorer_gate: GateSettings
    merging: MergingSettings
    lexicon: LexiconPlan
    replacement: ReplacementPlan
    detector: DetectorPlan
    summariser: SummariserPlan
    writing: WritingPlan
    summariser_gate: GateSettings
    serving: ServingSettings
    database: DatabaseSettings
    site: SiteSettings
    schedule: ScheduleSettings
    alerts: AlertSettings
    training: TrainingSettings
    history: HistorySettings


def load_settings(path: Path, profile: str | None = None) -> Settings:
    """The package's defaults, under the workspace's values, under those of the chosen profile."""
    values = overlay(_read(BUNDLED / "params.yaml"), _read(path))
    profiles = values.pop("profiles")
    chosen = str(profile or values["profile"])
    if not isinstance(profiles, dict) or not all(isinstance(each, dict | None) for each in profiles.values()):
        raise SettingsError(f"{path}: under `profiles`, each name is followed by the settings that it changes.")
    if chosen not in profiles:
        raise SettingsError(f"{path}: there is no profile {chosen!r}. Choose {', '.join(map(str, profiles))}.")
    try:
        return Settings.model_validate(overlay(values, profiles[chosen] or {}) | {"profile": chosen})
    except ValidationError as error:
        faults = (
            f"{'.'.join(map(str, fault['loc']))}: "
            + ("no such setting" if fault["type"].startswith(("extra", "unexpected")) else fault["msg"])
            for fault in error.errors()
        )
        raise SettingsError(f"{path}: {'; '.join(faults)}") from None


def save_profile(path: Path, profile: str) -> None:
    """Record the profile for later runs, and keep the file's comments."""
    from ruamel.yaml import YAML

    load_settings(path, profile)
    editor = YAML()
    editor.preserve_quotes, editor.width = True, 120
    values = editor.load(path) or {}
    if values.get("profile") != profile:
        values["profile"] = profile
        with replacing(path) as partial:
            editor.dump(values, partial)


def overlay(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    return base | {
        key: overlay(base[key], value) if isinstance(value, dict) and isinstance(base.get(key), dict) else value
        for key, value in changes.items()
    }


def _read(path: Path) -> dict[str, Any]:
    try:
        values = yaml.load(path.read_bytes(), yaml.CSafeLoader) or {}
    except (OSError, yaml.YAMLError) as error:
        raise SettingsError(f"{path} cannot be read as UTF-8 YAML: {' '.join(str(error).split())}") from None
    if not isinstance(values, dict):
        raise SettingsError(f"{path} must hold `name: value` lines.")
    return values
