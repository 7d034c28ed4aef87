import pytest

import winnow
from winnow.bundled_files import BUNDLED
from winnow.errors import InputError, SettingsError
from winnow.settings import load_settings, save_profile


@pytest.fixture
def params(tmp_path):
    def write(text):
        (tmp_path / "params.yaml").write_text(text)
        return tmp_path / "params.yaml"

    return write


@pytest.mark.parametrize("profile", ["quick", "full", "paper"])
def test_every_shipped_profile_is_valid(profile):
    assert load_settings(BUNDLED / "params.yaml", profile).profile == profile


def test_a_file_from_before_a_setting_existed_gets_its_default(params, settings):
    loaded = load_settings(params("scorer: {epochs: 3}"))
    assert (loaded.scorer.epochs, loaded.scorer.backbone) == (3, settings.scorer.backbone)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("scorer: {epoch: 3}", "scorer.epoch: no such setting"),
        ("scoring: {}", "scoring: no such setting"),
        ("scorer: {epochs: -1}", "epochs must be above 0"),
        ("intake: {max_bad_share: lots}", "intake.max_bad_share"),
        ("profile: fast", "no profile 'fast'"),
        ("scorer: [", "YAML"),
    ],
)
def test_a_bad_setting_is_named(params, text, named):
    with pytest.raises(SettingsError, match=named):
        load_settings(params(text))


def test_a_profile_is_saved_and_comments_stay(params):
    path = params("# mine\nprofile: quick\nprofiles:\n  mine: {scorer: {epochs: 7}}\n")
    save_profile(path, "mine")
    assert load_settings(path).scorer.epochs == 7
    assert "# mine" in path.read_text()


def test_init_again_upgrades_the_pipeline_and_keeps_the_settings(tmp_path):
    workspace = winnow.init(tmp_path).workspace
    workspace.pipeline.write_text("stages: {}")
    workspace.params.write_text("profile: full")
    winnow.init(tmp_path)
    assert workspace.pipeline.read_bytes() == (BUNDLED / "dvc.yaml").read_bytes()
    assert workspace.params.read_text() == "profile: full"


def test_init_does_not_overwrite_another_dvc_project(tmp_path):
    (tmp_path / "dvc.yaml").write_text("theirs")
    with pytest.raises(InputError, match="another project"):
        winnow.init(tmp_path)
    assert (tmp_path / "dvc.yaml").read_text() == "theirs"


def test_a_workspace_of_a_newer_release_is_refused(tmp_path):
    winnow.init(tmp_path, empty=True)
    (tmp_path / ".winnow" / "format").write_text("9999")
    with pytest.raises(InputError, match="newer release"):
        winnow.init(tmp_path)


AS_SAVED = "# 粮库的设置\r\nprofile: quick\r\nscorer: {epochs: 3}\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_read_the_same_however_they_were_saved(params, encoding):
    path = params("profile: quick\nscorer: {epochs: 3}")
    clean = load_settings(path), load_settings(path, "full")
    path.write_bytes(AS_SAVED.encode(encoding))
    assert load_settings(path) == clean[0]
    save_profile(path, "full")
    assert load_settings(path) == clean[1]


def test_settings_in_gb18030_are_refused_for_their_encoding(params):
    path = params("")
    path.write_bytes(AS_SAVED.encode("gb18030"))
    with pytest.raises(SettingsError, match="cannot be read as UTF-8"):
        load_settings(path)
