# General Qualities of 4 to 6 points.
qualities:
  - id: attractive
    name: Attractive
    points: 4
    eases_flaws: {attributes: [heart]}
    summary: >-
      Your looks win attention and small favours. Take a +3 Wild Card to charm or seduce. Monsters notice you too, and
      tend to attack you first.
  - id: babylon-tongue
    name: Babylon Tongue
    points: 4
    summary: 'No language is closed to you, spoken or written, from the moment you meet it.'
  - id: quick-reflexes
    name: Quick Reflexes
    points: 4
    eases_flaws: {attributes: [body], condition: wound}
    call_sheet_bonus: 5
    summary: >-
      Count your pool as 5 higher for your place on the Call Sheet. Or act first outright, and take 1 Body Consequence
      when the scene ends.
  - id: ninja-reflexes
    name: Ninja Reflexes
    points: 4
    eases_flaws: {attributes: [body], condition: wound}
    summary: >-
      Take a +5 Wild Card whenever you might fall or lose your footing. It does not apply under attack, or in conditions
      that the Director calls extreme.
  - id: jack-of-all-trades
    name: Jack of All Trades
    points: 4
    removes_untrained_penalty: true
    summary: >-
      You never take the −5 penalty for an untrained Skill. Your ratings do not change, so the first level of a Skill
      still costs XP.
  - id: psychic-bond
    name: Psychic Bond
    points: 4
    left_to_director: 'The other person needs this Quality too, unless they are a Real Friend.'
    summary: >-
      At any distance you sense how one close companion feels and whether they are hurt or in danger, but not their
      thoughts or whereabouts. They must buy this too, unless they are one of your Real Friends.
  - id: psychic-training
    name: Psychic Training
    points: 4
    eases_flaws: {condition: trigger}
    defence: {attributes: [heart, mind, soul], bonus: 3}
    summary: 'Your defence against every attack on Heart, Mind or Soul has a +3 Wild Card.'
  - id: minor-macguffin
    name: Minor MacGuffin
    points: 4
    aliases: [Minor McGuffin]
    label: {prompt: Item}
    repeats: true
    allotment: {points: 3, among: skills, wild_card: true}
    summary: >-
      One superb item. Besides the 2 points of ordinary equipment, it has 3 more to place among Skills as Wild Cards.
      Buy it again for another item; an item holds only one MacGuffin Quality.
  - id: no-fear
    name: No Fear
    points: 4
    eases_flaws: {condition: trigger}
    summary: >-
      Ordinary dangers never frighten you. Supernatural terror still can, but you resist it with a +3 Wild Card.
  - id: sidekick
    name: Sidekick
    points: 4
    companion: {creation_share: 1.0, xp_share: 0.5}
    summary: >-
      A companion fights at your side while you arm, train and respect them, and sometimes brings trouble of their own.
      Build them as a Supporting Character on full creation points. They earn half your XP, with fractions carried over.
  - id: trick-shot
    name: Trick Shot
    points: 4
    summary: >-
      Your rolls with ranged weapons are three Difficulty bands easier: Impossible becomes Challenging. Ricochets and
      disarming shots are fair game; shots that defy physics are not.
  - id: tech-cantrips
    name: Tech Cantrips
    points: 4
    summary: >-
      Devices run smoothly near you, and a moment's focus starts a simple one with a gesture. You cannot start or
      program a complex machine this way.
  - id: astral-projection
    name: Astral Projection
    points: 5
    summary: >-
      Take 1 Body Consequence to leave your body and roam, instantly and unseen, through this world or the spirit
      realms; take 1 more for each day away. Use Soul for Body against spirits. You cannot touch or wound the physical
      world, though your other powers work. Getting back is hard if someone has carried your body off.
  - id: battle-form
    name: Battle Form
    points: 5
    battle_form_discount: 1
    left_to_director: Agree which Qualities suit the form.
    summary: >-
      In a moment you change into a second, plainly unnatural shape. Any other Quality bought for that shape costs 1
      point less and works only while you wear it. The ceiling still applies, and the Director may refuse a Quality that
      makes no sense for the shape.
  - id: empath
    name: Empath
    points: 5
    summary: >-
      You sense the feelings of people nearby. With a touch, move as many of someone's Heart or Soul Consequences as you
      like onto yourself. They stay until the story ends, and can Knock you Out.
  - id: environmental-adaptation
    name: Environmental Adaptation
    points: 5
    summary: >-
      No surroundings can harm you, from desert to deep sea to vacuum. Poison and radiation have no effect on you.
  - id: fast-healing
    name: Fast Healing
    points: 5
    eases_flaws: {attributes: [body], condition: wound}
    summary: Each half hour of rest removes 1 Body Consequence.
  - id: lucky
    name: Lucky
    points: 5
    summary: 'Small chances tend to fall your way. On three rolls a story, throw 3d6 and drop the lowest die.'
  - id: super-science
    name: Super Science
    points: 5
    discounts:
      - qualities: [trivial-macguffin, minor-macguffin, major-macguffin, epic-macguffin]
        points_off: 2
    left_to_director: The discount is meant for devices that you invented yourself.
    summary: >-
      You invent devices as much as two Tech Levels ahead of the Genre. Each is a MacGuffin that its owner must buy, and
      one of your own making costs you 2 points less (minimum 1).
  - id: training-package
    name: Training Package
    points: 5
    allotment: {points: 7, among: skills}
    summary: Place 7 bonus points among your Skills. They may pass the cap.
  - id: voice-of-authority
    name: Voice of Authority
    points: 5
    left_to_director: Agree the organisation and your post in it.
    summary: >-
      You are among the heads of an organisation that matters in the Genre, and can command accordingly. All eyes are on
      you: Heart Consequences for being caught in wrongdoing are doubled.
  - id: wealthy
    name: Wealthy
    points: 5
    discounts:
      - qualities: [minor-macguffin]
        halve: true
    summary: >-
      You belong to the richest tenth of society, with a grand home and whatever ordinary goods you like. A Minor
      MacGuffin costs you half its points.
  - id: natural-weapon
    name: Natural Weapon
    points: 6
    left_to_director: Agree where the weapon's 2 points go.
    summary: >-
      Claws, fangs or an implant give you a built-in weapon with the 2 points of ordinary equipment. A MacGuffin Quality
      can improve it. Only something drastic, like surgery or a Flaw, takes it from you.
  - id: camouflage
    name: Camouflage
    points: 6
    summary: >-
      While you keep quiet and neither run nor swim, you and any small thing you hold are almost invisible. Take a +5
      Wild Card to hide.
  - id: eagle-eyed
    name: Eagle-Eyed
    points: 6
    eases_flaws: {attributes: [body], condition: wound}
    summary: >-
      When you do nothing but look, take a +5 Wild Card to spot disguises, illusions, hidden people, secret doors and
      visual clues. The Director may let you see stranger things that suit the Genre.
  - id: enhanced
    name: Enhanced
    points: 6
    choice: attribute
    repeats: true
    choice_bonus: 2
    summary: >-
      Add 2 to one Attribute. The bonus may pass the cap. Buy it again for a different Attribute; no other Quality but
      Brotherhood may raise the same one.
  - id: fortress
    name: Fortress
    points: 6
    summary: >-
      You hold a small stronghold with guards and servants, all Stock Characters. Your group can rest and resupply there
      in fair safety.
  - id: illusions
    name: Illusions
    points: 6
    summary: >-
      You make still images of any size from a ring to a cottage. Only images of you or your clothes can move, with up
      to twelve doubles. A touch exposes one, and so does beating you with Mind + Notice.
  - id: minor-projectile-weapon
    name: Minor Projectile Weapon
    points: 6
    left_to_director: 'Agree the bolt''s source, its energy and the Attribute that it harms.'
    summary: >-
      You hurl a bolt that deals 3 Consequences on a hit. Settle its source, its kind of energy and the Attribute it
      harms when you buy it; they never change.
  - id: magic-dabbler
    name: Magic Dabbler
    points: 6
    aliases: [Mystical Dabbler, Magical Dabbler]
    requires:
      ratings: {magic: 1}
    mastery: {difficulty: 10, schools: 3}
    summary: >-
      Choose up to three schools of magic. You may cast spells of Difficulty 10 or less that keep the Genre's laws of
      magic, but none that deals Consequences. Needs Magic 1.
  - id: psychic
    name: Psychic
    points: 6
    summary: >-
      The Director sends you hazy visions of what may come, at moments of their choosing. Take a +5 Wild Card on rolls
      that turn on chance or coincidence.
  - id: shape-changer
    name: Shape Changer
    points: 6
    eases_flaws: {attributes: [body], condition: wound}
    summary: >-
      You become any living, natural species that you know, from mouse size to elephant size, and your clothes change
      with you. Your ratings stay the same, so flying or climbing still needs the Skill.
