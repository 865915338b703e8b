# Supporting Characters for the Director. Each is built around its Skills and Qualities, and its extra XP is spent.
supporting_cast:
  - id: street-tough
    name: Street tough
    level: easy
    archetype: criminal
    faction: plebeians
    skills: [fighting, crime, notice]
    qualities: [made, street-cred]
    summary: Collects debts for a crossroads gang, and runs once the odds turn.
  - id: night-watch
    name: Officer of the night watch
    level: easy
    archetype: legionnaire
    faction: liberti
    skills: [notice, fighting, stunts]
    qualities: [training-package-legionnaire, sixth-sense]
    summary: Looks for fires and thieves, and wants no trouble with anyone important.
  - id: informer
    name: Informer
    level: easy
    archetype: merchant
    faction: collegia
    skills: [subterfuge, notice, convince]
    qualities: [face-in-the-crowd, connected, open-for-business, memory-palace, sixth-sense, real-friends]
    summary: Sells wine to everyone, and what they say over it to the best bidder.
  - id: praetorian-centurion
    name: Praetorian centurion
    level: standard
    archetype: legionnaire
    faction: plebeians
    skills: [fighting, notice, convince]
    qualities: [veteran, training-package-legionnaire, no-fear]
    summary: Has an order with Caesar's seal on it, and does not ask why.
  - id: bought-magistrate
    name: Bought magistrate
    level: standard
    archetype: bureaucrat
    faction: gentes-minores
    skills: [convince, subterfuge, knowledge]
    qualities: [magistrate, classical-education, connected]
    summary: Owes a fortune for the last election, and sells verdicts to pay it.
  - id: academy-enforcer
    name: Academy enforcer
    level: standard
    archetype: soothsayer
    faction: collegia
    skills: [magic, notice, fighting]
    qualities: [soothsayer-academy, psychic-training]
    summary: Hunts those who cast spells without a licence.
  - id: pirate-captain
    name: Pirate captain
    level: standard
    archetype: criminal
    faction: foreign-tribes
    skills: [transport, fighting, convince]
    qualities: [honor-among-thieves, base-of-operations]
    summary: Holds the grain ships, and knows which senator pays for it.
  - id: achillia
    name: Achillia of Halicarnassus
    level: heroic
    archetype: gladiator
    faction: liberti
    skills: [fighting, stunts, convince]
    qualities: [apprenticeship-gladiator, brotherhood, god-of-the-arena]
    summary: The crowd's champion, as a rival or as the best sword that money can hire.
  - id: cato-the-black
    name: Cato the Black
    level: heroic
    archetype: bureaucrat
    faction: plebeians
    skills: [convince, knowledge, notice]
    qualities: [plebeian, known-citizen-of-rome, classical-education, no-fear]
    summary: The Stoic leader, who cannot be bribed or frightened, and so must be answered.
  - id: the-morrigan
    name: The Morrigan
    level: epic
    archetype: soothsayer
    faction: foreign-tribes
    skills: [magic, notice, bushcraft]
    qualities: [soothsayer-academy, psychic, sorcerer, shape-changer]
    summary: The seer of Britannia, who has usually foreseen the cast's plan.
  - id: brutus
    name: Brutus
    level: epic
    archetype: legionnaire
    faction: plebeians
    skills: [convince, fighting, knowledge]
    qualities: [plebeian, classical-education, veteran, voice-of-authority, hard-to-kill]
    summary: The last conspirator, with three legions and twenty years of patience.
