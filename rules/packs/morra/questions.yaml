# What each Quality asks its holder to settle. `options` is a closed list; `examples` are prompts, and fill suggestions.
qualities:
  - id: animal-companion
    asks:
      - {id: animal, prompt: Animal, examples: [A one-eared dog, A thieving jackdaw, A small monkey, A grey cat]}
  - id: real-friends
    asks:
      - id: friends
        prompt: Who they are
        examples: [Two childhood neighbours, An old cook and her sons, The regulars at your tavern]
  - id: street-cred
    asks:
      - {id: district, prompt: District, examples: [The docks, The old market, The tanners' quarter]}
  - id: stunt-driver
    asks:
      - {id: vehicle, prompt: Favourite vehicle, examples: [A delivery wagon, A racing boat]}
  - id: working-class
    asks:
      - {id: job, prompt: Job, examples: [Porter, Baker's hand, Night watch, Laundry worker]}
  - id: small-business
    asks:
      - {id: business, prompt: Business, examples: [A corner tavern, A repair shop, A lodging house, A bakery]}
  - id: connected
    asks:
      - {id: contact, prompt: Contact, examples: [A smuggler at the docks, A pawnbroker, A clerk with debts]}
  - id: needful-things
    asks:
      - {id: hoard, prompt: Hoard, examples: [An uncle's attic, A scrap yard, A cellar of unclaimed goods]}
  - id: base-of-operations
    asks:
      - {id: place, prompt: Place, examples: [A room behind a false wall, A dry cistern, A disused mill]}
  - id: calling-card
    asks:
      - {id: emblem, prompt: Emblem, examples: [A black feather, A bent coin, A chalk eye, A red thread]}
  - id: special-attack
    asks:
      - {id: move, prompt: Move, examples: [The low sweep, The backhand feint, The shoulder charge]}
  - id: psychic-bond
    asks:
      - {id: person, prompt: Bonded to, examples: [Your twin, Your oldest friend]}
  - id: battle-form
    asks:
      - {id: form, prompt: Form, examples: [A great wolf, A figure of living bronze, A winged shadow]}
  - id: voice-of-authority
    asks:
      - {id: organisation, prompt: Organisation, examples: [The city watch, The harbour office, The treasury]}
      - {id: post, prompt: Post, examples: [Its head, Second in command, Chief inspector]}
  - id: natural-weapon
    asks:
      - {id: weapon, prompt: Weapon, examples: [Claws, Fangs, Horns]}
      - {id: points, prompt: Its 2 Wild Card points, examples: [Fighting +2, 'Fighting +1, Stunts +1']}
  - id: fortress
    asks:
      - {id: place, prompt: Place, examples: [A walled hill farm, An island tower, A gated town house]}
  - id: minor-projectile-weapon
    asks:
      - {id: source, prompt: Source, examples: [Magic, A god's gift, A machine]}
      - {id: energy, prompt: Energy, examples: [Fire, Lightning, Ice, Force]}
      - {id: harms, prompt: Attribute harmed, options: [Body, Heart, Mind, Soul]}
  - id: major-projectile-weapon
    asks:
      - {id: source, prompt: Source, examples: [Magic, A god's gift, A machine]}
      - {id: energy, prompt: Energy, examples: [Fire, Lightning, Ice, Force]}
      - {id: harms, prompt: Attribute harmed, options: [Body, Heart, Mind, Soul]}
  - id: avatar
    asks:
      - {id: nature, prompt: What it is, examples: [An ancestor's ghost, A bound spirit, A voice from a dream]}
  - id: horde-of-followers
    asks:
      - {id: followers, prompt: Who they are, examples: [Former pupils, People whose lives you saved]}
  - id: army-of-darkness
    asks:
      - {id: followers, prompt: Who they are, examples: [Exiles sworn to you, A company of mercenaries]}
  - id: limited-vulnerability
    asks:
      - {id: weakness, prompt: Weakness, examples: [Cold iron, Silver, Radium]}
