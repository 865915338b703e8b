# "The Thirteenth Runner", the written roles of the demo's Lupercalia. It is laid out as story.yaml is.

roles:
  priest:
    name: Quinctius Lupercus
    faction: gentes-maiores
    archetype: clergy
    need: essential
    writer: Dov
    status: Done
    teaser: The master of the wolf-priests, who counted twelve runners out and thirteen back.
    backstory: You have led the run for twenty years, and have never believed a word of it.
    secrets: Last year you skipped the offering in the cave, and kept the goat.
    fields: {Costume notes: A goatskin over a good tunic., Director's notes: The wolf wants the offering that he owes.}
  midwife:
    name: Acca the Midwife
    faction: plebeians
    archetype: soothsayer
    need: essential
    writer: Dov
    status: Done
    teaser: She knows who was born on the night of every run, and to whom.
    backstory: Half the Palatine came into the world through your hands, and still crosses the street to avoid you.
    secrets: Nineteen years ago you carried a child out of the cave. Nobody had carried it in.
    fields: {Costume notes: A grey shawl and a bag of herbs.}
  runner:
    name: Faustulus Minor
    faction: liberti
    archetype: gladiator
    need: wanted
    writer: Cassie
    status: Done
    teaser: A foundling, and the fastest runner that the festival has ever had.
    backstory: You were freed for winning a race. You have never been out of breath, and dogs will not look at you.
    secrets: On three mornings this winter you woke outside the walls.
    fields: {Costume notes: Clothes that you can run in., Director's notes: The thirteenth runner is his twin.}
  bookmaker:
    name: Vibia Noctua
    faction: collegia
    archetype: criminal
    need: wanted
    writer: Cassie
    status: Done
    teaser: She takes bets on the run, and somebody has put a fortune on a thirteenth.
    backstory: You have fixed the last six races, and are offended that another hand is at work.
    secrets: The stake was paid in coins older than the city.

ties:
  - [priest, midwife, You have kept each other's silence for years., She has begun to look at the cave again., He smells of goat and bad conscience.]
  - [midwife, runner, "", He is the child from the cave. He must never learn it from you., ""]
  - [bookmaker, runner, A bookmaker and her favourite., You need him to lose., She was the first to call you by your name.]

pages: []
