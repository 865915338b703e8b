# The base of every Morra Genre. A Genre extends it, and adds Archetypes and factions.
format: 1
game: morra
id: morra
name: Morra
version: 2
budget: syndication
credit: Morra is a game by Mighty Narwhal Productions. The summaries here are our own.

budgets:
  - id: indie
    name: Indie
    aliases: [Independent Movie, Web Series]
    attribute_points: 6
    skill_points: 8
    quality_points: 5
    ceiling: 3
    xp: 1
    summary: Ordinary people with ordinary means.
  - id: syndication
    name: Syndication
    aliases: [Movie of the Week]
    attribute_points: 8
    skill_points: 10
    quality_points: 8
    ceiling: 6
    xp: 2
    summary: Capable heroes with a touch of the uncanny.
  - id: prime-time
    name: Prime Time
    aliases: [Major Motion Picture]
    attribute_points: 10
    skill_points: 12
    quality_points: 10
    ceiling: 10
    xp: 3
    summary: 'Legends in the making, with spectacular powers in reach.'
  - id: blockbuster
    name: Blockbuster
    aliases: [Major Cable]
    attribute_points: 12
    skill_points: 15
    quality_points: 13
    ceiling: 11
    xp: 4
    summary: 'The strongest characters, with every Quality on offer.'

numbers:
  attribute_start: 1
  cap: 5
  xp_per_level: 3
  xp_per_quality_point: 5
  xp_per_flaw_point: 2
  least_quality_points: 1
  upgrade_credit: list
  least_upgrade_xp: 5
  attribute_specializations: round-up
  professional_specializations_above: 2
  script_armor_per_point: 3
  equipment_points: 2
  untrained_penalty: 5

support_levels:
  - id: easy
    name: Easy
    xp: 25
    summary: A passing obstacle.
  - id: standard
    name: Standard
    xp: 50
    summary: The villain of one story.
  - id: heroic
    name: Heroic
    aliases: [Challenging]
    xp: 100
    most_xp: 150
    summary: 'A great beast, or the arch-enemy''s lieutenant.'
  - id: epic
    name: Epic
    xp: 200
    summary: The enemy of a whole campaign. Add more XP as needed.
