"""What an organiser is told about a skill list that they are writing."""

SENTENCES = {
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
    # Labels
    "game": "Skill list",
    "skills": "Skills",
    "part": "%(category)s: %(first)s to %(last)s",
}


def sentence(key: str, **values: object) -> str:
    return SENTENCES[key] % values
