import pytest

from clio_summarizer.content.grounding import is_grounded

PROFILE = """\
Table of 1,204 rows and 4 columns.
- station: text, 2 different values; "Alert" and "Eureka"
- date: date; 2024-03-01 to 2024-04-20
- ice_thickness_m: number; -0.5 to 2.468
- CO2: number; 410 to 425"""


@pytest.mark.parametrize(
    "sentence",
    [
        "Ice thickness and CO2 at two stations, Alert and Eureka, from March to April 2024.",
        "This table has 1204 rows of `ice_thickness_m` between −0.5 and 2.47.",
        "A CSV file of 1,204 ice readings since 2024-03-01, with CO2 of 410-425.",
        "It gives each station's ice thickness.",
    ],
)
def test_a_sentence_that_keeps_to_the_profile_passes(sentence):
    assert is_grounded(sentence, PROFILE)


@pytest.mark.parametrize(
    "sentence",
    [
        "Ice thickness at 12 stations.",
        "Ice thickness at five stations.",
        "Ice thickness of up to 2.9 m.",
        "Ice thickness from 0.5 m.",
        "Ice thickness since 2024-04-01.",
        "Ice thickness in June 2024.",
        "Ice thickness in Greenland.",
        "Antarctic ice thickness.",
        "Ice thickness and snow_depth.",
        'Ice thickness and "salinity".',
        "This table lists customer purchases.",
    ],
)
def test_an_invented_name_number_or_subject_fails(sentence):
    assert not is_grounded(sentence, PROFILE)
