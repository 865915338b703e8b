# Specializations that suit the war. No Skill is limited.
skills:
  - id: fighting
    specializations: [Bayonet, Boxing, Brawling, Disarming, Improvised Weapons, Knife Fighting, Punching, Wrestling]
  - id: firearms
    specializations: [Artillery, Grenades, Machine Guns, Mortars, Pistols, Rifles, Shotguns, Sniper Rifles]
  - id: knowledge
    specializations: [Ciphers, Geography, History, Languages, Law, Mathematics, Politics]
  - id: medicine
    specializations: [Burns, Diagnosis, Emergency Medicine, Infections, Nurse, Pharmacist, Surgeon, Triage]
  - id: science
    specializations: [Ballistics, Biology, Chemistry, Meteorology, Physics, Theoretical Physics]
  - id: technology
    specializations: [Demolitions, Engineering, Engines, Radar, Radios, Weapons Technology]
  - id: transport
    specializations: [Airplanes, Bombers, Cars, Fighter Planes, Gliders, Motorcycles, Submarines, Trucks]
  - {id: magic, switch: magic}
