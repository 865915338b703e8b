format: 1
game: skill-list
id: lantern-road
name: Lantern Road
version: 1
pitch: >-
  The lamps along the only road through the fens are going out, and the company that tends them is short of hands.
  Characters are built from a short list of skills.
rating: PG-13
minimum_age: 16
accent: "#2f5d50"
credit: Lantern Road was written for Dramatis.
own_hints: true
notices:
  - Fights are played with padded weapons. Pull every blow, and never aim at the head.

numbers: {starting_points: 10, event_award: 3}

ingredients:
  - {id: violence, name: Violence, strength: 2, summary: Fights with padded weapons.}
  - {id: horror, name: Horror, strength: 2, summary: "Darkness, and things that follow you through it."}
  - {id: romance, name: Romance, strength: 1, summary: Courtship between characters.}

archetypes:
  - {id: warden, name: Warden, summary: Walks in front and takes the blows., costume: A heavy coat and a broad belt.}
  - {id: guide, name: Guide, summary: "Knows the paths, and who else uses them.", costume: "A hood, and boots for mud."}
  - {id: lampwright, name: Lampwright, summary: Keeps the flames and the charms in them., costume: An apron and a lantern.}

skills:
  - {id: staff, name: Staff, category: Fighting, cost: "2", class_costs: {warden: "1"}, summary: Fight with a padded staff or club.}
  - {id: buckler, name: Buckler, category: Fighting, cost: "3", requires: Staff, class_costs: {warden: "2", lampwright: "-"}, summary: Parry with a small shield.}
  - {id: sling, name: Sling, category: Fighting, cost: "3", class_costs: {guide: "2"}, summary: Throw soft shot. Each that lands is a blow.}
  - {id: hardy, name: Hardy, category: Fighting, cost: "2, 3, 5", class_costs: {warden: "1, 2, 3"}, summary: Take one more blow for each rank before you fall.}
  - {id: drive-back, name: Drive Back, category: Fighting, cost: "3", ranks: "2", requires: "Staff or Sling, Hardy 2", summary: "Once a night for each rank, call “Back!” as you strike. Your foe retreats five paces."}
  - {id: bandaging, name: Bandaging, category: Fencraft, cost: "1", summary: Spend a minute with someone who has fallen. They rise with one blow left.}
  - {id: herb-lore, name: Herb Lore, category: Fencraft, cost: "3", requires: Bandaging, class_costs: {guide: "2"}, summary: Trade two herb cards for a draught that heals every blow.}
  - {id: pathfinding, name: Pathfinding, category: Fencraft, cost: "3", class_costs: {guide: "1"}, summary: "Cross the roped-off marsh, with two others holding your coat."}
  - {id: letters, name: Letters, category: Lamps, cost: "2", class_costs: {lampwright: "1"}, summary: Read the milestones and the company's ledgers.}
  - {id: kindling, name: Kindling, category: Lamps, cost: "3", ranks: "4", requires: Letters, class_costs: {warden: "-", lampwright: "2"}, summary: Relight one dead lamp a night for each rank.}
  - {id: beacon, name: Beacon, category: Lamps, cost: "6", requires: Kindling 3, class_costs: {warden: "-", guide: "-"}, approval: true, summary: "Once an event, call “Dawn!”. Every creature of the fen that hears it flees."}
  - {id: marsh-cough, name: Marsh Cough, category: Flaws, cost: "-2", excludes: Hardy, summary: You fall after one blow fewer.}
  - {id: night-blind, name: Night Blind, category: Flaws, cost: "-3", excludes: "Sling, Pathfinding", summary: "Beyond the lamplight, you go nowhere unless someone leads you."}

quick_reference:
  - id: blows
    title: Blows
    text: >-
      You fall at the third blow. Stay down until someone bandages you, or until you have counted to three hundred
      and can limp back to the nearest lamp. A rest of ten minutes in its light heals you.
  - id: calls
    title: Calls
    text: >-
      A skill with a call works when you say the word aloud. If you did not hear it, it did not reach you.
      You can use only the skills on your sheet.

name_styles:
  - id: everyday
    feminine: ["{her} {family}"]
    masculine: ["{his} {family}"]
    neutral: ["{their} {family}"]
    parts:
      her: [Ada, Bryony, Cora, Edith, Hester, Ines, Juno, Maud, Nell, Odile, Petra, Sabine, Tilda, Yara]
      his: [Abel, Bram, Col, Emeric, Felix, Hugh, Idris, Jonas, Milo, Osric, Piers, Rafe, Silas, Tobit]
      their: [Ash, Avery, Blythe, Ellis, Hollis, Kit, Linden, Merritt, Noor, Perrin, Quill, Robin, Sorrel, Wren]
      family: [Alder, Brack, Carr, Dunlin, Eastwick, Fallow, Garrow, Heron, Ives, Kestle, Lode, Marsh, Nettle, Osier,
               Pike, Reed, Sedge, Tallow, Underhay, Varley, Weir, Yarrow]
