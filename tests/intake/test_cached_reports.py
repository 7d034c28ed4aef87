from datetime import date

import pytest

from winnow.intake import reports, suites


@pytest.fixture
def night(tmp_path, settings, monkeypatch):
    """Checks the folder through the cache, holds that against reading everything, and says which files were read."""
    read, opened = reports._read, []
    monkeypatch.setattr(reports, "_read", lambda path, intake: opened.append(path.name) or read(path, intake))

    def run(**changes):
        paths, intake = sorted(tmp_path.glob("*.csv")), settings.intake.model_copy(update=changes)
        expected = reports.check_reports(paths, intake)
        opened.clear()
        assert reports.check_reports(paths, intake, tmp_path / "cache.sqlite") == expected
        return expected, opened

    return run


def test_only_new_files_are_read_until_a_name_or_a_setting_changes(night, tmp_path):
    ledger = "text,cause,effect\n仓顶漏雨,,\n12345,,\n,低温,霉变\n"
    (tmp_path / "a.csv").write_text(ledger, encoding="utf-8")
    assert night()[1] == ["a.csv"]
    (tmp_path / "b.csv").write_text(ledger + "仓顶漏雨,漏雨,受潮\n粮堆发热,,\n", encoding="utf-8")
    screened, opened = night()
    assert (opened, sorted(len(report.files) for report in screened.kept)) == (["b.csv"], [1, 2, 2])
    (tmp_path / "a.csv").rename(tmp_path / "c.csv")
    assert night()[1] == ["c.csv"]
    assert night(max_report_characters=4)[1] == ["b.csv", "c.csv"]


def test_a_night_with_no_new_file_runs_no_suite(tmp_path, settings, monkeypatch):
    (tmp_path / "a.csv").write_text("text\n仓顶漏雨\n", encoding="utf-8")
    arguments = [tmp_path / "a.csv"], settings.intake, tmp_path / "cache.sqlite"
    first = reports.check_reports(*arguments)
    monkeypatch.delattr(suites, "failures")
    assert reports.check_reports(*arguments) == first


def test_a_file_is_read_again_only_when_one_of_its_dates_comes_within_a_year(night, tmp_path, monkeypatch):
    (tmp_path / "a.csv").write_text("text,date\n仓顶漏雨,2024-07-03\n粮堆发热,2030-01-03\n", encoding="utf-8")
    for day, kept, read in [(1, 1, ["a.csv"]), (2, 1, []), (3, 2, ["a.csv"]), (4, 2, [])]:
        monkeypatch.setattr(suites, "latest_day", lambda day=day: date(2030, 1, day))
        screened, opened = night()
        assert (len(screened.kept), opened) == (kept, read)


def test_a_file_that_could_not_be_opened_is_tried_again(night, tmp_path):
    (tmp_path / "a.csv").touch()
    assert [list(night()[1]) for _ in range(2)] == [["a.csv"], ["a.csv"]]
