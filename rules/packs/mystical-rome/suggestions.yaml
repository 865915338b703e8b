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
  - {id: voice-of-authority, suggest: false}
  - {id: magistrate, used_with: [convince], suggest_with: [literacy]}
  - {id: eirenarchs, suggest_with: [literacy]}
  - {id: magister, used_with: [knowledge], suggest_with: [literacy]}
  - {id: known-citizen-of-rome, used_with: [convince]}
  - {id: apprenticeship-artisan, used_with: [art, technology]}
  - {id: touched-by-the-muses, used_with: [art, technology]}
  - {id: classical-education, used_with: [knowledge]}
  - {id: initiate, used_with: [knowledge]}
  - {id: immunes, used_with: [technology]}
  - {id: honor-among-thieves, used_with: [crime]}
  - {id: veteran, used_with: [fighting]}
  - {id: noxii, used_with: [fighting], content: {violence: 2}}
  - {id: sacrificium, content: {gore: 1}}

sensitive:
  gore: [Aruspex (Reading Entrails), Surgery]
  profanity: [Insult Poetry]

special_items:
  - id: legion-blade
    names: [
      Gladius of Noric steel, Centurion's presentation sword, Pilum with a tempered shank,
      Spanish sword with a bone grip, Gladius stamped with the legion's eagle, Cavalry spatha,
    ]
    qualities: [trivial-macguffin, minor-macguffin]
    skills: [fighting]
    granted_by: [training-package-legionnaire]
    archetypes: [legionnaire]
  - id: legion-bow
    names: [Cretan horn bow, Syrian auxiliary's bow, Bow taken from a Parthian]
    qualities: [trivial-macguffin, minor-macguffin]
    skills: [firearms]
    granted_by: [training-package-legionnaire]
    archetypes: [legionnaire]
  - id: arena-blade
    names: [
      Curved sword of Spartacus, Gladius called Widow's Tear, Twin blades of Capua, Sword forged from a fallen star,
      Axe of the Amazon queen, Spear tipped with a griffin's claw,
    ]
    qualities: [major-macguffin]
    skills: [fighting, stunts]
    powers: [quick-reflexes, no-fear, ninja-reflexes]
    granted_by: [god-of-the-arena]
    archetypes: [gladiator]
  - id: arena-trident
    names: [Trident blessed by Neptune, Trident of sea-green bronze]
    qualities: [major-macguffin]
    skills: [fighting, stunts]
    powers: [ninja-reflexes, quick-reflexes]
    granted_by: [god-of-the-arena]
    archetypes: [gladiator]
  - id: arena-armour
    names: [
      Lion-faced helmet, Gilded arm guard of the champions, Gorgon shield, Breastplate of the unbeaten,
      Helmet with a crest of fire,
    ]
    qualities: [major-macguffin]
    skills: [fighting, convince]
    powers: [no-fear, hard-to-kill, sixth-sense]
    granted_by: [god-of-the-arena]
    archetypes: [gladiator]
  - id: arena-trophy
    names: [Dagger won in the arena, Dead champion's sword, Lion-tooth club, Spiked boxing gloves]
    qualities: [trivial-macguffin, minor-macguffin]
    skills: [fighting, convince]
    granted_by: [noxii]
    archetypes: [gladiator, criminal]
  - id: artists-tools
    names: [
      Chisel that finds the figure in the stone, Brushes of Apelles, Lyre strung by a Muse,
      Kiln glass that never cracks,
    ]
    qualities: [major-macguffin]
    skills: [art, fix]
    powers: [memory-palace, lucky]
    granted_by: [touched-by-the-muses]
    archetypes: [artisan]
  - id: invention
    names: [Bronze calculating engine, Steam-driven crane, Clockwork owl, Lodestone compass]
    qualities: [major-macguffin]
    skills: [technology, fix]
    powers: [clockwork-mind, resourceful]
    granted_by: [touched-by-the-muses]
    archetypes: [artisan]
  - id: seers-glass
    names: [Obsidian scrying mirror, Silver bowl of still water, Eye of polished amber, Knucklebones of a sphinx]
    qualities: [major-macguffin]
    skills: [magic, notice]
    powers: [sixth-sense, psychic-training]
    granted_by: [blessed-by-the-three]
    archetypes: [soothsayer]
  - id: seers-staff
    names: [Staff cut in a Sibyl's grove, Ring of orichalcum, Scroll that rewrites itself, Lamp that burns without oil]
    qualities: [major-macguffin]
    skills: [magic, knowledge]
    powers: [memory-palace, psychic-training, babylon-tongue]
    granted_by: [blessed-by-the-three]
    archetypes: [soothsayer]
  - id: divining-tools
    names: [Ivory augur's wand, Etruscan bronze omen chart, Academy graduation amulet]
    qualities: [trivial-macguffin, minor-macguffin]
    skills: [magic]
    archetypes: [soothsayer]
  - id: craft-tools
    names: [Master's tool chest, Hammer of Noric steel, Set of Corinthian files]
    qualities: [trivial-macguffin, minor-macguffin]
    skills: [fix]
    archetypes: [artisan]
  - id: instrument
    names: [Tortoiseshell lyre, Ivory double pipes, Box of Egyptian pigments]
    qualities: [trivial-macguffin, minor-macguffin]
    skills: [art]
    archetypes: [artisan, clergy]
  - id: seal
    names: [
      Engraved signet ring, Letter of credit from Alexandria, Ivory staff of office,
      Gold chain from a grateful consul,
    ]
    qualities: [trivial-macguffin, minor-macguffin]
    skills: [convince]
    archetypes: [bureaucrat, merchant]
  - id: regalia
    names: [Gilded laurel crown, Silver temple rattle, Veil woven by Vestals]
    qualities: [trivial-macguffin, minor-macguffin]
    skills: [convince]
    archetypes: [clergy]
  - id: books
    names: [Annotated Twelve Tables, Case of Greek scrolls, Map of the whole world]
    qualities: [trivial-macguffin, minor-macguffin]
    skills: [knowledge]
    archetypes: [bureaucrat, clergy, soothsayer, merchant]
  - id: physicians-case
    names: [Greek physician's case, Salve box from Epidaurus]
    qualities: [trivial-macguffin, minor-macguffin]
    skills: [medicine]
    archetypes: [clergy, soothsayer]
  - id: lens
    names: [Rock-crystal lens, Assayer's touchstone, Scales that cannot be cheated]
    qualities: [trivial-macguffin, minor-macguffin]
    skills: [notice]
    archetypes: [merchant, bureaucrat, artisan]
  - id: thiefs-tools
    names: [Ring of skeleton keys, Forger's seal kit, Silk rope and padded hook]
    qualities: [trivial-macguffin, minor-macguffin]
    skills: [crime]
    archetypes: [criminal]
  - id: cloak
    names: [Reversible travelling cloak, Felt-soled sandals, Actor's box of disguises]
    qualities: [trivial-macguffin, minor-macguffin]
    skills: [subterfuge]
  - id: horse
    names: [Numidian mare, Matched pair of greys]
    qualities: [trivial-macguffin, minor-macguffin]
    skills: [transport]
    archetypes: [gladiator, merchant, legionnaire]
  - id: relic
    names: [Ring of a Trojan prince, Sceptre of King Numa, Mask of a god, Golden bough]
    qualities: [major-macguffin, epic-macguffin]
    skills: [convince, knowledge]
    powers: [lucky, no-fear, sixth-sense]
  - id: shadow-relic
    names: [Sandals of Mercury, Cloak woven in the Underworld]
    qualities: [major-macguffin, epic-macguffin]
    skills: [subterfuge, stunts]
    powers: [ninja-reflexes, escape-artist]
    archetypes: [criminal]
  - id: war-relic
    names: [Spear of Romulus, Sword from Vulcan's forge]
    qualities: [major-macguffin, epic-macguffin]
    skills: [fighting, notice]
    powers: [no-fear, quick-reflexes]
    archetypes: [legionnaire, gladiator]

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
  - id: purse-of-small-coin
    name: Purse of small coin
    points: {convince: 2}
  - id: hobnailed-sandals
    name: Hobnailed sandals
    points: {stunts: 2}
  - id: pocket-sundial
    name: Pocket sundial
    points: {knowledge: 1, notice: 1}
  - id: oil-lamp
    name: Oil lamp
    points: {notice: 2}
