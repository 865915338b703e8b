# Attributes and Skills. Magic is here because three general Qualities depend on it.
attributes:
  - id: body
    name: Body
    aliases: [Physical]
    summary: 'Strength, speed, stamina and coordination.'
    specializations: [Agile, Beefy, Graceful, Hearty, Lifting, Nimble, Precise, Quick, Supple, Tough]
  - id: heart
    name: Heart
    aliases: [Social]
    summary: 'Presence and feeling: how you move people, and how society treats you.'
    specializations: [
      Alluring, Amiable, Attractive, Charismatic, Earnest, Empathetic, Exuberant, Intimidating, Relatable, Sincere,
    ]
  - id: mind
    name: Mind
    aliases: [Mental]
    summary: 'Reasoning, learning, memory and concentration.'
    specializations: [
      Astute, Calculating, Canny, Disciplined, Experienced, Intelligent, Perceptive, Total Memory, Visionary, Wise,
    ]
  - id: soul
    name: Soul
    summary: 'Inner calm: holding steady under fear, and drawing on the supernatural.'
    specializations: [Beacon, Control, Cool, Disciplined, Insightful, Lucky, Magic, Medium, Supernatural, Zen]

skills:
  - id: art
    name: Art
    summary: 'Making or performing anything meant to move an audience, from verse to buildings.'
    specializations: [
      Dancing, Drawing, Origami, Painting, Performing, Photography, Playing an Instrument, Sculpture, Singing, Writing,
    ]
  - id: bushcraft
    name: Bushcraft
    summary: 'Living off the land: finding food, shelter and the way, and keeping crops and herds.'
    specializations: [Cowboy, Farming, Fishing, Green Thumb, Guide, Hunter, Ranger, Rural, Survivalist]
  - id: convince
    name: Convince
    summary: >-
      Getting your way by charm, argument, lies or menace. Nobody can be talked into certain death or out of their own
      nature.
    specializations: [Charm, Flattery, Hypnosis, Leadership, Negotiation, Oration, Sales Pitch, Silver Tongue, Threats]
  - id: crime
    name: Crime
    summary: 'Theft, break-ins, forgery and rackets. Use Convince for a con and Technology for hacking.'
    specializations: [
      Arson, Blackmail, Burglary, Car Theft, Forgery, Hired Muscle, Identity Theft, Petty Crime, Robbery, White Collar,
    ]
  - id: fighting
    name: Fighting
    summary: 'Close combat, armed or not, and the tactics that go with it.'
    specializations: [
      Boxing, Brawling, Fencing, Improvised Weapons, Kickboxing, Knife Fighting, Kung Fu, Maces, Sword Fighting,
      Wrestling,
    ]
  - id: firearms
    name: Firearms
    summary: 'Hitting things at a distance with whatever the Genre shoots, bows included.'
    specializations: [
      Crossbows, Laser Weapons, Long Bows, Machine Guns, Mortars, Pistols, Plasma Weapons, Rifles, Sniper, Thrown,
    ]
  - id: fix
    name: Fix
    summary: 'Mending tools, machines and buildings, given time and materials.'
    specializations: [
      Carpentry, Electrician, Goldsmith, Gunsmith, Handy Person, Jeweler, Locksmith, Mechanic, Smith, Tinkerer,
    ]
  - id: knowledge
    name: Knowledge
    summary: >-
      Learning outside the sciences: recalling, researching and translating. A rating of 4 marks a learned person.
    specializations: [
      Anthropology, History, Languages, Literature, Local Lore, Mathematics, Occult, Philosophy, Psychology, Religion,
    ]
  - id: notice
    name: Notice
    summary: 'Spotting clues, lies and ambushes, and sensing the uncanny where the Genre has it.'
    specializations: [Awareness, Examine, Explore, Interrogate, Investigate, Notice, Question, Scout, Search, Sense]
  - id: medicine
    name: Medicine
    summary: Treating injury and illness by the methods of the day. A rating of 4 marks a physician.
    specializations: [
      Dentist, Emergency Medicine, General Practitioner, Nurse, Pharmacist, Psychiatrist, Specialist, Surgeon,
      Therapist, Veterinarian,
    ]
  - id: subterfuge
    name: Subterfuge
    aliases: [Stealth]
    summary: 'Sneaking, hiding, bluffing and misdirection.'
    specializations: [
      Ambush, Bluff, Camouflage, Cheating, Crocodile Tears, Deception, Excuses, Fraud, Hiding, Tall Tales, Traps,
    ]
  - id: science
    name: Science
    summary: Understanding nature through theory and experiment. A rating of 4 is enough to teach it.
    specializations: [
      Astronomy, Biology, Botany, Ecology, Chemistry, Genetics, Geology, Meteorology, Paleontology, Physics,
    ]
  - id: stunts
    name: Stunts
    summary: 'Athletic daring: running, leaping, climbing, swimming and dodging.'
    specializations: [
      Acrobatics, Climbing, Contortion, Evasion, Grapple, Gymnastics, Parkour, Running, Swimming, Throwing,
    ]
  - id: technology
    name: Technology
    aliases: [Tech]
    summary: 'Designing, building and working the devices of the day. A rating of 4 is enough to teach it.'
    specializations: [
      Alternative Energy, Artificial Intelligence, Computer Science, Engineering, Genetic Engineering, Hacking,
      Nanotechnology, Particle Science, Programming, Robotics,
    ]
  - id: transport
    name: Transport
    summary: 'Riding, driving, sailing or flying the Genre''s usual conveyances, and pushing them hard.'
    specializations: [
      Airplanes, Big Rigs, Boats, Cars, Fighter Pilots, Helicopters, Horses, Motorcycles, Ships, Spacecraft,
    ]
  - id: magic
    name: Magic
    wildcard: true
    needs: magic-dabbler
    summary: >-
      Casting spells and leading rituals, rolled with Soul. Only someone with Magic Dabbler may have points in it.
    specializations: [Healing, Ley Lines, Magical Theory, Prophecy, Ritual Training, School of Magic]
