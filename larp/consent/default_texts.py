"""The agreement that a new event starts with. Organisers adapt it."""

from larp.foundation.i18n import _en


def conduct() -> str:
    return _en(
        "People matter more than the game.\n\n"
        "- **Ask first.** Agree out of character before a scene turns violent, romantic, sexual or humiliating, "
        "and before you touch anyone. Only a clear yes counts, and it can be taken back.\n"
        "- **Stop when asked.** Anyone may slow, stop or leave a scene, and owes no reason.\n"
        "- **Keep cruelty in the fiction.** Do not harass, pressure or demean a player, or use a character as cover "
        "for it. A player's real body, background, beliefs and identity are off limits.\n"
        "- **Be fit to play.** Do not fight, or play intense scenes, after drink or drugs.\n"
        "- **Respect privacy.** Keep to yourself what others tell you of their limits. Share no picture of anyone "
        "without their consent.\n"
        "- **Speak up.** Tell the safety team if something is wrong, in person or with a report from your page. "
        "Nobody may be punished for doing so.\n\n"
        "Follow the staff's instructions on safety. They may remove anyone who breaks this code."
    )


def privacy() -> str:
    return _en(
        "The organisers keep what you tell them in order to run this event and any that follow from it.\n\n"
        "- **Limits** are read by the casters and the safety team. Organisers get rough totals.\n"
        "- **Flags and reports** are read by the safety team or its second contact, and never by a person they "
        "name. You choose who reads a report.\n"
        "- **Health notes and your emergency contact** are read by the medic.\n"
        "- **Contact details, date of birth and payments** are read by the organisers, the safety team and the medic.\n"
        "- **Diet** is read by the organisers, the kitchen and the medic; **access needs** by the organisers, "
        "the casters and the medic.\n"
        "- Other players see only what you choose to show.\n\n"
        "Each reading of limits, flags or health notes is logged. Health notes and limits are erased after the event "
        "(30 and 90 days after, unless the organisers set other periods), or kept for the next one if you ask.\n\n"
        "You can download your data or erase your account yourself, at any time. Your character stays in the "
        "story without your name, and the safety team decides how long to keep its own cases."
    )
