# No Attribute appears in all of the first three stages, so no Backstory alone passes the cap.
events:
  - {id: orphan, stage: childhood, name: Orphan, attributes: {honor: 1}, skills: {tactics: 1},
     summary: "Your parents left you a name and nobody to defend it. You learned to pick your fights."}
  - {id: heir, stage: childhood, name: Heir, attributes: {income: 1}, skills: {investing: 1},
     summary: "You were shown the estate's accounts before you could lift the ledger."}
  - {id: consuls-child, stage: childhood, name: Consul's Child, attributes: {influence: 1}, skills: {etiquette: 1},
     summary: "Half of Rome queued in your hall each morning, and you watched who was let in first."}
  - {id: farm-raised, stage: childhood, name: Farm Raised, attributes: {honor: 1}, skills: {administration: 1},
     summary: "You grew up among olive presses, where a promise and a harvest both had to be kept."}
  - {id: hostage-abroad, stage: childhood, name: Hostage Abroad, attributes: {influence: 1}, skills: {languages: 1},
     summary: "A treaty sent you to a foreign court. Your playmates now sit on thrones."}
  - {id: shopkeepers-child, stage: childhood, name: Shopkeeper's Child, attributes: {income: 1}, skills: {insight: 1},
     summary: "From behind a counter in the Subura you learned to tell who could pay."}

  - {id: greek-tutor, stage: education, name: Greek Tutor, attributes: {charisma: 1}, skills: {languages: 1},
     summary: "An exile from Athens drilled you in Homer until you dreamed in Greek."}
  - {id: forum-apprentice, stage: education, name: Forum Apprentice, attributes: {influence: 1}, skills: {rhetoric: 1},
     summary: "You carried a famous speaker's notes, and met everyone he met."}
  - {id: army-camp, stage: education, name: Army Camp, attributes: {influence: 1}, skills: {arms: 1},
     summary: "You shared a tent with other great families' children, and they have not forgotten it."}
  - {id: temple-service, stage: education, name: Temple Service, attributes: {charisma: 1}, skills: {religion: 1},
     summary: "You chanted the old formulas before crowds, knowing one slip meant starting again."}
  - {id: jurists-clerk, stage: education, name: Jurist's Clerk, attributes: {influence: 1}, skills: {law: 1},
     summary: "You copied out opinions for the city's litigants, and remember what each one needed."}
  - {id: backstairs-errands, stage: education, name: Backstairs Errands, attributes: {charisma: 1}, skills: {intrigue: 1},
     summary: "An ambitious aunt found that nobody searches a charming child for letters."}

  - {id: poetry, stage: passion, name: Poetry, attributes: {charisma: 1}, skills: {rhetoric: 1},
     summary: "Your verses are quoted at dinners and scratched on walls."}
  - {id: chariot-racing, stage: passion, name: Chariot Racing, attributes: {income: 1}, skills: {tactics: 1},
     summary: "You know when a driver should take the inside turn, and your wagers show it."}
  - {id: philosophy, stage: passion, name: Philosophy, attributes: {honor: 1}, skills: {insight: 1},
     summary: "You examine your own motives nightly, which makes other people's easy."}
  - {id: banquets, stage: passion, name: Banquets, attributes: {charisma: 1}, skills: {etiquette: 1},
     summary: "An invitation to your table is worth more than some magistracies."}
  - {id: boar-hunting, stage: passion, name: Boar Hunting, attributes: {honor: 1}, skills: {arms: 1},
     summary: "You hold the spear yourself, and there are witnesses."}
  - {id: collecting, stage: passion, name: Collecting, attributes: {income: 1}, skills: {investing: 1},
     summary: "You buy bronzes from families in trouble and sell them to families on the rise."}

  - {id: advocate, stage: career, name: Advocate, attributes: {charisma: 2, influence: 1}, skills: {rhetoric: 1, leadership: 1},
     summary: "You have talked juries out of the plain facts, and the acquitted owe you."}
  - {id: general, stage: career, name: General, attributes: {honor: 2, influence: 1}, skills: {tactics: 1, leadership: 1},
     summary: "You took an army out and brought most of it home."}
  - {id: banker, stage: career, name: Banker, attributes: {income: 2, influence: 1}, skills: {investing: 1, insight: 1},
     summary: "A senator may not trade, so it is all done in your agents' names."}
  - {id: augur, stage: career, name: Augur, attributes: {honor: 2, charisma: 1}, skills: {religion: 1, law: 1},
     summary: "No assembly meets until you say that the sky allows it."}
  - {id: governor, stage: career, name: Governor, attributes: {income: 2, honor: 1}, skills: {administration: 1, law: 1},
     summary: "You ruled a province for three years and came back richer, with the books in order."}
  - {id: envoy, stage: career, name: Envoy, attributes: {influence: 2, charisma: 1}, skills: {languages: 1, etiquette: 1},
     summary: "You have told kings what Rome expects, and stayed for dinner."}
  - {id: election-agent, stage: career, name: Election Agent, attributes: {influence: 2, income: 1}, skills: {intrigue: 1, tactics: 1},
     summary: "Three consuls owe you their year, and would rather it were not mentioned."}
