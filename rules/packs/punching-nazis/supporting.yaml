# Supporting Characters for the Director. Each is built around its Skills and Qualities, and its extra XP is spent.
# The Genre's factions are all Allied, so an enemy here has the faction that they hide in.
supporting_cast:
  - id: military-police-sergeant
    name: Military police sergeant
    level: easy
    archetype: soldier
    faction: american-armed-forces
    skills: [notice, fighting, firearms]
    qualities: [basic-training]
    summary: Wants to see a pass, and has heard every excuse.
  - id: black-marketeer
    name: Black marketeer
    level: easy
    archetype: well-placed-civilian
    faction: civilian-spies-and-saboteurs
    skills: [convince, crime, subterfuge]
    qualities: [connected, needful-things]
    summary: Can find anything, and sells to both sides.
  - id: mountain-guide
    name: Mountain guide
    level: standard
    archetype: resistance-fighter
    faction: french-resistance
    skills: [bushcraft, stunts, notice]
    qualities: [fake-papers, sixth-sense]
    summary: Takes airmen over the border, and leaves behind whoever endangers the rest.
  - id: glory-hunter
    name: Glory-hunting colonel
    level: standard
    archetype: commanding-officer
    faction: english-armed-forces
    skills: [convince, firearms, knowledge]
    qualities: [rank, requisition]
    summary: Outranks the cast, and has a plan that will get them killed.
  - id: enemy-infiltrator
    name: Enemy infiltrator
    level: heroic
    archetype: soldier
    faction: american-armed-forces
    skills: [firearms, subterfuge, fighting]
    qualities: [basic-training, stone-cold-killer, trick-shot]
    summary: A German commando in a stolen uniform, with nearly perfect English.
  - id: double-agent
    name: Double agent
    level: epic
    archetype: intelligence-agent
    faction: civilian-spies-and-saboteurs
    skills: [subterfuge, convince, notice]
    qualities: [informant-network, training-package-spy-agent, assassin, hard-to-kill]
    summary: Has betrayed three networks to Berlin, and is trusted by a fourth.
