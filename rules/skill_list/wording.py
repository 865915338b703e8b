"""All that a skill list says to people, as templates with named values."""

from rules.verdicts import ProblemCode, RuleProblem

REFUSALS = {
    "unknown-skill": (ProblemCode.UNKNOWN, "The list has no skill “%(skill)s”."),
    "unknown-class": (ProblemCode.UNKNOWN, "The list has no class “%(name)s”. Choose from %(known)s."),
    "unknown-faction": (ProblemCode.UNKNOWN, "The game has no faction “%(name)s”."),
    "no-class": (ProblemCode.BAD_CHOICE, "Choose a class: %(known)s."),
    "barred": (ProblemCode.WRONG_ARCHETYPE, "%(skill)s is closed to the class %(name)s."),
    "needs-class": (ProblemCode.WRONG_ARCHETYPE, "%(skill)s is open only to some classes."),
    "held": (ProblemCode.DUPLICATE, "%(skill)s can be taken only once."),
    "last-rank": (ProblemCode.ABOVE_CAP, "%(skill)s stops at rank %(ranks)s."),
    "prerequisite": (ProblemCode.PREREQUISITE, "%(skill)s needs %(needed)s."),
    "conflict": (ProblemCode.CONFLICT, "%(skill)s cannot be held with %(other)s."),
    "insufficient": (ProblemCode.INSUFFICIENT, "This costs %(cost)s XP, and the balance is %(balance)s."),
    "over-budget": (ProblemCode.OVER_BUDGET, "These skills cost %(cost)s, and the starting points are %(total)s."),
    "not-held": (ProblemCode.BAD_CHOICE, "The character does not have %(skill)s."),
}

SENTENCES = {
    # Beside a verdict
    "approval": "%(skill)s needs the Director's approval.",
    "points-left": "Starting points left: %(points)s. They never become XP.",
    "no-faction": "No faction is chosen.",
    "either": "%(first)s or %(second)s",
    "at-rank": "%(skill)s at rank %(rank)s",
    "one-rank": "%(skill)s (rank %(rank)s)",
    # Mistakes in a list
    "no-name-column": "No column holds the skills' names. Give one the header “%(header)s”.",
    "no-cost-column": "No column holds the skills' prices. Give one the header “%(header)s”.",
    "column-twice": "Another column, “%(other)s”, holds the same thing. Keep one of them.",
    "no-rows": "There is no skill under the headers.",
    "too-many-skills": "A list has up to %(most)s skills, and this has %(count)s.",
    "too-many-classes": "A list has up to %(most)s classes, and this has %(count)s.",
    "no-class-name": "Name the class in the header, as in “Cost: Warrior”.",
    "no-name": "Give the skill a name, with a letter or a digit in it.",
    "too-long": "This may have up to %(most)s characters.",
    "name-twice": "Another skill is called “%(name)s” too. Rename one.",
    "name-in-row": "“%(name)s” is in row %(row)s too. Remove or rename one.",
    "id-in-row": "“%(name)s” and “%(other)s”, in row %(row)s, would both have the id %(id)s. Rename one.",
    "no-price": "Give it a price. Write 0 if it is free.",
    "not-a-price": "“%(text)s” is not a price. Write a whole number, or one for each rank, as in “2, 4, 6”.",
    "fraction": "“%(text)s” is not a whole number. If these are the prices of two ranks, write “%(listed)s”.",
    "comma": "“%(text)s” could be one price or two. Write one whole number, or “%(listed)s” for two ranks.",
    "price-too-high": "A price is from -%(most)s to %(most)s.",
    "not-ranks": "“%(text)s” is not a number of ranks. Write a whole number from 1 to %(most)s.",
    "not-a-skill": "The list has no skill “%(name)s”.",
    "near-a-skill": "The list has no skill “%(name)s”. Did you mean “%(near)s”?",
    "no-such-rank": "%(skill)s has no rank %(rank)s: its last is %(ranks)s.",
    "excludes-rank": "A skill excludes all of another, or none of it. Write “%(skill)s” without a rank.",
    "excludes-itself": "A skill cannot exclude itself.",
    "circle": "Nobody could take this, as its prerequisites go in a circle: %(circle)s.",
    "not-yes-or-no": "Write “yes”, or leave it empty, in place of “%(text)s”.",
    # Advice on a list
    "ranks-differ": "Cost lists %(prices)s prices, so it has that many ranks, not %(ranks)s. Leave Ranks empty.",
    "two-prices": "“%(text)s” is read as the prices of two ranks. Write “%(listed)s” to say so.",
    "needs-rival": "Nobody can take this: it needs %(other)s, and cannot be held with it.",
    "no-starting-points": "With no starting points, characters begin with no skills.",
    # The builder
    "character": "Character",
    "character-hint": "Who will you play?",
    "skills-hint": "Spend your starting points. A negative price pays you, and points that you leave are lost.",
    "class-hint": "It sets what each skill costs.",
    "concept-hint": "One line, if you like.",
    # Labels
    "game": "Skill list",
    "lead": "Player character",
    "crew": "Crew character",
    "currency": "XP",
    "name": "Name",
    "concept": "Concept",
    "class": "Class",
    "classes": "Classes",
    "faction": "Faction",
    "factions": "Factions",
    "skills": "Skills",
    "rank": "rank %(rank)s",
    "part": "%(category)s: %(first)s to %(last)s",
    "starting-points": "Starting points",
    "event-award": "XP for an event",
    # The reference
    "how-to-play": "How to play",
    "setting": "The setting",
    "buying": "Buying skills",
    "buying-text": (
        "Buy skills a rank at a time: first with your starting points, and later with the XP that events give. "
        "A negative price pays you. What you buy together is judged together, so a skill may come with what it needs."
    ),
    "cost": "Cost",
    "closed": "closed",
    "each-rank": "%(price)s × %(ranks)s",
    "needs": "Needs",
    "excludes": "Excludes",
    "approved": "Approval",
    "approved-by": "By the Director",
}


def refusal(key: str, **values: object) -> RuleProblem:
    code, template = REFUSALS[key]
    return RuleProblem(code, template % values)


def sentence(key: str, **values: object) -> str:
    return SENTENCES[key] % values
