# General Qualities of 7 to 11 points.
qualities:
  - id: avatar
    name: Avatar
    points: 7
    defence: {attributes: [mind, soul], bonus: 5}
    summary: >-
      A bodiless helper with a mind of its own lives within you. It researches, investigates and helps devise spells or
      programs, and has no sheet. Your defence against Mind and Soul attacks has a +5 Wild Card. Upgrading an Assistant
      or Sidekick to this needs the Director's approval.
  - id: armor
    name: Armor
    points: 7
    halves_consequences: true
    aliases: [Armour]
    choice: attribute
    repeats: true
    summary: >-
      Choose an Attribute. Plating, hide or a ward halves the Consequences that it takes from a lost roll, rounding up.
      Buy it again for a different Attribute.
  - id: clairvoyance
    name: Clairvoyance
    points: 7
    requires:
      qualities: [psychic]
    summary: >-
      After a short trance you watch, from afar, someone you know well. You catch the outline of the scene and ordinary
      talk, but no fine detail, and must work out the place for yourself. Needs Psychic.
  - id: flight
    name: Flight
    points: 7
    eases_flaws: {attributes: [body], condition: wound}
    summary: >-
      You fly under your own power, anywhere from a hover to faster than sound, as long as there is air. Top speed ruins
      any clothes that are not a MacGuffin.
  - id: hard-to-kill
    name: Hard to Kill
    points: 7
    summary: >-
      You know how to get out of disasters alive. Once a story, ignore Consequences on any Attribute that would have
      Knocked you Out.
  - id: horror-factor
    name: Horror Factor
    points: 7
    summary: >-
      The sight of you terrifies. Others must pass a roll to stay near you, and beat you in an opposed roll before they
      can attack or berate you. Cover yourself to spare your friends.
  - id: hypnosis
    name: Hypnosis
    points: 7
    summary: >-
      Win an opposed roll to give someone orders, plant a trigger or edit a memory. You need quiet and their attention,
      so never in battle. It cannot compel harm to anyone, or anything sexual. If your focus breaks, it ends and they
      grow suspicious.
  - id: immortal
    name: Immortal
    points: 7
    eases_flaws: {attributes: [body], condition: wound}
    grant_choice:
      count: 1
      among: [jack-of-all-trades, fast-healing]
    summary: >-
      Age and illness never touch you, though violence and accident can, and you can have no children. Choose Jack of
      All Trades or Fast Healing at no cost.
  - id: lightning-speed
    name: Lightning Speed
    points: 7
    eases_flaws: {attributes: [body], condition: wound}
    defence: {attributes: [body], bonus: 5, unless_shared: true}
    summary: >-
      You move at nearly the speed of sound and finish tasks ten times faster, tools permitting. Against anyone without
      this Quality you go first on the Call Sheet, and their Body attacks on you are at −5.
  - id: psychometry
    name: Psychometry
    points: 7
    summary: >-
      Handling an object shows you intense moments from its past, whether you wish it or not. The Director chooses what
      you learn.
  - id: tough
    name: Tough
    points: 7
    halves_consequences: true
    choice: attribute
    repeats: true
    summary: >-
      Choose an Attribute. Sheer grit halves the Consequences that it takes from a roll, rounding up. Buy it again for a
      different Attribute.
  - id: telepathy
    name: Telepathy
    points: 7
    requires:
      qualities: [psychic]
    summary: >-
      You speak silently to anyone in sight. Win an opposed roll to hear their present thoughts, put a few questions or
      look through memories. Needs Psychic.
  - id: global-teleportation
    name: Global Teleportation
    points: 8
    summary: >-
      You and up to five others step instantly to any place on this world that you have been to, or studied in a true
      picture.
  - id: horde-of-followers
    name: Horde of Followers
    points: 8
    summary: >-
      About ten devotees do whatever you say. Each is a Supporting Character of your Archetype, built on the Syndication
      Budget.
  - id: indomitable
    name: Indomitable
    points: 8
    allotment: {points: 5, among: attributes}
    summary: >-
      Place 5 bonus points among your Attributes. They may pass the cap, but no other Quality except Brotherhood may
      raise the same Attribute.
  - id: major-macguffin
    name: Major MacGuffin
    points: 8
    aliases: [Major McGuffin]
    label: {prompt: Item}
    repeats: true
    allotment: {points: 5, among: skills, most: 4, wild_card: true}
    powers:
      count: 2
      total_points: 8
      never: [magic-dabbler, sorcerer, master-of-the-mystic-arts, super-science, super-genius, master-of-technology]
    summary: >-
      One extraordinary item. Besides the 2 points of ordinary equipment, it has 5 more for Skill Wild Cards, at most 4
      in one Skill. It lends its bearer up to two Qualities worth at most 8 points together, which must meet their
      prerequisites and the ceiling and cannot be magic or invention Qualities. Buy it again for another item.
  - id: major-projectile-weapon
    name: Major Projectile Weapon
    points: 8
    aliases: [Major Projectile Blast]
    left_to_director: 'Agree the bolt''s source, its energy and the Attribute that it harms.'
    summary: >-
      You hurl a bolt that deals 6 Consequences on a hit. Settle its source, its kind of energy and the Attribute it
      harms when you buy it; they never change.
  - id: midas-touch
    name: Midas Touch
    points: 8
    discounts:
      - qualities: [minor-macguffin]
        halve: true
    summary: >-
      You belong to the richest hundredth of society, and no ordinary purchase is out of reach. A Minor MacGuffin costs
      you half its points.
  - id: sorcerer
    name: Sorcerer
    points: 8
    requires:
      qualities: [magic-dabbler]
      ratings: {magic: 3}
    mastery: {difficulty: 15, schools: 6}
    summary: >-
      Your schools of magic rise to six in all. You may cast their spells up to Difficulty 15, within the Genre's laws
      of magic. Needs Magic Dabbler and Magic 3.
  - id: super-genius
    name: Super Genius
    points: 8
    discounts:
      - qualities: [trivial-macguffin, minor-macguffin, major-macguffin, epic-macguffin]
        points_off: 4
    left_to_director: The discount is meant for devices that you invented yourself.
    summary: >-
      You invent devices as much as four Tech Levels ahead of the Genre. Each is a MacGuffin that its owner must buy,
      and one of your own making costs you 4 points less (minimum 1).
  - id: telekinesis
    name: Telekinesis
    points: 8
    summary: >-
      You lift, pull and shove things, people included, by thought alone. The Director raises the Difficulty with the
      weight.
  - id: intangible
    name: Intangible
    points: 9
    summary: >-
      For short spells you stop being solid, and drift through air, walls and ground. Energy still hurts you, as do
      attacks on Heart, Mind and Soul.
  - id: power-mimic
    name: Power Mimic
    points: 9
    summary: >-
      Touch someone to copy one of their Qualities of 9 points or less, until the story ends or you copy another. The
      Director or chance picks which. Money, gear and relationships cannot be copied.
  - id: regeneration
    name: Regeneration
    points: 9
    eases_flaws: {attributes: [body], condition: wound}
    summary: >-
      Remove 1 Body Consequence every five minutes, in a fight too. Lost limbs grow back and every illness passes.
  - id: shields
    name: Shields
    points: 9
    halves_consequences: true
    choice: attribute
    repeats: true
    summary: >-
      Choose an Attribute. For you and anyone you can see, your barrier halves the Consequences that it takes from a
      lost roll, rounding up (minimum 1). Buy it again for a different Attribute.
  - id: skin-changer
    name: Skin Changer
    points: 9
    eases_flaws: {condition: taboo}
    left_to_director: Acting the part takes Subterfuge.
    summary: >-
      You copy the body, voice and dress of any humanlike being you have met. Behaving like them takes Subterfuge.
      Someone Eagle-Eyed can unmask you with an opposed roll.
  - id: tough-as-a-diamond
    name: Tough as a Diamond
    points: 9
    prevents_knock_out: true
    choice: attribute
    summary: >-
      Choose an Attribute. No number of Consequences on it can Knock you Out; you begin the next Act with them cut to
      one below its rating. It can be held only once.
  - id: demigod
    name: Demigod
    points: 10
    allotment: {points: 10, among: attributes}
    summary: >-
      Place 10 bonus points among your Attributes. They may pass the cap, but no other Quality except Brotherhood may
      raise the same Attribute.
  - id: epic-macguffin
    name: Epic MacGuffin
    points: 10
    aliases: [Epic McGuffin]
    label: {prompt: Item}
    repeats: true
    allotment: {points: 8, among: skills, most: 4, wild_card: true}
    powers:
      count: 4
      each_points: 8
      never: [magic-dabbler, sorcerer, master-of-the-mystic-arts, super-science, super-genius, master-of-technology]
    summary: >-
      One legendary item. Besides the 2 points of ordinary equipment, it has 8 more for Skill Wild Cards, at most 4 in
      one Skill. It lends its bearer up to four Qualities of 8 points or less each, which must meet their prerequisites
      and the ceiling and cannot be magic or invention Qualities. Buy it again for another item.
  - id: master-of-the-mystic-arts
    name: Master of the Mystic Arts
    points: 10
    aliases: [Master of Mystic Arts]
    requires:
      qualities: [sorcerer]
      ratings: {magic: 3}
    mastery: {difficulty: 20}
    summary: >-
      Every school of magic is yours. You may cast spells up to Difficulty 20, within the Genre's laws of magic. Needs
      Sorcerer and Magic 3.
  - id: master-of-technology
    name: Master of Technology
    points: 10
    discounts:
      - qualities: [trivial-macguffin, minor-macguffin, major-macguffin, epic-macguffin]
        points_off: 6
    left_to_director: The discount is meant for devices that you invented yourself.
    summary: >-
      You invent devices as much as six Tech Levels ahead of the Genre. Each is a MacGuffin that its owner must buy, and
      one of your own making costs you 6 points less (minimum 1).
  - id: wealth-beyond-measure
    name: Wealth Beyond Measure
    points: 10
    discounts:
      - qualities: [trivial-macguffin, minor-macguffin, major-macguffin, epic-macguffin]
        halve: true
    summary: >-
      Your fortune ranks with those of rulers, and buys any ordinary thing, however scarce. Every MacGuffin costs you
      half its points, rounded up.
  - id: weather-control
    name: Weather Control
    points: 10
    summary: >-
      Roll to bring on any natural weather. The Director sets the Difficulty by the size of the change: a hurricane out
      of a blue sky is Epic (26 to 30).
  - id: army-of-darkness
    name: Army of Darkness
    points: 11
    summary: A whole army is sworn to you. Its soldiers are Supporting Characters built on the Prime Time Budget.
  - id: galactic-teleportation
    name: Galactic Teleportation
    points: 11
    summary: >-
      You and up to five others step instantly to any place in the universe that you have been to, or studied in a true
      picture.
  - id: limited-vulnerability
    name: Limited Vulnerability
    points: 11
    left_to_director: Agree the one thing that can wound you.
    summary: >-
      Agree one weakness with the Director, such as a metal or a radiation. No other weapon or blow gives you Body
      Consequences. Suffocation, poison and crushing pressure can still kill you.
  - id: space-flight
    name: Space Flight
    points: 11
    summary: >-
      You fly under your own power in air or vacuum, fast enough to travel between stars. Top speed ruins any clothes
      that are not a MacGuffin.
  - id: reality-warper
    name: Reality Warper
    points: 11
    summary: >-
      Roll to rewrite a fact of the world; the bigger the change, the higher the Director sets the Difficulty. On a
      failure, take 1 Mind Consequence for each step by which you fell short.
