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
