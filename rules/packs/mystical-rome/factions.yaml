# Birth is checked at creation only. A briefing is printed in each member's packet.
factions:
  - id: gentes-maiores
    name: Gentes Maiores
    aliases: [Major Patrician Families, Major Patricians]
    summary: 'The six greatest noble houses, circling an ageing Emperor.'
    requires: [major-patrician-family]
    forbids: [plebeian, minor-patrician-family]
    names: [patrician]
    suggest:
      qualities: [literacy, classical-education, storied-cognomen]
      never: [
        working-class, street-cred, wrong-side-of-the-tracks, rags-to-riches, social-mountaineer, noxii, patronage,
        escape-the-labyrinth,
      ]
    standing: >-
      You stand at the top of Rome, below only the Emperor. You are seated first, and cannot be detained, punished or
      called a liar without a trial. Others greet you first and expect favours. The Speaker of the Senate always comes
      from one of your six houses. Handling money in public is beneath you.
    costume: >-
      A toga with a broad purple stripe, or a fine stola and palla, with gold jewellery and one colour or badge that
      your whole house shares.
    briefing: >-
      Your ancestors' wax faces line the hall, and every one of them seems to be asking what you have done lately. Six
      houses made Rome. For twenty years you have had to pretend that one man did.


      Caesar's reforms took your legal privileges, but not the habits of five centuries. You are seated first at every
      festival. Nobody may detain you, or call you a liar, without a trial. And now the Emperor is old, his heir lingers
      in Alexandria, and the grain ships are not arriving. Somebody will have to save the city. It would be a pity if it
      were the wrong family.


      The Aemilii have the money, and have just embraced the disgraced Cornelii, who have the grain. The Claudii stand
      by Caesar through gritted teeth. The Fabii mourn the old augurs a little too loudly. The Sulpicii commission
      statues and say nothing. The Valerii have only their honour left, and someone is hunting their children.


      To begin: greet the head of your house and learn what is expected of you. Find a lesser family that owes you a
      favour. Then pay a rival a compliment that will keep them awake tonight.


      Ask yourself: if the family could rise only by your ruin, would you consent?
  - id: gentes-minores
    name: Gentes Minores
    aliases: [Minor Patrician Families, Minor Patricians]
    summary: 'Lesser nobles with old names, large ambitions and patrons to please.'
    requires: [minor-patrician-family]
    forbids: [plebeian, major-patrician-family]
    names: [patrician]
    suggest:
      qualities: [literacy, classical-education]
      never: [working-class, wrong-side-of-the-tracks, rags-to-riches, noxii, escape-the-labyrinth]
    standing: >-
      You are noble. You are seated early, and cannot be detained, punished or called a liar without a trial. Give way
      to the six great houses, one of which is your patron, and expect the same from the plebeian families that are your
      clients.
    costume: >-
      A toga with a narrow stripe, or a good stola, with one heirloom worn where it will be seen.
    briefing: >-
      Your family has a hero, a legend and a leaking roof. Each morning you wait in a greater house's hall to pay your
      respects; then you hurry home, where your own clients are waiting to pay theirs. You see Rome from the middle of
      the ladder, which is the only place from which one sees all of it.


      You are a patrician. You get a good seat, a proper trial and the benefit of the doubt. What you do not get is the
      last word, and that may be about to change. The Julii were a minor house too, until one of them became Caesar. He
      cannot live much longer, and the six great families are counting votes. They will need yours.


      Choose with care. Five houses chose wrongly on the Ides of March, and their names are no longer spoken at dinner.
      Some of your cousins are said to toast Brutus once the doors are shut. Others are sending their children to the
      Academy, or marrying them to grain merchants.


      To begin: settle what your house is known for, and what it is hiding. Call on your patron. Then let a second great
      house believe that you could be tempted.


      Ask yourself: what is your loyalty worth, and who has already guessed the price?
  - id: plebeians
    name: Plebeians
    aliases: [Plebs, Plebeian]
    summary: 'The free common citizens, equal in law at last and short of bread.'
    forbids: [minor-patrician-family, major-patrician-family]
    names: [citizen]
    suggest:
      qualities: [plebeian, real-friends, working-class, street-cred]
      never: [silver-spoon, escape-the-labyrinth]
    standing: >-
      You are a free citizen, who may vote, sue, trade and serve in the legions. The law calls you a patrician's equal,
      but a court will believe them before you. Public office needs a family of standing, which is the Plebeian Quality.
      In a crowd, you are the power that everyone fears.
    costume: >-
      A belted tunic in undyed or earthy wool, a cloak, sandals and something from your trade.
    briefing: >-
      You bake Rome's bread, lay its bricks and fill its legions. Your grandparents were not even allowed to read the
      laws that bound them. When they had had enough, they walked out of the city together and let the patricians try
      cooking for themselves. Nobody on either side has forgotten.


      Thanks to Caesar, you now stand level with any noble in court, at least on the tablet. Some of your neighbours
      have grown rich and bought houses on the better hills. The Academy will test your children as readily as a
      senator's. For the first time, a plebeian can look up and see no ceiling.


      But a loaf costs twice what it did last spring. Pirates are taking the Egyptian grain, the queues start before
      dawn, and the man who guaranteed your rights is growing frail. The old families talk fondly of restoring the
      Republic. You remember who that Republic was for.


      To begin: find two neighbours and trade rumours about the grain. Decide which patrician house calls your family
      its client, and whether it has earned that. Then ask someone important a plain question in public.


      Ask yourself: when the crowd starts to move, will you be calming it, leading it or selling it torches?
  - id: liberti
    name: Liberti
    aliases: [Freedmen, Freedwomen, Freedpeople]
    summary: 'People freed from slavery, building lives and fortunes of their own.'
    forbids: [plebeian, minor-patrician-family, major-patrician-family]
    names: [freed]
    suggest:
      qualities: [literacy, working-class, small-business, real-friends]
      never: [silver-spoon, spoiled, voice-of-authority, storied-cognomen]
    standing: >-
      You are free and may vote, but cannot hold high office or a state priesthood unless the Emperor allows it. Your
      former owner is your patron, and answers for your conduct. Nobles look down on you, and depend on your work.
    costume: >-
      The soft felt cap of the freed, and the best tunic that you can afford.
    briefing: >-
      You remember the exact day: the witnesses, the felt cap, the first street that you walked down for no reason
      except that you wished to. Whatever else happens in Rome, you have already done something harder than most
      senators will ever attempt.


      Freedom came with strings. You may vote, but high office and the state priesthoods are shut to you. The person who
      once owned you is now your patron, and expects gratitude. Your children can be full citizens, and your
      grandchildren will be plebeians like any others, provided that you leave them something to stand on.


      You have advantages. Freedpeople keep the city's ledgers, copy its letters and run half its shops. You know how
      the great houses work from the inside, and which of them cannot pay their bills. With Caesar ageing and the
      granaries emptying, people who never learned your name are suddenly eager for your advice.


      To begin: seek out the other liberti, who look after their own. Decide whether your patron is a friend, a burden
      or a score to settle. Think of one person whom you had to leave behind. How much of your past comes into play is
      your choice.


      Ask yourself: now that your life belongs to you, what is it for?
  - id: slaves
    name: Slaves
    aliases: [Enslaved, The Enslaved, Servi]
    summary: 'People held in slavery, with loyalties, secrets and plans of their own. A demanding role.'
    content: {slavery: 3}
    forbids: [plebeian, minor-patrician-family, major-patrician-family]
    names: [own-name]
    suggest:
      qualities: [real-friends, sixth-sense, face-in-the-crowd, memory-palace, alternate-route]
      never: [
        wealthy, midas-touch, wealth-beyond-measure, working-class, my-so-called-average-life, prosperity,
        voice-of-authority, base-of-operations, storied-cognomen, silver-spoon, spoiled, rags-to-riches,
        social-mountaineer, compliant, loser, veteran, fortress, honor-among-thieves,
      ]
    standing: >-
      In law you have no rights and cannot leave, though your work must be paid and the money is yours. Free people talk
      in front of you as if you were not there. The Stoics are on your side. All of this binds your character, and none
      of it binds you.
    costume: >-
      A short, plain tunic with a token of the household. Never wear real chains, or a collar that you cannot take off
      yourself.
    briefing: >-
      You had a name and a story before Rome put a price on you, and you have them still. The law calls you property. It
      is wrong, and a growing number of Romans know it: the Stoics say openly that the same divine spark burns in
      everyone.


      Caesar's reforms mean that your work must be paid, though you may not refuse it or leave. So you count coins
      towards freedom. There are other roads: a patron's promise, the arena, the Academy, which takes talent wherever it
      finds it, or a boat on a moonless night. Meanwhile you hear everything. Rome plots in front of you, and what one
      kitchen learns at dusk, every kitchen knows by dawn.


      To begin: find the others, and agree a signal that means "I need you". Choose one secret that you have overheard,
      and one thing that you will never let them take.


      Out of character: this role gives up some of your character's freedom, and none of yours. Agree limits beforehand
      with anyone who plays an owner. You never have to do real chores, accept touch or stay in a scene. Say "That's not
      in my contract", or simply leave, and ask the safety team if you want a different story. No reason is needed.
  - id: foreign-tribes
    name: Foreign Tribes
    aliases: [Foreigners, Peregrini]
    summary: 'Envoys, traders and exiles from beyond Rome. Each starts with a 1-point Heart Consequence.'
    forbids: [plebeian, minor-patrician-family, major-patrician-family]
    consequences:
      - {name: Foreign Tribe, attribute: heart, points: 1}
    names: [greek, egyptian, celtic, germanic, parthian, african]
    suggest:
      qualities: [literacy, connected, animal-companion, alternate-route]
      never: [storied-cognomen, voice-of-authority]
    standing: >-
      You are no citizen, and have no vote, so you need a Roman to speak for you in court. Envoys and traders who learn
      the customs are respected, and Greeks and Alexandrians most of all. Anyone from Britannia is watched.
    costume: >-
      The dress of your homeland in place of a toga: trousers and a checked cloak, pleated linen or a riding coat. Show
      your people through clothes, never through skin colour.
    briefing: >-
      Romans divide the world into two peoples, themselves and everyone else, and are astonished that you do not find
      this flattering. Your home may have had libraries when theirs had sheep. You have learned to keep that to
      yourself, mostly.


      You came because everything is decided here. A tariff, a treaty or a legion's marching orders can be changed over
      one good dinner, if you know which clerk to tip and which gang guards the wharf. Greeks and Alexandrians are
      admired. Anyone who troubles to learn the local customs is tolerated. Caledonians are assumed to be spying for
      Brutus, which is tiresome whether or not it is true.


      This is a good year to be listening. Egypt's grain is vanishing at sea, Parthia is watching the border, and Rome
      is not the only nation with a Soothsayer. Whoever follows Caesar will want friends abroad, or a war. Your people
      are relying on you to see that it is not a war with them.


      To begin: name your homeland and the errand that brought you. Compare notes with the other outsiders. Find one
      Roman who needs something that only you can supply.


      Roman prejudice gives you a standing 1-point Heart Consequence, Foreign Tribe. Ask yourself: if you were called
      home tomorrow, would you go?
  - id: collegia
    name: The Collegia
    aliases: [Collegia, Collegium, Guilds]
    summary: 'Guilds, clubs, cults and gangs, open to people of any birth.'
    names: [citizen, freed, nickname]
    suggest:
      qualities: [connected, street-cred, real-friends, small-business]
    standing: >-
      Your birth gives you whatever rank it gives, and your collegium gives you numbers. It can own property, go to law
      and stop work. Officials leave even the gangs alone while trade keeps moving, and politicians court you before
      every vote.
    costume: >-
      Your everyday clothes, with a sash, armband or token that all of your collegium wear.
    briefing: >-
      Alone, you are one more face in a city of a million. Together, you are the reason that the barges get unloaded.
      Your collegium may be a trade guild, a dining club, a burial fund, a cult or a gang with excellent paperwork; the
      best are several at once. It has a charter, a strongbox and a meeting room that you call the curia, where you hold
      debates just like the Senate's, except that yours reach decisions.


      Birth counts for little here. A noble's youngest child may share a bench with a freed porter, and both will be
      fined for missing the annual dinner. If you fall ill, the members feed you. If you die, they bury you. If somebody
      cheats you, they pay a visit.


      The collegia backed Caesar, and have prospered with him. Now he is fading, the warehouses echo, and every
      ambitious family wants to hire your votes, your tools or your fists. United, you could name the next ruler of
      Rome. Unfortunately, you have not yet agreed who sits at the top table.


      To begin: find your fellow members, and settle your society's name, its business and its toast. Pick a rival
      society. Then collect a debt.


      Ask yourself: if your oath and your family pull apart, which holds?
