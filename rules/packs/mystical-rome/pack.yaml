# Mystical Rome: the Genre's identity and its default ingredients list.
format: 1
game: morra
id: mystical-rome
name: Mystical Rome
version: 2
extends: morra
budget: prime-time
rating: R
minimum_age: 18
accent: '#7a1f2b'
print_style: imperial

pitch: >-
  Caesar survived the Ides of March, and the seers who saved him let magic back into the world. Twenty years on, the
  Emperor is failing, the grain ships are late, and everyone in Rome has a plan for what comes next.

notices:
  - >-
    This Rome holds people in slavery. The story treats that as the wrong it was. Nobody is cast as an enslaved person
    past the limits they gave, and no character's rank gives a player power over another player.
  - >-
    Any player may take any role, whatever their own gender or origin. Show a people through dress and custom, never
    through skin colour or a mocking accent.

ingredients:
  - id: violence
    name: Violence
    strength: 3
    avoidable: false
    summary: >-
      Staged fights in the arena and the street, and murder as a tool of politics. You need not fight, but you will see
      others do so.
  - id: gore
    name: Gore
    strength: 2
    avoidable: true
    summary: 'Stage blood, wound make-up, and talk of sacrifice and entrails.'
  - id: romance
    name: Romance
    strength: 2
    avoidable: true
    summary: 'Courtship, marriages of alliance and affairs, between players who have agreed to them.'
  - id: sexual-content
    name: Sexual content
    strength: 2
    avoidable: true
    summary: 'Frank talk, and simulated scenes that everyone in them has agreed beforehand.'
  - id: drugs
    name: Drugs and alcohol
    strength: 2
    avoidable: true
    summary: 'Characters drink, take ritual drugs and suffer addiction.'
  - id: slavery
    name: Slavery
    strength: 3
    avoidable: true
    summary: >-
      Some characters are enslaved, and others own or trade people. Roles can avoid it, though you may hear it spoken
      of.
  - id: torture
    name: Torture
    strength: 2
    avoidable: true
    summary: 'Simulated interrogation and punishment, agreed beforehand.'
  - id: profanity
    name: Profanity
    strength: 2
    avoidable: false
    summary: 'Swearing and crude insults, in character. You are likely to overhear some.'

magic: {ecosystem: medium}

lore:
  - id: the-day-that-went-differently
    title: The day that went differently
    text: >-
      On the Ides of March the Three Soothsayers gave Marc Antony a choice, and he stepped in front of the knife. Fire
      took the conspirators. Brutus alone escaped, and nobody agrees on who helped him. Caesar has ruled for twenty
      years since, and his reforms have stripped the patricians of most of their legal advantages.
  - id: magic-and-its-price
    title: Magic and its price
    text: >-
      The sorcerers of Atlantis sealed magic away, because it drew the notice of things from outside the world. The
      Three, last of that people, broke the seal. Their Academy now trains anyone with the gift, of any birth, in return
      for ten years of service. Monsters have returned too. The Academy's students whisper of the War of Infinite
      Regress, fought by seers who can take back a move and play it again.
  - id: troubles-of-the-day
    title: Troubles of the day
    text: >-
      Pirates are stopping the Egyptian grain, and the city is close to riot. Caesar's heir, Octavius Ptolemy, governs
      Alexandria and shows no wish to come home. Brutus waits in Britannia with three legions, Caledonian allies and a
      seer called the Morrigan. In the east stands Parthia, which prophecy says will fall only to a Rome ruled by a
      king.
  - id: learning-and-wonders
    title: Learning and wonders
    text: >-
      Schooling is rare. Art, Knowledge, Medicine, Science and Technology stop at a base rating of 2 unless a Quality
      lifts the limit. Powers beyond the human are put down to gods or sorcery: buying a metahuman Quality with XP needs
      the Director's approval, unless you have Initiate or Soothsayer Academy.
