import pytest

from indicqe.corpora.parallel_filter import has_number_mismatch, is_wrong_script


@pytest.mark.parametrize(
    ("src", "ref", "expected"),
    [
        ("1,00,000 people in 2019", "२०१९ में 100000 लोग", False),
        ("3 doors", "तीन दरवाज़े", False),
        ("in 2019", "उस साल", True),
        ("3 doors in 2019", "2018 में 3 दरवाज़े", True),
        pytest.param("9" * 9000, "9" * 9000, False, id="long"),
    ],
)
def test_has_number_mismatch_compares_years_and_disjoint_numbers(src, ref, expected):
    assert has_number_mismatch(src, ref) == expected


def test_is_wrong_script_accepts_latin_names_and_secondary_scripts():
    assert not is_wrong_script("NASA ने नया उपग्रह भेजा।", "hi")
    assert not is_wrong_script("नदी गहरी है।", "sd")
    assert is_wrong_script("nadi gahri है", "hi")
