import pytest

from winnow.graph.merging.places import province


@pytest.mark.parametrize(
    ("region", "expected"),
    [
        ("郑州市", "河南省"),
        ("河南", "河南省"),
        ("中央储备粮南宁直属库", "广西壮族自治区"),
        ("北京市朝阳区", "北京市"),
        ("廣東省", "广东省"),
        ("海南藏族自治州", "青海省"),
        ("Wuhan, China", "湖北省"),
    ],
)
def test_a_region_rolls_up_to_its_province(region: str, expected: str) -> None:
    assert province(region) == expected


@pytest.mark.parametrize("region", ["", "Texas", "3号仓", "南京路", "朝阳区"])
def test_a_region_that_names_no_known_place_has_no_province(region: str) -> None:
    assert province(region) is None
