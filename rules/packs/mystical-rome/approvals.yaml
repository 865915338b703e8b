# Purchases with XP that wait for the Director. Edit a list, or disable it, to rule otherwise.
approvals:
  - id: metahuman
    reason: it is metahuman
    enabled: true
    shown_at_creation: true
    unless: [initiate, soothsayer-academy]
    qualities: [
      babylon-tongue, psychic-bond, psychic-training, tech-cantrips, astral-projection, battle-form, empath,
      environmental-adaptation, fast-healing, super-science, natural-weapon, camouflage, eagle-eyed, enhanced,
      illusions, minor-projectile-weapon, magic-dabbler, psychic, shape-changer, avatar, armor, clairvoyance, flight,
      horror-factor, hypnosis, immortal, lightning-speed, psychometry, telepathy, global-teleportation, indomitable,
      major-macguffin, major-projectile-weapon, sorcerer, super-genius, telekinesis, intangible, power-mimic,
      regeneration, shields, skin-changer, tough-as-a-diamond, demigod, epic-macguffin, master-of-the-mystic-arts,
      master-of-technology, weather-control, army-of-darkness, galactic-teleportation, limited-vulnerability,
      space-flight, reality-warper,
    ]
  - id: birth
    reason: 'it changes your birth, and perhaps your faction'
    enabled: true
    however_gained: true
    qualities: [plebeian, minor-patrician-family, major-patrician-family]
