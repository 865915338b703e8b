# Skills as Rome knows them. Five stop at 2 until a Quality lifts the limit.
skills:
  - id: art
    limit: 2
    specializations: [
      Bronze Casting, Ceramics, Dancing, Drawing, Glassblowing, Metalworking, Mime, Mosaics, Painting, Poetry,
      Sculpting,
    ]
  - id: bushcraft
    specializations: [Farming, Fishing, Green Thumb, Guide, Herding, Hunter, Ranger, Rural, Survivalist]
  - id: convince
    specializations: [
      Debate, Insult Poetry, Political Oration, Public Announcements, Religious Oration, Senatorial Debate, Threats,
    ]
  - id: crime
    summary: 'Theft, break-ins and rackets. Few Romans read well, so a forged order goes far. Use Convince for a con.'
    specializations: [Arson, Breaking and Entry, Forgery, Lock-Picking, Pick-Pocketing]
  - id: fighting
    specializations: [
      Axe, Contus (Lance), Gladius (Short Sword), Knife, Mariobarbuli (Weighted Darts), Pilum (Javelin), Pugio (Dagger),
      Spear, Trident,
    ]
  - id: firearms
    aliases: [Archery]
    summary: Shooting with bows and siege engines. Rome has no guns.
    specializations: [Arcubus Ligneis (Wooden Longbow), Ballistae (Bolt Thrower), Composite Bow, Mounted Archery]
  - id: fix
    specializations: [Carpentry, Goldsmith, Handy Person, Jeweler, Locksmith, Smith, Tinkerer, Wheelwright]
  - id: knowledge
    limit: 2
    specializations: [
      Accounting, Bureaucracy, Cartography, History, Law, Philosophy, Politics, Religion, Rules of Order,
    ]
  - id: medicine
    limit: 2
    specializations: [Diagnostics, Faith Healing, Herbal Remedies, Surgery, Valetudinarian (Army Medicine)]
  - id: science
    limit: 2
    summary: 'Natural philosophy, learned more from the old masters than from experiment.'
    specializations: [Astronomy, Biology, Botany, Geology, Meteorology, Physics]
  - id: stunts
    specializations: [Acrobatics, Climbing, Contortion, Evasion, Grapple, Gymnastics, Running, Swimming, Throwing]
  - id: technology
    limit: 2
    summary: 'Designing and building roads, aqueducts, baths and engines of war.'
    specializations: [Architecture, Construction, Engineering, Masonry, Plumbing, Weaponry]
  - id: transport
    summary: 'Riding and tending animals, driving carts and chariots, and sailing.'
    specializations: [Camel, Chariot, Donkey, Elephant, Giraffe, Horses, Rhinoceros, Sailing, Teamster]
  - id: magic
    specializations: [
      Aruspex (Reading Entrails), Cryptozoology, Divine Energies, Healing, Ley Lines, Magical Theory, Prophecy,
      Ritual Training, School of Magic,
    ]
