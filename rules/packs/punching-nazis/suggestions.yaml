# What suggested characters carry and avoid. None of this limits a player.
never_suggest: [
  psychic-bond, tech-cantrips, astral-projection, battle-form, empath, environmental-adaptation, fast-healing,
  natural-weapon, camouflage, illusions, minor-projectile-weapon, magic-dabbler, psychic, shape-changer, avatar, armor,
  clairvoyance, flight, horror-factor, hypnosis, immortal, lightning-speed, psychometry, telepathy,
  global-teleportation, indomitable, major-projectile-weapon, sorcerer, super-genius, telekinesis, intangible,
  power-mimic, regeneration, shields, skin-changer, tough-as-a-diamond, demigod, epic-macguffin,
  master-of-the-mystic-arts, master-of-technology, weather-control, army-of-darkness, galactic-teleportation,
  limited-vulnerability, space-flight, reality-warper, horde-of-followers, wealth-beyond-measure, god-complex,
]

qualities:
  - id: trivial-macguffin
    label:
      examples: [Lucky lighter, Father's pocket watch, Hand-fitted revolver]
  - id: minor-macguffin
    label:
      examples: [Suitcase radio, Miniature camera, Silenced carbine]
  - id: major-macguffin
    label:
      examples: [Secret prototype, One-of-a-kind machine, Gift from the boffins]
  - id: epic-macguffin
    label:
      examples: [Relic from a sealed crate]

equipment:
  - id: service-rifle
    name: Service rifle
    points: {firearms: 2}
    archetypes: [soldier, resistance-fighter]
  - id: sidearm
    name: Sidearm
    points: {firearms: 2}
    archetypes: [commanding-officer, pilot, intelligence-agent]
  - id: fighting-knife
    name: Fighting knife
    points: {fighting: 1, subterfuge: 1}
    archetypes: [soldier, resistance-fighter, intelligence-agent]
  - id: knuckleduster
    name: Knuckleduster
    points: {fighting: 2}
    archetypes: [soldier, resistance-fighter]
  - id: binoculars
    name: Binoculars
    points: {notice: 2}
    archetypes: [commanding-officer, pilot]
  - id: map-and-compass
    name: Map and compass
    points: {bushcraft: 2}
    archetypes: [commanding-officer, soldier, pilot]
  - id: first-aid-kit
    name: First aid kit
    points: {medicine: 2}
    archetypes: [medic]
  - id: field-radio
    name: Field radio
    points: {technology: 2}
    archetypes: [intelligence-agent, soldier]
  - id: tool-kit
    name: Tool kit
    points: {fix: 2}
    archetypes: [pilot, soldier]
  - id: lockpicks
    name: Lockpicks
    points: {crime: 2}
    archetypes: [intelligence-agent, resistance-fighter]
  - id: disguise-kit
    name: Disguise kit
    points: {subterfuge: 2}
    archetypes: [intelligence-agent, well-placed-civilian]
  - id: camera
    name: Camera
    points: {art: 1, notice: 1}
    archetypes: [well-placed-civilian, intelligence-agent]
  - id: evening-clothes
    name: Evening clothes
    points: {convince: 2}
    archetypes: [well-placed-civilian]
  - id: jeep
    name: Jeep
    points: {transport: 2}
    archetypes: [commanding-officer, soldier, medic]
  - id: bicycle
    name: Bicycle
    points: {transport: 1, subterfuge: 1}
    archetypes: [resistance-fighter]
  - id: phrase-book
    name: Phrase book
    points: {knowledge: 1, convince: 1}
