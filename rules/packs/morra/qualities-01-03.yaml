# General Qualities of 1 to 3 points.
qualities:
  - id: alternate-route
    name: Alternate Route
    points: 1
    summary: >-
      Once a story, when you are stuck or doubt the plan, the Director gives you a few hints at another way forward.
      Expect clues, never a plain yes or no.
  - id: animal-companion
    name: Animal Companion
    points: 1
    summary: >-
      A devoted animal, played as a Stock Character, does small tricks and errands for you, such as fetching or
      signalling. Combat, rescues and complicated jobs are beyond it.
  - id: bread-and-fishes
    name: Bread and Fishes
    points: 1
    summary: >-
      Given any ingredients at all, however few or cheap, you put a good meal in front of a crowd, fast. With nothing to
      cook, it does nothing.
  - id: clockwork-mind
    name: Clockwork Mind
    points: 1
    summary: >-
      You always know the time, even on waking. You can time a manoeuvre exactly and say how long a familiar job will
      take. You cannot switch it off, so captivity and tedium wear on you badly.
  - id: real-friends
    name: Real Friends
    points: 1
    summary: >-
      A few Stock Characters love you like family. They run errands, ask questions and bend the law a little for you.
      They refuse to fight, kill or keep you, and they drift away if you only ever take.
  - id: sixth-sense
    name: Sixth Sense
    points: 1
    summary: >-
      An instant before danger strikes you feel it, and how bad it is: time enough to shout or dive. You do not learn
      its source, and it tells you nothing once a fight has begun.
  - id: spatial-awareness
    name: Spatial Awareness
    points: 1
    summary: >-
      You see at a glance what fits where, and which piece holds a structure up. Take a +5 Wild Card to steer a vehicle
      through a very narrow gap.
  - id: street-cred
    name: Street Cred
    points: 1
    eases_flaws: {condition: taboo}
    summary: >-
      Pick a district where your name counts: locals share news and lend a hand. When you are caught trespassing or
      blamed for a petty crime, take 1 less Heart Consequence.
  - id: stunt-driver
    name: Stunt Driver
    points: 1
    summary: 'When you fail a roll at the controls of your preferred vehicle, take 1 less Consequence.'
  - id: working-class
    name: Working Class
    points: 1
    summary: >-
      A job with forgiving hours pays for your necessities and the odd treat. You cannot bankroll the group or stay away
      from work for long.
  - id: assistant
    name: Assistant
    points: 2
    companion: {creation_share: 0.5, xp_share: 1.0}
    summary: >-
      A helper minds your routine business. Build them as a Supporting Character on half the Budget's creation points,
      rounded up. They earn the same XP as you.
  - id: small-business
    name: Small Business
    points: 2
    summary: >-
      You run a modest, lawful shop or office. It covers its costs and serves as somewhere to meet, restock and receive
      callers.
  - id: clown
    name: Clown
    points: 2
    summary: >-
      Get the other players to laugh, and you or someone in earshot takes 1 less of an incoming Heart or Soul
      Consequence. No roll is needed.
  - id: connected
    name: Connected
    points: 2
    summary: >-
      A contact in the underworld can, with time, get you any goods or information that exist in the Genre. To keep
      something past one story, buy it as a Quality or MacGuffin.
  - id: escape-artist
    name: Escape Artist
    points: 2
    summary: >-
      For each hour that you are held captive, choose one: remove 1 Consequence, or lower the Difficulty of getting free
      by 1.
  - id: fake-it-til-you-make-it
    name: Fake It 'Til You Make It
    points: 2
    summary: >-
      You look splendid on no money, and can improvise a disguise that holds in poor light or at a glance. You may even
      pass for a kind of strange being that you have met, until someone asks hard questions.
  - id: memory-palace
    name: Memory Palace
    points: 2
    eases_flaws: {attributes: [mind], condition: wound}
    summary: >-
      Whatever you have looked at, be it a page, a map or a hand working a lock, you can later recall in every detail.
      It works for sight only.
  - id: needful-things
    name: Needful Things
    points: 2
    summary: >-
      You have the run of a hoard of old junk where odd parts, books and curios turn up when wanted. Nothing in it is
      new, and it earns you no income.
  - id: trivial-macguffin
    name: Trivial MacGuffin
    points: 2
    aliases: [Trivial McGuffin]
    label: {prompt: Item}
    repeats: true
    allotment: {points: 1, among: skills, wild_card: true}
    summary: >-
      One fine item. Besides the 2 points of ordinary equipment, it has 1 more to put in a Skill as a Wild Card. Buy it
      again for another item; an item holds only one MacGuffin Quality.
  - id: base-of-operations
    name: Base of Operations
    points: 3
    summary: 'You have a stocked, secret hideout with room for about three people. Enemies struggle to locate it.'
  - id: calling-card
    name: Calling Card
    points: 3
    summary: >-
      People know your personal emblem, and can use it to signal you. Work it into a physical attack that hits, and the
      target also takes 1 Heart Consequence.
  - id: face-in-the-crowd
    name: Face-in-the-Crowd
    points: 3
    eases_flaws: {condition: taboo}
    excludes: [attractive, horror-factor]
    summary: >-
      Nobody looks at you twice while you behave normally. In even a token disguise, take a +5 Wild Card to go unseen or
      unrecognised. It cannot be held with Attractive or Horror Factor.
  - id: healer
    name: Healer
    points: 3
    summary: >-
      Each hour that you tend someone removes 1 of their Consequences: Body if you treat wounds, Soul if you treat
      trauma.
  - id: my-so-called-average-life
    name: My So-Called Average Life
    points: 3
    summary: >-
      You are comfortably off: a pleasant home, good clothes, your own transport, and enough spare for trips and some
      savings.
  - id: nick-of-time
    name: Nick of Time
    points: 3
    summary: >-
      Take 1 Mind Consequence to pitch the Director a coming scene in which the timing favours you. You also survive any
      split-second stunt: Consequences from it that would Knock you Out go to another Attribute.
  - id: resourceful
    name: Resourceful
    points: 3
    summary: >-
      When the scene calls for an everyday object, you happen to be carrying one. Nothing rare, costly or magical turns
      up this way.
  - id: special-attack
    name: Special Attack
    points: 3
    summary: >-
      Name a signature move. A hit with it deals 1 more Body Consequence, and that point cannot be healed during the
      fight.
  - id: specialized-training
    name: Specialized Training
    points: 3
    aliases: [Specialised Training]
    choice: skill
    repeats: true
    choice_bonus: 2
    summary: Add 2 to one Skill. The bonus may pass the cap and any Genre limit. Buy it again for a different Skill.
  - id: stone-cold-killer
    name: Stone Cold Killer
    points: 3
    eases_flaws: {attributes: [soul]}
    summary: >-
      Cruelty leaves you numb, and so does most joy. Take 1 less Soul Consequence from evil that you do, see or suffer,
      and 2 less from magical attacks that work by horror.
  - id: talented
    name: Talented
    points: 3
    choice: skill
    repeats: true
    specialization_factor: 2
    summary: One Skill has twice its usual number of Professional Specializations. Buy it again for a different Skill.
