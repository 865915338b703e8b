# What suggested characters carry and avoid. None of this limits a player.
never_suggest: [
  psychic-bond, tech-cantrips, astral-projection, battle-form, empath, environmental-adaptation, fast-healing,
  natural-weapon, camouflage, illusions, minor-projectile-weapon, magic-dabbler, psychic, shape-changer, avatar, armor,
  clairvoyance, flight, horror-factor, hypnosis, immortal, lightning-speed, psychometry, telepathy,
  global-teleportation, indomitable, major-projectile-weapon, sorcerer, super-genius, telekinesis, intangible,
  power-mimic, regeneration, shields, skin-changer, tough-as-a-diamond, demigod, epic-macguffin,
  master-of-the-mystic-arts, master-of-technology, weather-control, army-of-darkness, galactic-teleportation,
  limited-vulnerability, space-flight, reality-warper, horde-of-followers, wealth-beyond-measure, god-complex,
  enhanced, eagle-eyed, fortress,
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
  - {id: emergency-medic, used_with: [medicine]}
  - {id: trauma-surgery, used_with: [medicine], content: {gore: 1}}
  - {id: assassin, used_with: [fighting, firearms], content: {violence: 2}}
  - {id: daredevil, used_with: [transport]}
  - {id: internal-radar, used_with: [notice]}
  - {id: fake-papers, used_with: [subterfuge]}
  - {id: star-power, used_with: [convince]}
  - {id: charismatic-leader, used_with: [convince]}

tropes:
  - {id: haunted, content: {war-trauma: 1}}

sensitive:
  gore: [Surgeon]

special_items:
  - id: fighter-planes
    names: [
      Spitfire called Second Helping, Mosquito fighter-bomber, Mustang with a shark's grin,
      'Yak fighter, twice rebuilt', Hurricane with a patched wing,
    ]
    qualities: [major-macguffin]
    skills: [transport, firearms]
    powers: [quick-reflexes, lucky, trick-shot]
    granted_by: [pet-bird]
    archetypes: [pilot]
  - id: airplanes
    names: [Black-painted Lysander, Plywood night biplane, Dakota that should not still fly, Catalina flying boat]
    qualities: [major-macguffin]
    skills: [transport, subterfuge]
    powers: [lucky, nick-of-time]
    granted_by: [pet-bird]
    archetypes: [pilot]
  - id: firearm
    names: [Hand-fitted revolver, Silenced carbine, Scoped hunting rifle, Paratrooper's folding rifle]
    qualities: [trivial-macguffin, minor-macguffin]
    skills: [firearms]
    archetypes: [soldier, commanding-officer, resistance-fighter, intelligence-agent, pilot]
  - id: blade
    names: [Commando dagger, Grandfather's trench knife]
    qualities: [trivial-macguffin, minor-macguffin]
    skills: [fighting]
    archetypes: [soldier, resistance-fighter, intelligence-agent]
  - id: optics
    names: [Miniature camera, Captured naval binoculars, Pocket periscope]
    qualities: [trivial-macguffin, minor-macguffin]
    skills: [notice]
  - id: radio
    names: [Suitcase radio, Radio in a biscuit tin]
    qualities: [trivial-macguffin, minor-macguffin]
    skills: [technology]
    archetypes: [intelligence-agent, resistance-fighter, pilot]
  - id: cover
    names: [Coat with eleven pockets, Stage make-up case, Flawless forged passport]
    qualities: [trivial-macguffin, minor-macguffin]
    skills: [subterfuge]
    archetypes: [intelligence-agent, resistance-fighter, well-placed-civilian]
  - id: calling
    names: [Letter signed by a general, Little black address book, Silver-topped cane]
    qualities: [trivial-macguffin, minor-macguffin]
    skills: [convince]
    archetypes: [commanding-officer, well-placed-civilian]
  - id: instruments
    names: [Swiss surgical kit, Case of penicillin]
    qualities: [trivial-macguffin, minor-macguffin]
    skills: [medicine]
    archetypes: [medic]
  - id: prototype-gun
    names: [Prototype night rifle, Gyroscopic pistol]
    qualities: [major-macguffin, epic-macguffin]
    skills: [firearms, notice]
    powers: [trick-shot, quick-reflexes]
    archetypes: [soldier, commanding-officer, resistance-fighter]
  - id: prototype-car
    names: [Amphibious armoured car, Rocket-assisted motorcycle]
    qualities: [major-macguffin, epic-macguffin]
    skills: [transport, stunts]
    powers: [nick-of-time, lucky]
  - id: prototype-gadget
    names: [Pocket radar set, Cipher machine in a cigarette case]
    qualities: [major-macguffin, epic-macguffin]
    skills: [notice, technology]
    powers: [sixth-sense, memory-palace]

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
