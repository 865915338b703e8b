"""What a scan must say. The server and the offline phone are both held to this one table."""

from dataclasses import dataclass, field
from datetime import date

from larp.accounts.models import HOST
from larp.checkin import acts, arrivals, holds
from larp.checkin.models import ActKind, Hold, Movement
from larp.database import add
from larp.registration import codes
from larp.registration.models import CodeKind
from larp.signup.cancelling import cancel
from tests.support.door import code_of, guest

AGE, AGREEMENT, PAYMENT = {"born": None}, {"signed": False}, {"price": 5000}
# What a US keyboard's keys give on other layouts.
LAYOUTS = {
    "German": (":/-yzYZ", "Ö-ßzyZY"),
    "French": ("1234567890aqwzmAQWZM:/.-", "&é\"'(-è_çàqazw,QAZW?M!:)"),
    "Czech": ("1234567890yzYZ:/-", '+ěščřžýáíézyZY"-='),
    "Russian": ("abcdefhtpsoxmlrgACDEFHJKMNPRTWXY:/.", "фисвуарезыщчьдкпФСВУАРОЛЬТЗКЕЦЧНЖ.ю"),
}


@dataclass
class Case:
    about: str
    # The result, then its reasons or its cause.
    says: str
    # Filled in with the code's {token} and {short} form, in which {lower} and {TOKEN} change the case.
    text: str = "https://door.example.org/c/1/{token}"
    kind: str = "ticket"
    person: dict = field(default_factory=dict)
    then: tuple[str, ...] = ()
    # Whose packet the page is asking for: "own", "other" or nobody's.
    asking: str = ""
    layout: str = ""


CASES = [
    Case("a ticket", "admitted"),
    Case("a packet", "admitted", kind="packet"),
    Case("another host, with a query", "admitted", "http://10.0.0.7:8000/c/1/{token}/?from=mail#top"),
    Case("a scanner with Caps Lock on", "admitted", " HTTPS://DOOR.EXAMPLE.ORG/C/1/{TOKEN}\r\n"),
    Case("a short code as printed", "admitted", "{short}"),
    Case("a short code typed carelessly", "admitted", "  {lower}. "),
    *(Case(f"a scanner on a {each} layout", "admitted", layout=each) for each in LAYOUTS),
    *(Case(f"a short code on a {each} layout", "admitted", "{short}", layout=each) for each in LAYOUTS),
    Case("a stranger on a German layout", "unknown unlisted", "https://a.example/c/1/" + "0" * 32, layout="German"),
    Case("a packet from before a reprint", "admitted", kind="packet", then=("reprint",)),
    Case("that packet, after a recast", "revoked", kind="packet", then=("reprint", "revoke")),
    Case("marked as staff, and not signed", "held agreement", person=AGREEMENT, then=("as staff",)),
    Case("on site", "already-in", then=("in",)),
    Case("on site, with a new debt", "already-in", person=PAYMENT, then=("in",)),
    Case("checked out", "admitted", then=("in", "out")),
    Case("checked out, with a new debt", "held payment", person=PAYMENT, then=("in", "out")),
    Case("not signed", "held agreement", person=AGREEMENT),
    Case("age unknown", "held age", person=AGE),
    Case("too young", "held age", person={"born": date(2024, 1, 1)}),
    Case("every hold", "held agreement payment age", person=AGE | AGREEMENT | PAYMENT),
    Case("payment deferred", "admitted", person=PAYMENT, then=("defer",)),
    Case("one of two holds deferred", "held agreement", person=AGREEMENT | PAYMENT, then=("defer",)),
    Case("cancelled", "revoked", then=("cancel",)),
    Case("cancelled while on site", "revoked", then=("in", "cancel")),
    Case("an old packet", "revoked", kind="packet", person=PAYMENT, then=("revoke",)),
    Case("the packet asked for", "already-in", kind="packet", then=("in",), asking="own"),
    Case("someone else's packet", "held wrong-packet", kind="packet", asking="other"),
    Case("someone else's old packet", "held wrong-packet", kind="packet", then=("revoke",), asking="other"),
    Case("the next person's ticket", "admitted", asking="other"),
    Case("a token that was never issued", "unknown unlisted", "https://door.example.org/c/1/" + "0" * 32),
    Case("a token cut short", "unknown damaged", "https://door.example.org/c/1/{token:.20}"),
    Case("a token with a tail", "unknown damaged", "https://door.example.org/c/1/{token}0"),
    Case("a short code cut short", "unknown damaged", "{short:.9}"),
    Case("a short code that was never issued", "unknown damaged", "AAAAA-AAAAO"),
    Case("a shop's link", "unknown foreign", "https://shop.example.com/wine?id=7"),
    Case("a script", "unknown foreign", "javascript:alert(1)//<img src=x onerror=alert(1)>"),
    Case("a name that JavaScript objects have", "unknown foreign", "constructor"),
    Case("a bar code", "unknown foreign", "5012345678900"),
    Case("other scripts, and a null", "unknown foreign", "Ἑλλάς مرحبا 🏛\0"),
    Case("nothing", "unknown foreign", ""),
]


def set_up(event):
    """Each case with a person of its own, as the scan that a phone would send."""
    bystander, scans = guest(event), []
    for case in CASES:
        person = guest(event, **case.person)
        code = code_of(person, case.kind)
        for step in case.then:
            _STEPS[step](person)
        short = codes.printed_short(code)
        text = case.text.format(token=code.token, TOKEN=code.token.upper(), short=short, lower=short.lower())
        text = on_layout(text, case.layout) if case.layout else text
        scans.append({"text": text, "expecting": {"own": person.id, "other": bystander.id}.get(case.asking)})
    return scans


def moved(person, kind, movement):
    act = acts.new_act(HOST, person.event, kind, acts.ActOrigin(arrivals.new_nonce()), person.account_id)
    act.movement = movement
    add(act)


def on_layout(text, layout):
    """The text as a hand scanner types it there."""
    return text.translate(str.maketrans(*LAYOUTS[layout]))


def said(answers):
    words = (" ".join([each["result"], *each["reasons"], each.get("cause") or ""]).strip() for each in answers)
    return {case.about: each for case, each in zip(CASES, words, strict=True)}


EXPECTED = {case.about: case.says for case in CASES}
_STEPS = {
    "in": lambda person: moved(person, ActKind.SCAN, Movement.ARRIVED),
    "out": lambda person: moved(person, ActKind.CHECK_OUT, Movement.LEFT),
    "as staff": lambda person: moved(person, ActKind.STAFF_IN, Movement.ARRIVED),
    "reprint": lambda person: codes.outdate_packets([person.id]),
    "defer": lambda person: holds.defer(HOST, person, Hold.PAYMENT, "Pays tomorrow"),
    "cancel": lambda person: cancel(HOST, person),
    "revoke": lambda person: codes.revoke([person.id], CodeKind.PACKET),
}
