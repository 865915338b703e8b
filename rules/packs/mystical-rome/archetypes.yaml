# An Archetype's content is what an open seat of that Archetype carries by default.
archetypes:
  - id: artisan
    name: Artisan
    bonus: {body: 1, mind: 1}
    motto: Labor omnia vincit
    summary: >-
      You make the things that Rome is admired for: its statues, its baths, its verses. Skilled hands have never been
      better paid, and a great work could keep your name alive for centuries.
    costume: 'A work tunic, an apron and the tools of your craft. Your emblem is a chisel.'
    suggest:
      attributes: [mind, body, heart, soul]
      never: [working-class, riches-to-rags]
      skills: [art, fix, technology, notice, knowledge, convince, science]
      qualities: [literacy, spatial-awareness, talented, trivial-macguffin, needful-things, assistant, resourceful]
  - id: bureaucrat
    name: Bureaucrat
    bonus: {heart: 1, mind: 1}
    aliases: [Politician]
    motto: Omnia mala exempla modis iure uti coepit
    summary: >-
      Clerk, judge or senator, you keep the city fed and in order. Every permit, verdict and appointment crosses
      somebody's desk, and you intend it to be yours.
    costume: 'A toga or a sober stola, with wax tablets and a seal ring. Your emblem is the Senate house.'
    suggest:
      attributes: [mind, heart, soul, body]
      always: [literacy]
      never: [working-class]
      skills: [convince, knowledge, notice, subterfuge, crime, art]
      qualities: [
        literacy, classical-education, memory-palace, connected, clockwork-mind, real-friends, voice-of-authority,
      ]
  - id: clergy
    name: Clergy
    bonus: {heart: 1, soul: 1}
    aliases: [Cleric, Priest, Priestess]
    motto: Honor virtutis praemium
    summary: >-
      You speak for a god, from a marble temple or a street corner. The Soothsayers have stolen much of the priesthood's
      thunder, but people still bring you their weddings, their wars and their fears.
    costume: 'Pale robes, a veil or wreath, and the sign of your deity.'
    suggest:
      attributes: [soul, heart, mind, body]
      never: [working-class]
      schools: [tantra, abjuration, divination, elemental, summoning]
      skills: [convince, knowledge, medicine, notice, art, subterfuge]
      qualities: [literacy, healer, sixth-sense, bread-and-fishes, real-friends, no-fear]
  - id: criminal
    name: Criminal
    bonus: {body: 1, heart: 1}
    motto: Auribus teneo lupum
    summary: >-
      You earn your living in the alleys and on the Aventine docks, as a cutpurse, a bruiser or a boss. The authorities
      ignore you while trade flows, and some of them are your best customers.
    costume: A dark hooded cloak and a gang token. Your emblem is a cosh.
    suggest:
      attributes: [body, heart, mind, soul]
      never: [by-the-book, working-class]
      skills: [crime, subterfuge, fighting, notice, convince, stunts]
      qualities: [
        street-cred, escape-artist, face-in-the-crowd, sixth-sense, base-of-operations, alternate-route, quick-reflexes,
      ]
  - id: gladiator
    name: Gladiator
    bonus: {body: 2}
    content: {violence: 3}
    motto: 'Ave, Imperator, morituri te salutant'
    summary: >-
      Captive, convict or volunteer, you fight for a crowd that adores you until the day you slip. Winning brings money,
      fame and perhaps freedom.
    costume: 'Showy, partial armour and a LARP-safe weapon. Your emblem is the wooden sword.'
    suggest:
      attributes: [body, heart, soul, mind]
      never: [working-class]
      skills: [fighting, stunts, convince, notice, transport, medicine]
      qualities: [no-fear, quick-reflexes, trivial-macguffin, street-cred, attractive, sixth-sense, clown]
  - id: merchant
    name: Merchant
    bonus: {heart: 1, mind: 1}
    aliases: [Trader]
    motto: Caveat emptor
    summary: >-
      Grain, silk, loans or gossip: if Rome has an appetite for it, you have a price. Nobles sneer at your ledgers and
      then ask for credit. Enough profit can buy most of what birth withholds.
    costume: 'Good imported cloth, rings, a purse and scales. Your emblem is a bronze coin.'
    suggest:
      attributes: [heart, mind, soul, body]
      never: [riches-to-rags, working-class]
      skills: [convince, notice, knowledge, transport, subterfuge, crime]
      qualities: [literacy, connected, assistant, trivial-macguffin, real-friends, clockwork-mind, memory-palace]
  - id: legionnaire
    name: Legionnaire
    bonus: {body: 1, mind: 1}
    aliases: [Legionary]
    content: {violence: 2}
    motto: Senatus Populusque Romanus
    summary: >-
      You signed for twenty-five years of marching, building and fighting, with citizenship as the reward. Rome cheers
      its legions, and dreads the general who might turn them on the city.
    costume: 'A red tunic, a military belt, a cloak and a LARP-safe sword. Your emblem is the golden eagle.'
    suggest:
      attributes: [body, mind, soul, heart]
      never: [out-of-the-military, working-class, small-business, midas-touch]
      skills: [fighting, bushcraft, firearms, notice, stunts, fix, transport]
      qualities: [no-fear, real-friends, resourceful, sixth-sense, quick-reflexes]
  - id: soothsayer
    name: Soothsayer
    bonus: {mind: 1, soul: 1}
    aliases: [Seer]
    motto: Praemonitus praemunitus
    summary: >-
      The Academy found the gift in you and taught you real magic, in return for ten years of service and a lifelong
      oath. People of every rank want your help, and none of them is at ease with you.
    costume: 'Dark robes, amulets and divining tools. Your emblem is a skull.'
    suggest:
      attributes: [soul, mind, heart, body]
      always: [soothsayer-academy]
      never: [working-class, small-business]
      schools: [divination, abjuration, phantasmagoria, elemental, tantra, kinetic, conjuration, enchantment]
      skills: [magic, knowledge, notice, convince, science, medicine]
      qualities: [literacy, classical-education, sixth-sense, memory-palace, animal-companion, psychic-training]
