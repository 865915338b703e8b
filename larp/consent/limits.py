"""What calibration answers mean. Silence is never a yes."""

from collections.abc import Iterable, Mapping

from larp.foundation.i18n import _l

Answers = Mapping[str, str]

LIMITS = {"want": 3, "fine": 3, "ask": 2, "off-screen": 1, "no": 0}
ANSWERS = {
    "want": _l("Want it"),
    "fine": _l("Fine"),
    "ask": _l("Ask me first"),
    "off-screen": _l("Off-screen only"),
    "no": _l("No"),
}
SIDES = {"to-me": _l("Done to me"), "by-me": _l("Done by me"), "witnessed": _l("Witnessed")}
CONTACTS = {
    "everyday": _l("Everyday touch: a handshake, a hand on the shoulder"),
    "close": _l("Close touch: a hug, holding hands"),
    "rough": _l("Staged roughness: being grabbed, shoved or held"),
}
CONTACT_ANSWERS = {answer: ANSWERS[answer] for answer in ("fine", "ask", "no")}
_STRICTEST_FIRST = (None, *reversed(ANSWERS))


def topic_of(key: str) -> str:
    return key.partition(":")[0]


def side_keys(topic: str) -> tuple[str, ...]:
    return tuple(f"{topic}:{side}" for side in SIDES)


def answer_to(answers: Answers, key: str) -> str | None:
    """The answer that counts for a side, or the strictest of the three for a whole topic."""
    if ":" in key:
        return answers.get(key) or answers.get(topic_of(key))
    return min((answer_to(answers, side) for side in side_keys(key)), key=_STRICTEST_FIRST.index)


def limits_from(answers: Answers) -> dict[str, int]:
    """A limit for each answered topic and each of its sides. Any other limit is 0."""
    limits = {}
    for topic in dict.fromkeys(map(topic_of, answers)):
        whole = answers.get(topic, "no")
        sides = {key: LIMITS[answers.get(key, whole)] for key in side_keys(topic)}
        limits[topic] = min(sides.values())
        limits.update(sides)
    return limits


def is_tighter(before: Answers, after: Answers) -> bool:
    now = limits_from(after)
    return any(now.get(key, 0) < limit for key, limit in limits_from(before).items())


def never_looser(stored: Answers, sent: Answers) -> dict[str, str]:
    """What was sent, but where that would raise a limit, the stricter of the two. A blank stays blank."""
    kept: dict[str, str] = {}
    for topic in dict.fromkeys(map(topic_of, sent)):
        old, new = ({key: each for key, each in given.items() if topic_of(key) == topic} for given in (stored, sent))
        if not is_tighter(new, old):
            kept |= new
            continue
        both = {side: (answer_to(new, side), answer_to(old, side)) for side in side_keys(topic)}
        sides = {side: min(given, key=_STRICTEST_FIRST.index) for side, given in both.items()}
        if len(set(sides.values())) == 1:
            sides = {topic: sides.popitem()[1]}
        kept |= {key: answer for key, answer in sides.items() if answer}
    return kept


def without_topics(answers: Answers, topics: Iterable[str]) -> dict[str, str]:
    dropped = set(topics)
    return {key: answer for key, answer in answers.items() if topic_of(key) not in dropped}


def stricter_answers(earlier: Answers, later: Answers) -> dict[str, str]:
    """The lower limit on each topic and side. A blank changes nothing, and between equal limits the later wins."""
    merged = {}
    for key in {**earlier, **later}:
        given = [answer for each in (later, earlier) if (answer := each.get(key) or each.get(topic_of(key)))]
        merged[key] = min(given, key=LIMITS.__getitem__)
    return merged
