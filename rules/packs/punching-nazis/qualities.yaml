# Three Qualities for each Archetype, then the general ones that follow the switch for magic.
qualities:
  - id: charismatic-leader
    name: Charismatic Leader
    points: 1
    archetype: commanding-officer
    summary: >-
      Once a story, talk for five minutes with a subordinate who has Heart, Mind or Soul Consequences. Through the next
      scene they ignore all Consequences on that Attribute. If these then Knock them Out, you may take on as many as you
      like.
  - id: requisition
    name: Requisition
    points: 2
    archetype: commanding-officer
    summary: >-
      You can call on headquarters for the troops and stores that a mission needs. The Director decides how much
      arrives, and when.
  - id: rank
    name: Rank
    points: 3
    archetype: commanding-officer
    summary: >-
      You are senior enough to shape strategy in your sector. A subordinate carrying out your order takes a +5 Wild
      Card. Once a story, use your rank to get at something restricted.
  - id: informant-network
    name: Informant Network
    points: 1
    archetype: intelligence-agent
    summary: 'Once a story, your sources piece together one significant fact for you; ask the Director.'
  - id: training-package-spy-agent
    name: 'Training Package: Spy (Agent)'
    points: 2
    archetype: intelligence-agent
    allotment:
      points: 7
      among: [crime, fix, notice, subterfuge]
    summary: >-
      A service taught you tradecraft. Place 7 bonus points among Crime, Fix, Notice and Subterfuge. They may pass the
      cap.
  - id: assassin
    name: Assassin
    points: 3
    archetype: intelligence-agent
    summary: >-
      You are never without a weapon. Once a story, against someone no more than ten feet away, dealing Consequences of
      half their Body or more Knocks them Out.
  - id: emergency-medic
    name: Emergency Medic
    points: 1
    archetype: medic
    summary: >-
      When someone no more than three feet from you is about to be Knocked Out by injury, roll Medicine at Challenging
      (15 to 19). Success halves their Body Consequences.
  - id: medical-bag
    name: Medical Bag
    points: 2
    archetype: medic
    grants:
      - quality: major-macguffin
        label: Medical bag
        points: {medicine: 3, knowledge: 2, bushcraft: 1}
    summary: >-
      Grants a Major MacGuffin fixed at Medicine 3, Knowledge 2 and Bushcraft 1. The Director may also take up to 5 off
      the Difficulty of giving treatment. Supplies run out, and without the bag you have none of this.
  - id: trauma-surgery
    name: Trauma Surgery
    points: 3
    archetype: medic
    summary: 'Operate on a Knocked Out patient, and the Body Consequence that becomes their Flaw is 1 point smaller.'
  - id: pet-bird
    name: Pet Bird
    points: 1
    archetype: pilot
    grants:
      - {quality: major-macguffin}
    left_to_director: The MacGuffin must be an aircraft.
    summary: >-
      One aircraft is yours. Grants a Major MacGuffin: design the plane as you like, within the technology of the Genre.
  - id: daredevil
    name: Daredevil
    points: 2
    eases_flaws: {attributes: [heart]}
    archetype: pilot
    summary: Heart Consequences have no effect on you between take-off and landing.
  - id: internal-radar
    name: Internal Radar
    points: 3
    archetype: pilot
    summary: >-
      You always know north and roughly where you are; if moved while unconscious, one look outdoors sets you right.
      Take a +5 Wild Card to notice an ambush or any other nasty surprise.
  - id: fake-papers
    name: Fake Papers
    points: 1
    eases_flaws: {condition: taboo}
    archetype: resistance-fighter
    summary: >-
      You carry several false identities, good enough for routine checks and for entry to restricted places. If a search
      finds more than one, you will be taken for a spy.
  - id: training-package-spy-resistance
    name: 'Training Package: Spy (Resistance)'
    points: 2
    archetype: resistance-fighter
    allotment:
      points: 7
      among: [crime, fighting, notice, transport]
    summary: >-
      Your cell trained you in a hurry. Place 7 bonus points among Crime, Fighting, Notice and Transport. They may pass
      the cap.
  - id: resistance-leader
    name: Resistance Leader
    points: 3
    archetype: resistance-fighter
    summary: >-
      You know the local network's people and arms, and choose how they are used, which makes you a prize for the enemy.
      A fellow member acting on your plan takes a +5 Wild Card.
  - id: beloved-back-home
    name: Beloved Back Home
    points: 1
    archetype: soldier
    summary: >-
      You carry a keepsake of someone who waits for you. Play a brief scene telling a comrade about them, and you may
      reroll one die of your next roll.
  - id: basic-training
    name: Basic Training
    points: 2
    archetype: soldier
    allotment:
      points: 7
      among: [bushcraft, fighting, firearms, stunts]
    summary: >-
      The army drilled you well. Place 7 bonus points among Bushcraft, Fighting, Firearms and Stunts. They may pass the
      cap.
  - id: military-grade-equipment
    name: Military Grade Equipment
    points: 3
    archetype: soldier
    discounts:
      - qualities: [trivial-macguffin, minor-macguffin, major-macguffin, epic-macguffin]
        halve: true
    left_to_director: The discount is meant for items that your branch of service would issue to you.
    summary: >-
      MacGuffins cost you half their points, rounded up, if the Director agrees that your branch and post would issue
      them. Everyday army stores are yours for the asking.
  - id: press-pass
    name: Press Pass
    points: 1
    archetype: well-placed-civilian
    summary: >-
      A reporter's card and kit open doors, though captors may treat you as a spy or a propaganda prize. Once a story,
      learn something useful to this scene from a contact, or recall that one told you earlier.
  - id: well-educated
    name: Well-Educated
    points: 2
    archetype: well-placed-civilian
    allotment:
      points: 7
      among: [art, knowledge, science, technology]
    summary: >-
      You went to the best schools. Place 7 bonus points among Art, Knowledge, Science and Technology. They may pass the
      cap.
  - id: star-power
    name: Star Power
    points: 3
    eases_flaws: {condition: taboo}
    archetype: well-placed-civilian
    discounts:
      - qualities: [working-class, my-so-called-average-life, wealthy, midas-touch, wealth-beyond-measure]
        points_off: 1
    summary: >-
      Even enemy troops know your face and bend rules for you. Take a +5 Wild Card when you trade on your fame. The
      money Qualities, Working Class to Wealth Beyond Measure, cost you 1 point less (minimum 1).
  - {id: magic-dabbler, switch: magic}
  - {id: sorcerer, switch: magic}
  - {id: master-of-the-mystic-arts, switch: magic}
