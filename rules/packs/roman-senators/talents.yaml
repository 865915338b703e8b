talents:
  - id: skill-mastery
    name: Skill Mastery
    price: 5
    skill_ranks: [3, 4, 5]
    bonus_dice: 1
    summary: Choose a Skill. Each rank adds a d10 to its rolls, of which you keep the highest.
  - id: loyal-clients
    name: Loyal Clients
    price: 3
    use: {attribute: influence, points: 1}
    summary: Anywhere in Rome, a handful of your dependants turn up to cheer, carry a message or block a door.
  - id: deep-purse
    name: Deep Purse
    price: 4
    requires: {income: 3}
    use: {attribute: income, points: 1}
    summary: Produce on the spot a sum that would take anyone else a week to raise.
  - id: perfect-recall
    name: Perfect Recall
    price: 3
    summary: Repeat word for word any speech you have heard or letter you have read. The Director fills in what you forget.
  - id: ears-everywhere
    name: Ears Everywhere
    price: 4
    requires: {intrigue: 2}
    use: {attribute: influence, points: 1, story_points: 2}
    summary: Ask the Director whom one character met since the last scene, and get a true answer.
  - id: ancestral-masks
    name: Ancestral Masks
    price: 3
    excludes: [self-made]
    use: {attribute: honor, points: 1}
    summary: Name a famous forebear who faced the same choice. The old families must hear you out before they answer.
  - id: self-made
    name: Self-Made
    price: 3
    use: {attribute: charisma, points: 1}
    summary: You are the first of your line in the Senate. Remind a crowd of it, and they take you for one of their own for the scene.
  - id: ill-omen
    name: Ill Omen
    price: 5
    requires: {religion: 2}
    use: {attribute: honor, points: 2}
    summary: Announce a bad sign from the gods. One vote or trial is put off until the next scene, once an episode.
  - id: tireless-speaker
    name: Tireless Speaker
    price: 4
    requires: {rhetoric: 3}
    use: {attribute: charisma, points: 1}
    summary: Hold the floor for as long as it takes an ally to run one errand and return.
  - id: old-comrades
    name: Old Comrades
    price: 3
    requires: {leadership: 1}
    use: {attribute: honor, points: 1, story_points: 2}
    summary: One guard or soldier in the scene once served with you, and will bend a small order for your sake.
  - id: kingmaker
    name: Kingmaker
    price: 5
    requires: {influence: 4}
    requires_talents: [loyal-clients]
    use: {attribute: influence, points: 2}
    summary: When you help another Star win a vote, add both your Influence and your Skill to their roll.
