"""The Great Expectations suites. Each expectation's description is what a user is told when it fails."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from typing import Any, get_args

from winnow.errors import PipelineError
from winnow.news.records import LONGEST_ARTICLE, LONGEST_TITLE, STANCES
from winnow.records import LONGEST_EVENT, Sign, Split

LONGEST_SENTENCE = 1000
_DAMAGE = "[\x00\ufffd\ud800-\udfff]"
NOT_ENGLISH = "it is not in English, the only language that the news line reads."


@dataclass(frozen=True)
class Check:
    """An expectation by name, so that Great Expectations (4 s to import) loads only when there are rows to check."""

    expectation: str
    description: str
    arguments: dict[str, Any]


def _check(expectation: str, description: str, **arguments: Any) -> Check:
    return Check(expectation, description, arguments)


def _length(column: str, shortest: int, longest: int) -> list[Check]:
    name = column.replace("_", " ")
    return [
        _check("ExpectColumnValuesToNotBeNull", column=column, description=f"the {name} is empty."),
        *_optional_length(column, shortest, longest),
    ]


def _optional_length(column: str, shortest: int, longest: int) -> list[Check]:
    name = column.replace("_", " ")
    return [
        _check(
            "ExpectColumnValueLengthsToBeBetween",
            column=column,
            min_value=shortest,
            max_value=longest,
            description=f"the {name} must be {shortest} to {longest:,} characters long.",
        ),
        _check(
            "ExpectColumnValuesToNotMatchRegex",
            column=column,
            regex=_DAMAGE,
            description=f"the {name} has NUL or damaged characters (�). Type it again.",
        ),
    ]


def _one_of(column: str, values: Sequence[str], told: str = "") -> Check:
    return _check(
        "ExpectColumnValuesToBeInSet",
        column=column,
        value_set=list(values),
        description=f"the {column} must be {told or ' or '.join(values)}.",
    )


def _never(column: str, told: str) -> Check:
    return _check("ExpectColumnValuesToBeNull", column=column, description=told)


def latest_day() -> date:
    return date.today() + timedelta(days=366)


def report_rows(longest: int, latest: date) -> list[Check]:
    return [
        *_length("text", 2, longest),
        _check(
            "ExpectColumnValuesToMatchRegex",
            column="text",
            regex=r"[^\W\d_]",
            description="the text has no words. Check that the columns line up.",
        ),
        _check(
            "ExpectColumnValuesToBeBetween",
            column="day",
            min_value=date(1900, 1, 1).toordinal(),
            max_value=latest.toordinal(),
            description="the date is before 1900 or more than a year ahead.",
        ),
        *_optional_length("region", 1, LONGEST_EVENT),
        *_optional_length("source", 1, LONGEST_EVENT),
        *_optional_length("cause", 1, LONGEST_EVENT),
        *_optional_length("effect", 1, LONGEST_EVENT),
        _one_of("sign", get_args(Sign), "promotes (促进) or suppresses (抑制)"),
    ]


def pair_rows() -> list[Check]:
    return [
        *_length("cause", 1, LONGEST_EVENT),
        *_length("effect", 1, LONGEST_EVENT),
        *_optional_length("edited_cause", 1, LONGEST_EVENT),
        *_optional_length("wrong_effect", 1, LONGEST_EVENT),
        *(
            _check("ExpectColumnValuesToBeNull", column=f"{name}_repeats", description=f"the {told} are the same.")
            for name, told in (
                ("effect", "cause and the effect"),
                ("edited_cause", "cause and the edited cause"),
                ("wrong_effect", "effect and the wrong effect"),
            )
        ),
        _one_of("sign", get_args(Sign), "promotes (促进) or suppresses (抑制)"),
        _one_of("label", ("true", "false"), "1 or 0"),
        _one_of("feedback", ("true", "false"), "1 or 0"),
        _one_of("split", get_args(Split)),
    ]


def sentence_rows() -> list[Check]:
    return [
        *_length("text", 2, LONGEST_SENTENCE),
        _never("misplaced", "each cause and effect must be a separate part of the text."),
        _one_of("split", get_args(Split)),
    ]


def story_rows() -> list[Check]:
    return [
        *_length("title", 1, LONGEST_TITLE),
        *_length("summary", 2, LONGEST_ARTICLE),
        _never("foreign", NOT_ENGLISH),
        _one_of("split", get_args(Split)),
    ]


def stance_rows() -> list[Check]:
    return [
        *_length("text", 2, LONGEST_ARTICLE),
        *_optional_length("title", 1, LONGEST_TITLE),
        *_optional_length("source", 1, LONGEST_EVENT),
        _check("ExpectColumnValuesToNotBeNull", column="stance", description="the stance is empty."),
        _one_of("stance", STANCES),
        _never("foreign", NOT_ENGLISH),
        _one_of("split", ("train", "test")),
    ]


def is_damaged(text: str) -> bool:
    return re.search(_DAMAGE, text) is not None


def between_rows() -> list[Check]:
    """For labelled rows of all files together, the most protected split first."""
    return [
        _never("contradicts", "another row gives the same text another label."),
        _never("leaks", "it repeats, reverses or edits a row of another split, which would leak between them."),
    ]


def whole_set(columns: Sequence[str], splits: Sequence[str]) -> list[Check]:
    """Row expectations pass on an empty table, so what is left after them is checked as a whole."""
    return [
        _check("ExpectTableRowCountToBeBetween", min_value=1, description="there are no usable rows."),
        _check("ExpectTableColumnsToMatchSet", column_set=list(columns), description="a column is missing."),
        _check("ExpectColumnValuesToBeUnique", column="key", description="a row is repeated."),
        *(
            _check(
                "ExpectColumnDistinctValuesToContainSet",
                column="split",
                value_set=[split],
                description=f"the {split} split has no usable rows.",
            )
            for split in splits
        ),
    ]


@cache
def _batch_definition() -> Any:
    import great_expectations as gx
    from great_expectations.data_context.types.base import ProgressBarsConfig

    context = gx.get_context(mode="ephemeral")
    context.variables.progress_bars = ProgressBarsConfig(globally=False)
    return (
        context.data_sources.add_pandas("intake")
        .add_dataframe_asset("rows")
        .add_batch_definition_whole_dataframe("all")
    )


def failures(columns: Mapping[str, Sequence[object]], expectations: Sequence[Check]) -> list[tuple[str, list[int]]]:
    """Each failed expectation's description, in the suite's order, with the rows that fail it."""
    import great_expectations as gx
    import pandas

    frame = pandas.DataFrame(
        {name: [value or None for value in values] for name, values in columns.items()}, dtype=object
    )
    batch = _batch_definition().get_batch({"dataframe": frame})
    built = [
        getattr(gx.expectations, each.expectation)(description=each.description, **each.arguments)
        for each in expectations
    ]
    suite = gx.ExpectationSuite(name="intake", expectations=built)
    failed = {}
    for result in batch.validate(suite, result_format="COMPLETE").results:
        if not result.success:
            if not result.result and result.exception_info.get("raised_exception", True):
                raise PipelineError(f"A data check could not run: {result.exception_info}")
            failed[result.expectation_config.description] = result.result.get("unexpected_index_list", [])
    return [(each.description, failed[each.description]) for each in expectations if each.description in failed]
