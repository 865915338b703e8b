# What suggested characters keep to, in any Genre. None of this limits a player.
own_hints: true

sensitive:
  romance: [Alluring, Attractive]
  torture: [Interrogate]

qualities:
  - {id: attractive, content: {romance: 2}, used_with: [convince]}
  - {id: stone-cold-killer, content: {violence: 2}}
  - {id: special-attack, used_with: [fighting, firearms]}
  - {id: calling-card, used_with: [fighting, firearms]}
  - {id: trick-shot, used_with: [firearms]}
  - {id: natural-weapon, used_with: [fighting]}
  - {id: stunt-driver, used_with: [transport]}
  - {id: spatial-awareness, used_with: [transport]}
  - {id: healer, used_with: [medicine]}
  - {id: ninja-reflexes, used_with: [stunts]}
  - {id: escape-artist, used_with: [crime, stunts, subterfuge]}
  - {id: face-in-the-crowd, used_with: [subterfuge]}
  - {id: fake-it-til-you-make-it, used_with: [subterfuge, convince]}
  - {id: camouflage, used_with: [subterfuge]}
  - {id: skin-changer, used_with: [subterfuge]}
  - {id: eagle-eyed, used_with: [notice]}
  - {id: voice-of-authority, used_with: [convince]}
  - {id: super-science, used_with: [technology, science]}
  - {id: super-genius, used_with: [technology, science]}
  - {id: master-of-technology, used_with: [technology]}
  - {id: magic-dabbler, used_with: [magic]}

calls:
  - {id: love, content: {romance: 2}}
  - {id: win-the-object-of-your-affection, content: {romance: 2}}
  - {id: revenge, content: {violence: 1}}
  - {id: wrath, content: {violence: 1}}

quirks:
  - {id: hedonist, content: {drugs: 2, sexual-content: 1}}
  - {id: crude, content: {profanity: 2}}
