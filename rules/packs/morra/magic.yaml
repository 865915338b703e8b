# A spell's Difficulty is the ecosystem's base plus every modifier that applies.
magic:
  ecosystem: medium
  ecosystems:
    - id: low
      name: Low
      in_school: 15
      out_of_school: 25
      summary: 'Magic is scarce, and needs helpers and preparation.'
    - id: medium
      name: Medium
      in_school: 10
      out_of_school: 15
      summary: Magic is plentiful for those trained to reach it.
    - id: high
      name: High
      in_school: 5
      out_of_school: 10
      summary: 'Magic comes easily, even to beginners.'
  schools:
    - id: abjuration
      name: Abjuration
      summary: >-
        Wards, shields and binding oaths. To bar or restrain a being you need a hold on it, such as its true name, its
        blood or deep study. It can block Conjuration. Laws: Consent, Contagion, Names.
    - id: chaos
      name: Chaos
      summary: >-
        Unravels order: scrambles other magic, bends fate, upsets weather and nature, and opens other dimensions. Laws:
        Balance, Contagion, Distortion.
    - id: conjuration
      name: Conjuration
      summary: >-
        Fetches things from elsewhere, or sends you there. You must know the far place well, and distance raises the
        Difficulty. Laws: Backlash, Balance, Distortion, Equivalent Exchange, Names.
    - id: destruction
      name: Destruction
      summary: >-
        Battle magic, from curses to falling fire, that turns on a careless caster. Laws: Backlash, Equivalent Exchange,
        sometimes Reversal, and the sympathy of like things.
    - id: divination
      name: Divination
      summary: Reads omens to find what is hidden or yet to come. It counters Phantasmagoria.
    - id: elemental
      name: Elemental
      summary: >-
        Shapes earth, air, fire and water, and with mastery other matter and energy. What you use is drawn from your
        surroundings. Laws: Balance, Equivalent Exchange.
    - id: enchantment
      name: Enchantment
      summary: >-
        Makes magic items from rare materials and sacrifice. The maker or the bearer buys each as a MacGuffin, and a
        bearer without magic must quest to bond with it. Laws: Contagion, Distortion, Equivalent Exchange, and the
        sympathy of like things.
    - id: glamour
      name: Glamour
      summary: >-
        Commands minds and moods. It cannot create love, and it breaks once the subject sees that obeying means direct
        self-harm. Laws: Contagion, Distortion, Words.
    - id: kinetic
      name: Kinetic
      summary: >-
        Moves and animates objects, and steers energy drawn from your surroundings. Laws: Balance, Equivalent Exchange.
    - id: necromancy
      name: Necromancy
      summary: >-
        Calls, questions and commands the dead, as far as the Genre's afterlife allows. Most peoples abhor it. Laws:
        Balance, Distortion, Mortality, Names, Reciprocity, Reversal.
    - id: phantasmagoria
      name: Phantasmagoria
      summary: 'Fools the senses with false images, concealment and distraction. It counters Divination.'
    - id: summoning
      name: Summoning
      summary: 'Calls a mighty being to do one service; only the strongest casters keep it longer. Laws: Names, Words.'
    - id: tantra
      name: Tantra
      summary: >-
        Draws on the body's life force to heal, or to lend a brief superhuman feat. Laws: Backlash, Balance, Consent,
        Distortion, Equivalent Exchange, Mortality.
    - id: transfiguration
      name: Transfiguration
      summary: >-
        Turns one thing into another of like mass. Intricate machines are beyond it. Laws: Backlash, Balance, Consent,
        Distortion, Equivalent Exchange, Mortality.
  laws:
    - id: law-of-backlash
      name: Law of Backlash
      failure_factor: 2
      summary: A failed casting deals the caster twice the usual Consequences.
    - id: law-of-balance
      name: Law of Balance
      summary: 'Spells only move or reshape what exists, so every gain is taken from somewhere.'
    - id: law-of-consent
      name: Law of Consent
      summary: A willing subject takes 3 off the Difficulty.
    - id: law-of-contagion
      name: Law of Contagion
      summary: 'Using something that the subject owned, or kept close for a scene, takes 3 off the Difficulty.'
    - id: law-of-distortion
      name: Law of Distortion
      summary: 'Every magical change wears off unless renewed, and forcing one to last invites Backlash.'
    - id: law-of-equivalent-exchange
      name: Law of Equivalent Exchange
      summary: A spell consumes offerings worth as much as its result.
    - id: law-of-god
      name: Law of God
      summary: >-
        Power lent by a deity comes with a code, agreed with the Director. Break it and you may be powerless until you
        atone.
    - id: law-of-items
      name: Law of Items
      summary: 'The caster depends on a wand, book or charm, and can cast nothing without it.'
    - id: law-of-mortality
      name: Law of Mortality
      summary: 'Spells can lengthen a mortal life, but never stop or reverse a natural death.'
    - id: law-of-names
      name: Law of Names
      summary: 'Whoever learns a spirit''s whole true name can call, command or destroy it.'
    - id: law-of-places
      name: Law of Places
      summary: 'Certain sites give spells a Wild Card, or are the only places where they work, as the Director chooses.'
    - id: law-of-reciprocity
      name: Law of Reciprocity
      summary: The good or harm of a spell comes back to its caster three times over.
    - id: law-of-reversal
      name: Law of Reversal
      summary: 'Any spell can be cancelled by another caster, even one that killed.'
    - id: law-of-words
      name: Law of Words
      summary: 'Closely kept words of power, once learned, give a Wild Card to spells on the surroundings.'
  modifiers:
    - {id: researched-beforehand, name: Researched beforehand, step: Preparation, least: -3}
    - {id: fitting-components, name: Fitting components, step: Preparation, least: -5}
    - {id: calling-on-a-fitting-deity, name: Calling on a fitting deity, step: Preparation, least: -3}
    - {id: an-offering-sacred-to-that-deity, name: An offering sacred to that deity, step: Preparation, least: -4}
    - {id: speaking-that-deitys-true-name, name: Speaking that deity's true name, step: Preparation, least: -6}
    - {id: a-worthy-blood-offering, name: A worthy blood offering, step: Preparation, least: -4}
    - {id: a-potent-time-or-place, name: A potent time or place, step: Preparation, least: -6, most: -3}
    - {id: helpers-in-the-rite, name: Helpers in the rite, step: Preparation, least: -8, most: -4}
    - {id: yourself-or-one-small-object, name: Yourself or one small object, step: Scope, least: 3}
    - {id: one-person-or-a-handful-of-objects, name: One person or a handful of objects, step: Scope, least: 4}
    - {id: two-people-or-a-huge-object, name: Two people or a huge object, step: Scope, least: 6}
    - {id: a-neighbourhood, name: A neighbourhood, step: Scope, least: 10}
    - {id: a-city, name: A city, step: Scope, least: 20}
    - {id: a-region, name: A region, step: Scope, least: 30}
    - {id: the-world, name: The world, step: Scope, least: 40}
    - {id: draws-on-one-law, name: Draws on one law, step: Laws, least: -3}
    - {id: draws-on-two-laws, name: Draws on two laws, step: Laws, least: -6}
    - {id: draws-on-three-or-more-laws, name: Draws on three or more laws, step: Laws, least: -10, most: -5}
