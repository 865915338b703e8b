# Each Archetype adds 1 to two base Attributes.
archetypes:
  - id: commanding-officer
    name: Commanding Officer
    bonus: {body: 1, soul: 1}
    aliases: [CO]
    motto: Follow me.
    summary: >-
      You turn orders from above into a plan, and answer for the lives that it costs. Other players will look to you to
      keep things moving. Agree it with them first if you want to play a bully.
    costume: 'A well-kept Allied uniform, ribbons and a prop sidearm.'
    suggest:
      attributes: [soul, heart, body, mind]
      never: [out-of-the-military, working-class, small-business]
      skills: [convince, firearms, notice, knowledge, fighting, bushcraft, transport]
      qualities: [assistant, no-fear, voice-of-authority, alternate-route, clockwork-mind, base-of-operations]
  - id: intelligence-agent
    name: Intelligence Agent
    bonus: {heart: 1, mind: 1}
    aliases: [Spy]
    motto: You never saw me.
    summary: >-
      You steal secrets, break ciphers and feed the enemy lies on behalf of an Allied government. You come and go
      without explaining, and no convention will protect you if you are caught.
    costume: Whatever today's cover would wear.
    suggest:
      attributes: [mind, heart, soul, body]
      skills: [subterfuge, notice, convince, crime, knowledge, firearms, technology]
      qualities: [face-in-the-crowd, memory-palace, connected, escape-artist, fake-it-til-you-make-it, babylon-tongue]
  - id: medic
    name: Medic
    bonus: {body: 1, mind: 1}
    motto: Stay with me.
    summary: >-
      Doctor, nurse or volunteer, you keep people alive with too little of everything. The team relies on you to clear
      its Consequences, of the spirit as well as the body.
    costume: 'A medic''s armband or a stained apron, and a satchel.'
    suggest:
      attributes: [mind, soul, body, heart]
      skills: [medicine, science, notice, convince, stunts, transport, knowledge]
      qualities: [healer, resourceful, nick-of-time, no-fear, real-friends, talented]
  - id: pilot
    name: Pilot
    bonus: {mind: 1, soul: 1}
    motto: I can land it there.
    summary: >-
      You fly the team in and, with luck, out again. You love a reckless plan and cannot bear waiting on the ground.
    costume: 'A flying jacket, a scarf and goggles.'
    suggest:
      attributes: [body, mind, soul, heart]
      always: [pet-bird]
      never: [out-of-the-military, working-class, small-business, stunt-driver]
      skills: [transport, fix, notice, firearms, technology, stunts, convince]
      qualities: [spatial-awareness, quick-reflexes, lucky, calling-card, sixth-sense]
  - id: resistance-fighter
    name: Resistance Fighter
    bonus: {heart: 1, soul: 1}
    aliases: [Partisan]
    motto: This is our country.
    summary: >-
      Your home is occupied, and you fight back with no army behind you. You have learned sabotage, smuggling and
      suspicion. You will help the Allies, provided that they help your people.
    costume: 'Worn, forgettable everyday clothes with hidden pockets.'
    suggest:
      attributes: [soul, heart, body, mind]
      skills: [subterfuge, crime, firearms, fighting, bushcraft, notice, fix]
      qualities: [base-of-operations, connected, street-cred, face-in-the-crowd, sixth-sense, real-friends]
  - id: soldier
    name: Soldier
    bonus: {body: 1, heart: 1}
    motto: Ready when you are.
    summary: >-
      Volunteer or conscript, you are in it until the end. Officers say what must be done; you and your friends work out
      how, and then do it.
    costume: 'Allied field dress, boots and identity tags.'
    suggest:
      attributes: [body, heart, soul, mind]
      never: [out-of-the-military, working-class, small-business]
      skills: [firearms, fighting, stunts, bushcraft, notice, fix, transport]
      qualities: [special-attack, no-fear, trick-shot, clown, resourceful, hard-to-kill]
  - id: well-placed-civilian
    name: Well-Placed Civilian
    bonus: {mind: 1, soul: 1}
    motto: I know just the person.
    summary: >-
      As a celebrity, a socialite or a reporter, you travel freely and hear things at parties. Nobody gives you orders.
      Your secret work for the Allies lasts only as long as your reputation.
    costume: Smart 1940s clothes and the tools of your profession.
    suggest:
      attributes: [heart, mind, soul, body]
      never: [working-class]
      skills: [convince, notice, art, knowledge, subterfuge, transport, science]
      qualities: [attractive, wealthy, connected, real-friends, memory-palace, assistant]
