# The quick reference is printed on one page of each packet, so keep it under 450 words.
quick_reference:
  - id: stop-or-change-a-scene
    title: Stop or change a scene
    text: >-
      Say "That's not in my contract" and the scene changes. You owe nobody a reason. Say "Cut! I have notes" to pause
      and suggest an idea.
  - id: rolling
    title: Rolling
    text: >-
      Your Action Pool is Attribute + Skill + Wild Cards, less Consequences and Flaws on that Attribute. Take 5 off if
      you have no points in the Skill. Add 2d6: meeting the Difficulty succeeds. On double six, roll again and add, as
      often as it comes up. A miss costs 1 Consequence. Double one on the first roll always fails, and costs 2.
  - id: wild-cards
    title: Wild Cards
    text: >-
      A Wild Card is a bonus or penalty for this roll only: from an item, a Quality or the situation. Say what you are
      using, and add it to your pool. Ordinary equipment gives 2 points.
  - id: difficulty
    title: Difficulty
    text: >-
      Easy 6 to 9 · Standard 10 to 14 · Challenging 15 to 19 · Heroic 20 to 25 · Epic 26 to 30 · Impossible 31 and up.
  - id: against-another-character
    title: Against another character
    text: >-
      The highest pool acts first; this order is the Call Sheet. The Difficulty is the target's Script Armor in the
      Attribute that you roll: 3 × its rating, plus its specialization slots. A hit deals 2 Consequences, and 1 more for
      each full 5 above the Difficulty.
  - id: helping
    title: Helping
    text: Give up your own action to lend 1 for each full 5 in your pool.
  - id: specializations
    title: Specializations
    text: >-
      Spend a specialization of the Attribute or Skill in play to cancel 1 incoming Consequence. It returns with the
      next story.
  - id: consequences
    title: Consequences
    text: >-
      Each point lowers your pools in its Attribute. With care or rest, a 1-point Consequence clears in about an hour, a
      2-point one overnight, and a worse one in days.
  - id: knocked-out
    title: Knocked Out
    text: >-
      You leave the story when the Consequences on an Attribute exceed its rating. To stay, ask other Leads to take
      some, or turn one into a Flaw: it stops counting towards this, but its penalty stays. Whether your character dies
      is for you to settle with the Director.
  - id: experience
    title: Experience
    text: >-
      A level of an Attribute or Skill costs 3 XP × the new base level. A Quality costs 5 XP a point. Buying off a Flaw
      costs 2 XP a point and needs the Director's approval.

lore:
  - id: making-a-character
    title: Making a character
    text: >-
      Pick an Archetype and a faction, then a Call to Adventure, a Quirk and a Background Trope. Share out your Budget's
      points among Attributes, Skills and Qualities. Points left over never become XP.


      Each Attribute starts at 1, plus your Archetype's bonus, and each Skill at 0. With the points that you assign and
      the levels that you buy, this is the base rating, which stops at 5. Bonuses from Qualities go on top, may pass 5,
      and give the final rating. Prices and caps use the base rating; rolls, prerequisites and specializations use the
      final one.


      An Attribute has specializations equal to half its rating, rounded up. A Skill has one for each point above 2. You
      may invent a specialization, Call, Quirk or Trope for the Director to approve.
  - id: buying-qualities
    title: Buying Qualities
    text: >-
      The Budget's ceiling limits a Quality's list points, before any discount; a granted Quality ignores it. Only your
      best discount applies, and no price drops below 1 point.


      Some Qualities lie on an upgrade path. An upgrade replaces the old Quality and may skip steps. It costs 5 XP for
      each point between the old list price and the new price, and at least 5 XP. A Quality lost in the story is not
      refunded.
  - id: equipment-and-macguffins
    title: Equipment and MacGuffins
    text: >-
      Ordinary things that suit the Genre are free. Each has 2 points, placed in fitting Skills as Wild Cards. A
      MacGuffin is a special item bought as a Quality: it has those 2 points and more of its own. An item's points add
      to rolls and never to a rating.
  - id: kinds-of-consequence
    title: Kinds of Consequence
    text: >-
      A Wound lasts until it is rested or treated. A Taboo is society's punishment for a broken rule. A Trigger sleeps
      until you meet its cause, as a phobia does. Any of them can fall on any Attribute, and you cannot have the same
      one twice.


      Treatment mends Body, amends and gifts mend Heart, quiet mends Mind, and the company of people who care mends
      Soul.
  - id: montages
    title: Montages
    text: >-
      For a long effort, such as training, an inquiry or a race, the Director names a Difficulty and a target in Victory
      Points. Take turns in Call Sheet order. Each point by which a roll beats the Difficulty is a Victory Point, and
      the montage ends when the target is reached.
  - id: who-is-in-the-cast
    title: Who is in the cast
    text: >-
      Players play Leads. The Director plays Supporting Characters, who are built like Leads and given extra XP. Stock
      Characters are extras with no sheet, who count only towards a Difficulty. One session of play is a story, and is
      made of Acts.
  - id: acts-and-scenes
    title: Acts and their three scenes
    text: >-
      In the Setup, the Director shows the place and where everyone stands. In the Conflict, the trouble appears and the
      cast talks until the stakes are plain. In the Resolution, each says what they attempt and rolls in Call Sheet
      order, round after round, until the matter is settled.
  - id: collateral-damage
    title: Collateral Damage
    text: >-
      If a blow would Knock you Out, you may ask the other Leads for help. Each who agrees takes some of its points
      instead of you, and the Director records it.
