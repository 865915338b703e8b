# Specializations that suit the war. No Skill is limited.
skills:
  - id: fighting
    specializations: [Brawling, Improvised Weapons, Knife Fighting, Punching]
  - id: firearms
    specializations: [Machine Guns, Mortars, Pistols, Rifles, Sniper Rifles]
  - id: knowledge
    specializations: [History, Languages, Mathematics]
  - id: medicine
    specializations: [Emergency Medicine, Nurse, Pharmacist, Surgeon]
  - id: science
    specializations: [Biology, Chemistry, Physics, Theoretical Physics]
  - id: technology
    specializations: [Engineering, Radios, Weapons Technology]
  - id: transport
    specializations: [Airplanes, Cars, Fighter Planes, Submarines, Trucks]
  - {id: magic, switch: magic}
