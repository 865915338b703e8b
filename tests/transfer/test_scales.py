"""Limits given on other scales than the form's, or as a list in one cell."""

import pytest

from larp.foundation.errors import Refused
from tests.support.transfer import as_csv
from tests.transfer.test_signups import column, read

TOPICS = ("violence", "gore", "romance")


def grid(stem, steps, **options):
    rows = [["Ida", "ida@example.org", *steps], ["Tom", "tom@example.org", *[steps[0]] * 3]]
    return read(as_csv(["Name", "Email", *(stem.format(topic) for topic in TOPICS)], *rows), **options)


@pytest.mark.parametrize("stem", ["Comfort [{}]", "{}", "How do you feel about {}?", "{} (1-5)"])
@pytest.mark.parametrize(
    "scale",
    [
        "Green|Yellow|Red",
        "1|3|5",
        "5|3|1",
        "1|0|-1",
        "🟢|🟡|🔴",
        "++|o|--",
        "Grün|Gelb|Rot",
        "Love it|Meh|Keep it away from me",
    ],
)
def test_any_scale_is_asked_about_step_by_step_and_mapped_once_for_all_topics(stem, scale):
    steps = scale.split("|")
    answers = dict(zip(steps, ("fine", "off-screen", "no"), strict=True))
    unanswered = grid(stem, steps)
    assert (len(unanswered.lacks), [person.comfort for person in unanswered.people]) == (3, [{}, {}])
    assert len(grid(stem, steps, answers={steps[0]: "fine"}).lacks) == 2
    reading = grid(stem, steps, answers=answers)
    assert (reading.problems, reading.people[0].comfort) == ([], dict(zip(TOPICS, answers.values(), strict=True)))


def test_yes_and_no_can_mean_either_but_a_no_on_the_forms_own_scale_is_never_loosened():
    reversed_ = column("Is gore a limit?", "Yes", "No", answers={"Yes": "no", "No": "fine"})
    assert [person.comfort["gore"] for person in reversed_.people] == ["no", "fine"]
    with pytest.raises(Refused, match="only they can loosen"):
        column("Gore", "Fine", "No", answers={"No": "fine"})


def test_a_dash_for_a_blank_is_no_scale():
    assert column("Gore", "Fine", "-", "n/a", "-").lacks == []


def test_an_answer_that_does_not_exist_is_refused_with_those_that_do():
    with pytest.raises(Refused, match=r"“fien” is not an answer.*off-screen"):
        column("Gore", "Green", answers={"Green": "fien"})


def test_one_persons_own_words_are_not_shown_among_the_steps():
    reading = column("Gore", "Green", "Green", "Red", "not since the accident that I had two years ago")
    assert ("Green" in str(reading.problems), "accident" in str(reading.problems)) == (True, False)


@pytest.mark.parametrize(
    ("header", "answer"),
    {
        "Hard limits": "no",
        "What are your hard no's?": "no",
        "Limits": "no",
        "Lines": "no",
        "Triggers": "no",
        "Topics to avoid": "no",
        "Avoid": "no",
        "Content you do not want to play with": "no",
        "Themen, die du nicht spielen möchtest": "no",
        "Veils": "off-screen",
    }.items(),
)
def test_a_list_of_limits_is_read_and_gives_no_consent_to_the_rest(header, answer):
    reading = column(header, "Torture; slavery", "Folter und Blut", "None", "")
    assert [person.comfort for person in reading.people] == [
        {"torture": answer, "slavery": answer},
        {"torture": answer, "gore": answer},
        {},
        {},
    ]
    assert (reading.problems, [person.flags for person in reading.people]) == ([], [{}] * 4)


@pytest.mark.parametrize(
    "header", ["Soft limits", "Topics", "Themes you are OK with", "Témák", "Limits you don't mind"]
)
def test_a_list_of_topics_that_may_be_either_is_asked_about(header):
    assert [problem.column for problem in column(header, "Torture, Gore").lacks] == [header]
    reading = column(header, "Torture, Gore", "all but romance, gore", columns={header: "limits:fine"})
    assert [person.comfort for person in reading.people] == [{"torture": "fine", "gore": "fine"}, {}]


def test_a_listed_limit_beats_consent_in_another_column_and_an_unknown_one_is_kept_unquoted():
    reading = read(
        'Name,Email,Hard limits,Gore,Drugs\nIda,ida@example.org,"spiders, anything with alcohol, gore",Fine,Fine\n'
    )
    (ida,) = reading.people
    assert (ida.comfort, ida.other_limits) == ({"gore": "no", "drugs": "no"}, ["spiders, anything with alcohol, gore"])
    assert ["spiders" in each.message for each in reading.problems if each.column == "Hard limits"] == [False]
