"""Whether a model's sentence about a dataset keeps to the profile that it was shown.

Every number must be in the profile, perhaps rounded. So must every name: a word that is quoted, or has a
capital, a digit or an underscore. And the sentence must mention something that is particular to the file.
The check errs towards refusal, since the profile's own label is always at hand.
"""

import re

_NUMBER = re.compile(r"(?:(?<![\w.])-)?(?<![\w.])\d+(?:,\d{3}(?!\d))*(?:\.\d+)?(?:e[-+]?\d+)?")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_WORD = re.compile(r"\w+")
_QUOTED = re.compile(r"[\"`“]([^\"`”]+)[\"`”]|(?<!\w)'([^']+)'(?!\w)")
_STEM = 5

_COUNTS = "two three four five six seven eight nine ten eleven twelve"
_MONTHS = "january february march april may june july august september october november december"
_GENERAL = """
    a about above across all an and annual are array arrays as at attributes between by collection column
    columns contains csv daily data dataset date dates describes different each excel file for from group has
    holds hourly in includes integer is it its list lists measurements missing monthly more note number
    numbers observations of on other per provides ranges readings record records results row rows sample
    sampled series sheet shows spreadsheet such summary table tabular text that the there these they this time
    to tsv units value values variable variables with workbook yearly
"""
_GENERAL_WORDS = frozenset(_GENERAL.split())


def is_grounded(sentence: str, profile: str) -> bool:
    sentence = sentence.replace("−", "-")
    known = _words(profile) | _words(profile.replace("_", " "))
    known |= {month for index, month in enumerate(_MONTHS.split(), 1) if f"-{index:02}-" in profile}
    particular = {word[:_STEM] for word in known - _GENERAL_WORDS if not word.isdigit()}
    mentioned = {word[:_STEM] for word in _words(sentence) - _GENERAL_WORDS}
    return (
        not particular.isdisjoint(mentioned)
        and _names(sentence) <= known | _GENERAL_WORDS | set(_COUNTS.split())
        and all(date in profile for date in _DATE.findall(sentence))
        and _numbers_are_known(sentence, profile)
    )


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold()))


def _names(sentence: str) -> set[str]:
    words = _WORD.findall(_NUMBER.sub(" ", sentence))
    names = [word for word in words if not word.isalpha() or word != word.lower()]
    return _words(" ".join(names + [double or single for double, single in _QUOTED.findall(sentence)]))


def _numbers_are_known(sentence: str, profile: str) -> bool:
    facts = [float(number.replace(",", "")) for number in _NUMBER.findall(profile)]
    words = _words(sentence)
    counts = [str(count) for count, word in enumerate(_COUNTS.split(), 2) if word in words]
    for written in _NUMBER.findall(sentence) + counts:
        claim, places = float(written.replace(",", "")), len(written.partition(".")[2])
        if claim not in facts and not (places and any(round(fact, places) == claim for fact in facts)):
            return False
    return True
