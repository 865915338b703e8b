attributes:
  - id: charisma
    name: Charisma
    summary: Voice, bearing and wit. Roll it to move a crowd, win a friend or survive a dinner.
    strengths: [A voice that fills the Forum, Remembers every name, Disarming laugh, Calm under heckling, Born storyteller]
    weaknesses: [Cannot resist a cruel joke, Freezes before elders, Talks too long, Hungry for applause, Blushes at a lie]
  - id: honor
    name: Honor
    summary: Your good name and the nerve to live up to it. Roll it to be believed, to stand firm or to shame another.
    strengths: [Never broke an oath, Scars all in front, Known to refuse bribes, Loyal to fallen friends, Pious in every rite]
    weaknesses: [Too proud to ask, A father in disgrace, Answers every insult, Once fled a battle, Cannot forgive]
  - id: income
    name: Income
    summary: Land, loans and ready silver. Roll it to buy, lend, bribe or put on a show.
    strengths: [Vineyards in Campania, Credit in every port, Owns half a street, A nose for bargains, Silver always to hand]
    weaknesses: [Bets on anything, Owes the wrong people, Fortune still at sea, Ruinous taste in statues, Counts every coin]
  - id: influence
    name: Influence
    summary: Clients, kin and favours owed. Roll it to gather votes, open doors or have a thing quietly done.
    strengths: [A hall full of clients, Cousins in every office, Loved by the veterans, Friend to the scribes, Owed by a consul]
    weaknesses: [Promised both sides, Despised by old families, A patron out of favour, Long absent from Rome, Embarrassing in-laws]

skills:
  - id: rhetoric
    name: Rhetoric
    summary: Making a case aloud, to the Senate, a jury or a mob.
    descriptions: [Funeral orations, Savage invective, Pleas for mercy, Off-the-cuff replies]
  - id: investing
    name: Investing
    summary: Judging a venture, reading accounts and making money breed.
    descriptions: [Grain shipping, City tenements, Tax contracts, Loans to kings]
  - id: leadership
    name: Leadership
    summary: Getting people to follow you, and to keep following when it hurts.
    descriptions: [Steadying a panic, Raw recruits, Holding a bloc together, Running a great household]
  - id: languages
    name: Languages
    summary: Foreign speech, writing and manners.
    descriptions: [Polished Greek, Harbour Punic, Old Etruscan, Gaulish of the camps]
  - id: tactics
    name: Tactics
    summary: Choosing the ground and the moment, in a battle or a ballot.
    descriptions: [Sieges, Ambushes, Timing a vote, Orderly retreats]
  - id: law
    name: Law
    summary: Statutes, precedents and the procedure that can sink a bill.
    descriptions: [Wills and adoptions, Extortion trials, Senate procedure, Boundary disputes]
  - id: intrigue
    name: Intrigue
    summary: Learning secrets, planting rumours and covering your tracks.
    descriptions: [Ciphered letters, Kitchen gossip, Forged seals, Midnight meetings]
  - id: religion
    name: Religion
    summary: Rites, omens and the calendar of days on which business may be done.
    descriptions: [Flights of birds, Foreign cults, Lucky and unlucky days, Public sacrifices]
  - id: etiquette
    name: Etiquette
    summary: Hosting, visiting and knowing who must be greeted first.
    descriptions: [Seating a banquet, Marriage talks, Receiving envoys, The fitting gift]
  - id: arms
    name: Arms
    summary: Sword, spear and horse, and staying alive in a street brawl.
    descriptions: [Short sword, Fighting from the saddle, A dagger under the toga, Wrestling]
  - id: administration
    name: Administration
    summary: Keeping granaries full, roads mended and records straight.
    descriptions: [Aqueducts, The census rolls, Army supply, Staging the games]
  - id: insight
    name: Insight
    summary: Telling what someone wants, fears or is holding back.
    descriptions: [Nervous witnesses, The mood of a crowd, False friends, Knowing a person's price]
