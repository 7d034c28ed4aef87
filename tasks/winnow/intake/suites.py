"""The Great Expectations suites. Each expectation's description is what a user is told when it fails."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from functools import cache
from typing import Any, get_args

import great_expectations as gx
import pandas
from great_expectations import expectations as expect
from great_expectations.data_context.types.base import ProgressBarsConfig

from winnow.errors import PipelineError
from winnow.records import LONGEST_EVENT, Sign, Split

LONGEST_SENTENCE = 1000
_DAMAGE = "[\x00\ufffd]"


def _length(column: str, shortest: int, longest: int) -> list[Any]:
    name = column.replace("_", " ")
    return [
        expect.ExpectColumnValuesToNotBeNull(column=column, description=f"the {name} is empty."),
        *_optional_length(column, shortest, longest),
    ]


def _optional_length(column: str, shortest: int, longest: int) -> list[Any]:
    name = column.replace("_", " ")
    return [
        expect.ExpectColumnValueLengthsToBeBetween(
            column=column,
            min_value=shortest,
            max_value=longest,
            description=f"the {name} must be {shortest} to {longest:,} characters long.",
        ),
        expect.ExpectColumnValuesToNotMatchRegex(
            column=column, regex=_DAMAGE, description=f"the {name} has NUL or damaged characters (�). Type it again."
        ),
    ]


def _one_of(column: str, values: Sequence[str], told: str = "") -> Any:
    return expect.ExpectColumnValuesToBeInSet(
        column=column, value_set=list(values), description=f"the {column} must be {told or ' or '.join(values)}."
    )


def _never(column: str, told: str) -> Any:
    return expect.ExpectColumnValuesToBeNull(column=column, description=told)


def report_rows(longest: int) -> list[Any]:
    latest = date.today() + timedelta(days=366)
    return [
        *_length("text", 2, longest),
        expect.ExpectColumnValuesToMatchRegex(
            column="text", regex=r"[^\W\d_]", description="the text has no words. Check that the columns line up."
        ),
        expect.ExpectColumnValuesToBeBetween(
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


def pair_rows() -> list[Any]:
    return [
        *_length("cause", 1, LONGEST_EVENT),
        *_length("effect", 1, LONGEST_EVENT),
        *_optional_length("edited_cause", 1, LONGEST_EVENT),
        *_optional_length("wrong_effect", 1, LONGEST_EVENT),
        *(
            expect.ExpectColumnValuesToBeNull(column=f"{name}_repeats", description=f"the {told} are the same.")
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


def sentence_rows() -> list[Any]:
    return [
        *_length("text", 2, LONGEST_SENTENCE),
        _never("misplaced", "each cause and effect must be a separate part of the text."),
        _one_of("split", get_args(Split)),
    ]


def between_rows() -> list[Any]:
    """For labelled rows of all files together, the most protected split first."""
    return [
        _never("contradicts", "another row gives the same text another label."),
        _never("leaks", "it repeats, reverses or edits a row of another split, which would leak between them."),
    ]


def whole_set(columns: Sequence[str], splits: Sequence[str]) -> list[Any]:
    """Row expectations pass on an empty table, so what is left after them is checked as a whole."""
    return [
        expect.ExpectTableRowCountToBeBetween(min_value=1, description="there are no usable rows."),
        expect.ExpectTableColumnsToMatchSet(column_set=list(columns), description="a column is missing."),
        expect.ExpectColumnValuesToBeUnique(column="key", description="a row is repeated."),
        *(
            expect.ExpectColumnDistinctValuesToContainSet(
                column="split", value_set=[split], description=f"the {split} split has no usable rows."
            )
            for split in splits
        ),
    ]


@cache
def _batch_definition() -> Any:
    context = gx.get_context(mode="ephemeral")
    context.variables.progress_bars = ProgressBarsConfig(globally=False)
    return (
        context.data_sources.add_pandas("intake")
        .add_dataframe_asset("rows")
        .add_batch_definition_whole_dataframe("all")
    )


def failures(columns: Mapping[str, Sequence[object]], expectations: Sequence[Any]) -> list[tuple[str, list[int]]]:
    """Each failed expectation's description, in the suite's order, with the rows that fail it."""
    frame = pandas.DataFrame(
        {name: [value or None for value in values] for name, values in columns.items()}, dtype=object
    )
    batch = _batch_definition().get_batch({"dataframe": frame})
    suite = gx.ExpectationSuite(name="intake", expectations=list(expectations))
    failed = {}
    for result in batch.validate(suite, result_format="COMPLETE").results:
        if not result.success:
            if not result.result and result.exception_info.get("raised_exception", True):
                raise PipelineError(f"A data check could not run: {result.exception_info}")
            failed[result.expectation_config.description] = result.result.get("unexpected_index_list", [])
    return [(each.description, failed[each.description]) for each in expectations if each.description in failed]
