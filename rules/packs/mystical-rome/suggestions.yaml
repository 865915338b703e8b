# What suggested characters carry and avoid. None of this limits a player.
never_suggest: [
  babylon-tongue, psychic-bond, tech-cantrips, astral-projection, battle-form, empath, environmental-adaptation,
  fast-healing, super-science, natural-weapon, camouflage, eagle-eyed, enhanced, illusions, minor-projectile-weapon,
  psychic, shape-changer, avatar, armor, clairvoyance, flight, horror-factor, hypnosis, immortal, lightning-speed,
  psychometry, telepathy, global-teleportation, indomitable, major-projectile-weapon, sorcerer, super-genius,
  telekinesis, intangible, power-mimic, regeneration, shields, skin-changer, tough-as-a-diamond, demigod,
  epic-macguffin, master-of-the-mystic-arts, master-of-technology, weather-control, army-of-darkness,
  galactic-teleportation, limited-vulnerability, space-flight, reality-warper, horde-of-followers, fortress,
  wealth-beyond-measure, middle-class-suburban-mediocrity, company-man, corn-fed-small-town,
]

qualities:
  - id: trivial-macguffin
    label:
      examples: [Noric steel blade, Engraved signet ring, Well-worn lucky charm, Fine travelling cloak]
  - id: minor-macguffin
    label:
      examples: [Heirloom from Carthage, Masterwork from Alexandria, Gift from a grateful consul]
  - id: major-macguffin
    label:
      examples: [Relic of the Trojan War, Gift of Vulcan, Treasure from a Sibyl's cave]
  - id: epic-macguffin
    label:
      examples: [Relic of Atlantis, Shield of Aeneas]

equipment:
  - id: gladius
    name: Gladius
    points: {fighting: 2}
    archetypes: [legionnaire, gladiator]
  - id: pugio
    name: Pugio
    points: {fighting: 1, subterfuge: 1}
    archetypes: [criminal, legionnaire, bureaucrat]
  - id: trident-and-net
    name: Trident and net
    points: {fighting: 1, stunts: 1}
    archetypes: [gladiator]
  - id: composite-bow
    name: Composite bow
    points: {firearms: 2}
    archetypes: [legionnaire]
  - id: marching-pack
    name: Marching pack
    points: {bushcraft: 1, fix: 1}
    archetypes: [legionnaire]
  - id: racing-chariot
    name: Racing chariot
    points: {transport: 2}
    archetypes: [gladiator]
  - id: mule-and-cart
    name: Mule and cart
    points: {transport: 2}
    archetypes: [merchant, artisan]
  - id: lockpicks
    name: Lockpicks
    points: {crime: 2}
    archetypes: [criminal]
  - id: hooded-cloak
    name: Hooded cloak
    points: {subterfuge: 2}
  - id: tool-roll
    name: Tool roll
    points: {fix: 1, art: 1}
    archetypes: [artisan]
  - id: surveyors-groma
    name: Surveyor's groma
    points: {technology: 2}
    archetypes: [artisan, legionnaire]
  - id: lyre
    name: Lyre
    points: {art: 2}
    archetypes: [artisan, clergy]
  - id: wax-tablets-and-stylus
    name: Wax tablets and stylus
    points: {knowledge: 1, notice: 1}
    archetypes: [bureaucrat, merchant, soothsayer]
  - id: seal-ring
    name: Seal ring
    points: {convince: 2}
    archetypes: [bureaucrat, merchant]
  - id: scales-and-abacus
    name: Scales and abacus
    points: {notice: 1, convince: 1}
    archetypes: [merchant]
  - id: herbs-and-bandages
    name: Herbs and bandages
    points: {medicine: 2}
    archetypes: [clergy, soothsayer]
  - id: ritual-vestments
    name: Ritual vestments
    points: {convince: 1, knowledge: 1}
    archetypes: [clergy]
  - id: augurs-staff
    name: Augur's staff
    points: {magic: 2}
    archetypes: [soothsayer]
  - id: star-chart
    name: Star chart
    points: {science: 1, knowledge: 1}
    archetypes: [soothsayer]
  - id: oil-lamp
    name: Oil lamp
    points: {notice: 2}
