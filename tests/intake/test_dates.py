import pytest

from winnow.intake.dates import read_dates

SPELLINGS = [
    "2024-07-03",
    "2024/7/3",
    "2024.7.3",
    "20240703",
    "2024年7月3日",
    "2024 年 07 月 03 号",
    "二〇二四年七月三日",
    "２０２４－０７－０３",
    "2024-07-03T08:30:00+08:00",
    "2024/7/3 8:30",
    "2024年7月3日上午8时",
    "2024年7月3日（星期三）",
    "45476",
    "45476.75",
    "3 July 2024",
    "July 3rd, 2024",
    "03-Jul-24",
]


@pytest.mark.parametrize("cell", SPELLINGS)
def test_each_spelling_gives_the_same_day(cell):
    assert read_dates([cell]) == [("2024-07-03", "")]


def test_chinese_tens_are_read():
    assert [day for day, _ in read_dates(["二〇二四年十月二十日", "二〇二四年十二月三十一日"])] == [
        "2024-10-20",
        "2024-12-31",
    ]


def test_the_column_decides_between_day_first_and_month_first():
    assert read_dates(["03/07/2024", "25/12/2024"])[0][0] == "2024-07-03"
    assert read_dates(["03/07/2024", "12/25/2024"])[0][0] == "2024-03-07"
    assert "day or the month" in read_dates(["03/07/2024", "25/12/2024", "12/25/2024"])[0][1]


@pytest.mark.parametrize(
    "cell", ["2024年7月", "7月3日", "2024", "2024-13-01", "soon", "July 2024", "3 July 20240703120000"]
)
def test_what_is_not_a_whole_date_is_not_guessed(cell):
    [(day, fault)] = read_dates([cell])
    assert day is None
    assert cell in fault


@pytest.mark.parametrize(
    "column", [["7/3/24", "7/13/24"], ["3.7.24", "13.7.24"], ["03/07/24", "25/12/24"], ["03/07/24", "14/07/2024"]]
)
def test_the_column_settles_dates_with_short_years(column):
    assert read_dates(column)[0] == ("2024-07-03", "")


@pytest.mark.parametrize("column", [["7/3/24"], ["24/07/03", "24/07/13"], ["23/12/01", "24/01/01"]])
def test_a_short_year_in_an_unsettled_column_is_not_guessed(column):
    assert all(day is None and "could have the" in fault for day, fault in read_dates(column))


def test_a_short_year_does_not_unsettle_the_full_ones():
    assert read_dates(["03/07/2024", "25/12/2024", "12/25/24"])[0][0] == "2024-07-03"
