# A Quality may replace an earlier one on its path. The magic path is off, so each of those is bought at full price and
# kept; enable it to make them upgrades.
upgrade_paths:
  - id: companions
    steps: [assistant, sidekick, avatar]
    needs_approval: [avatar]
  - id: macguffins
    steps: [trivial-macguffin, minor-macguffin, major-macguffin, epic-macguffin]
  - id: projectiles
    steps: [minor-projectile-weapon, major-projectile-weapon]
  - id: might
    steps: [enhanced, indomitable, demigod]
  - id: money
    steps: [working-class, my-so-called-average-life, wealthy, midas-touch, wealth-beyond-measure]
  - id: invention
    steps: [super-science, super-genius, master-of-technology]
  - id: healing
    steps: [fast-healing, regeneration]
  - id: flight
    steps: [flight, space-flight]
  - id: teleportation
    steps: [global-teleportation, galactic-teleportation]
  - id: followers
    steps: [horde-of-followers, army-of-darkness]
  - id: strongholds
    steps: [base-of-operations, fortress]
  - id: magic
    steps: [magic-dabbler, sorcerer, master-of-the-mystic-arts]
    enabled: false
