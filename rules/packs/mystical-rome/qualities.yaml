# Three Qualities for each Archetype, then the seven that anyone in Rome may buy.
qualities:
  - id: apprenticeship-artisan
    name: Apprenticeship (Artisan)
    points: 1
    archetype: artisan
    lifts: [art, knowledge, science, technology]
    grants:
      - {quality: specialized-training}
      - {quality: small-business}
    summary: >-
      A master or a guild taught you a trade, and you have its tools, a licence and a workshop. Art, Knowledge, Science
      and Technology may rise above 2. Grants Specialized Training and Small Business.
  - id: patronage
    name: Patronage
    points: 2
    archetype: artisan
    grants:
      - {quality: wealthy}
    left_to_director: You keep the benefits only while the house backs you.
    summary: >-
      One of the six great houses sponsors you. While its favour lasts you have Wealthy and share its legal privileges.
      Its enemies see you as the easy way to hurt it.
  - id: touched-by-the-muses
    name: Touched by the Muses
    points: 3
    archetype: artisan
    grants:
      - {quality: major-macguffin}
    summary: Your work can be two Tech Levels ahead of anything else in Rome. Grants a Major MacGuffin.
  - id: eirenarchs
    name: Eirenarchs
    points: 1
    archetype: bureaucrat
    grants:
      - {quality: assistant}
      - {quality: talented}
    summary: >-
      You are a peace officer on the first rungs of public service. You can lay hands on any state record except a will,
      unless the Director rules one out. Grants Assistant and Talented.
  - id: known-citizen-of-rome
    name: Known Citizen of Rome
    points: 2
    eases_flaws: {condition: taboo}
    archetype: bureaucrat
    requires:
      any_of: [plebeian, minor-patrician-family, major-patrician-family]
    summary: >-
      The powerful listen to you. With some effort you can sway a local election, a verdict or a permit. Scandal or a
      rival can cost you this standing. Needs a birth Quality: Plebeian, or Minor or Major Patrician Family.
  - id: magistrate
    name: Magistrate
    points: 3
    archetype: bureaucrat
    requires:
      any_of: [plebeian, minor-patrician-family, major-patrician-family]
    summary: >-
      You hold an elected post, with its powers: quaestor, curule aedile, censor or a governor's deputy. Scandal or a
      rival can unseat you. Needs a birth Quality: Plebeian, or Minor or Major Patrician Family.
  - id: initiate
    name: Initiate
    points: 1
    archetype: clergy
    requires:
      any_of: [plebeian, minor-patrician-family, major-patrician-family]
    lifts: [knowledge, medicine]
    summary: >-
      You hold office in a lawful cult, for as long as you avoid disgrace. Knowledge and Medicine may rise above 2, and
      you buy metahuman Qualities without approval, as gifts of your god. Needs a birth Quality: Plebeian, or Minor or
      Major Patrician Family.
  - id: sacrificium
    name: Sacrificium
    points: 2
    archetype: clergy
    summary: >-
      You may lead sacrifices and the city's great festivals. Your rites of favour or atonement sway what priests and
      Soothsayers think of a deed, and lower the Difficulty of a spell cast with them, by you or a partner; the Director
      says how far.
  - id: holy-cantrips
    name: Holy Cantrips
    points: 3
    archetype: clergy
    bonus: {magic: 1}
    grants:
      - {quality: magic-dabbler}
    summary: >-
      You came by magic outside the Academy. Grants Magic Dabbler and +1 Magic. No law forbids it, but casters like you
      are often found dead, and nobody investigates.
  - id: made
    name: Made
    points: 1
    archetype: criminal
    grants:
      - {quality: calling-card}
      - {quality: connected}
    summary: >-
      You wear the mark of a chartered gang. Its streets and safe houses are open to you, and you are not prosecuted for
      small crimes that leave the state and trade alone. Grants Calling Card and Connected.
  - id: noxii
    name: Noxii
    points: 2
    archetype: criminal
    grant_choice:
      count: 2
      among: [minor-macguffin, no-fear, stone-cold-killer, street-cred]
    summary: >-
      Condemned to the arena, you walked out alive and famous. Choose two at no cost: Minor MacGuffin, No Fear, Stone
      Cold Killer, Street Cred.
  - id: honor-among-thieves
    name: Honor Among Thieves
    points: 3
    archetype: criminal
    summary: >-
      You are a feared boss whose word is good. Neighbours defer to you, traders and nobles ask for your protection, and
      the thieves on your patch pay you a share.
  - id: apprenticeship-gladiator
    name: Apprenticeship (Gladiator)
    points: 1
    archetype: gladiator
    grants:
      - {quality: calling-card}
      - {quality: specialized-training}
      - {quality: special-attack}
    summary: >-
      One of the leading gladiator schools trained you. Grants Calling Card, Specialized Training and Special Attack.
  - id: brotherhood
    name: Brotherhood
    points: 2
    archetype: gladiator
    bonus: {body: 1, fighting: 1}
    stacks: true
    summary: >-
      You are sworn kin to those who have bled in the arena. Add 1 to Body and 1 to Fighting; this stacks with bonuses
      from any other Quality.
  - id: god-of-the-arena
    name: God of the Arena
    points: 3
    archetype: gladiator
    grants:
      - {quality: major-macguffin}
    left_to_director: The MacGuffin must be an arena weapon or armour.
    summary: >-
      All Rome knows your name: admirers send gifts and priests make offerings for you. Grants a Major MacGuffin, which
      must be a weapon or armour that you use in the arena.
  - id: open-for-business
    name: Open for Business
    points: 1
    archetype: merchant
    grants:
      - {quality: my-so-called-average-life}
      - {quality: small-business}
    grant_choice:
      count: 1
      among: [needful-things, resourceful]
    summary: >-
      Your young firm has a name for fair dealing. Grants My So-Called Average Life, Small Business, and your choice of
      Needful Things or Resourceful.
  - id: shipping-and-exports
    name: Shipping and Exports
    points: 2
    archetype: merchant
    summary: >-
      For a small outlay and a word with the right captains and pirates, any cargo or party that you send arrives safely
      and on schedule.
  - id: prosperity
    name: Prosperity
    points: 3
    archetype: merchant
    grants:
      - {quality: midas-touch}
    summary: Your ventures have made you one of the richest people in Rome. Grants Midas Touch.
  - id: training-package-legionnaire
    name: 'Training Package: Legionnaire'
    points: 1
    archetype: legionnaire
    grants:
      - {quality: trivial-macguffin}
    grant_choice:
      count: 1
      among: [specialized-training, special-attack]
    left_to_director: The MacGuffin must be a legion weapon.
    summary: >-
      Your legion singled you out for extra drill. Grants a Trivial MacGuffin, which is a weapon, and your choice of
      Specialized Training or Special Attack.
  - id: veteran
    name: Veteran
    points: 2
    archetype: legionnaire
    summary: >-
      Long service earns you respect, light duties and free repair or replacement of your kit. Unless a battle looms you
      can get leave, and you may be allowed a marriage or a business.
  - id: immunes
    name: Immunes
    points: 3
    archetype: legionnaire
    lifts: [art, technology]
    grant_choice:
      count: 1
      among: [specialized-training, talented]
    summary: >-
      You are one of the legion's builders, spared sentry duty and fixed hours. Art and Technology may rise above 2.
      Grants your choice of Specialized Training or Talented.
  - id: soothsayer-academy
    name: Soothsayer Academy
    points: 1
    archetype: soothsayer
    bonus: {magic: 1}
    grants:
      - {quality: magic-dabbler}
    summary: >-
      The Academy trained you and licenses you to cast spells and tell fortunes. Grants Magic Dabbler and +1 Magic. You
      buy metahuman Qualities without approval, as fruits of your magic.
  - id: magister
    name: Magister
    points: 2
    archetype: soothsayer
    grants:
      - {quality: sidekick}
    summary: >-
      You teach at the Academy and may use its resources for your own research. Petty charges cannot be brought against
      you in the city. Grants a Sidekick, who assists your studies.
  - id: blessed-by-the-three
    name: Blessed by the Three
    points: 3
    archetype: soothsayer
    grant_choice:
      count: 1
      among: [avatar, major-macguffin]
    summary: >-
      The Three Soothsayers keep an eye on your career, and marked your graduation with a present. Grants your choice of
      Avatar or a Major MacGuffin.
  - id: literacy
    name: Literacy
    points: 1
    genre: true
    label:
      prompt: Language
      default: Latin
      examples: [Latin, Greek, Egyptian, Aramaic, Punic, Etruscan]
    repeats: true
    summary: >-
      You read and write one language, Latin unless you name another, and can do basic sums. Buy it again for each
      further language.
  - id: classical-education
    name: Classical Education
    points: 2
    genre: true
    lifts: [art, knowledge, medicine, science, technology]
    grants:
      - {quality: literacy}
    summary: >-
      Tutors took you through letters, law and philosophy. Art, Knowledge, Medicine, Science and Technology may rise
      above 2. Grants Literacy in one language.
  - id: plebeian
    name: Plebeian
    points: 2
    genre: true
    excludes: [minor-patrician-family, major-patrician-family]
    summary: >-
      You come from an established family of common citizens, clients of a patrician house. Choose or invent its name,
      one strength and one trouble. You can hold only one birth Quality, and gaining one in play needs approval.
  - id: minor-patrician-family
    name: Minor Patrician Family
    points: 3
    genre: true
    aliases: [Patrician Gentes Minores]
    excludes: [plebeian, major-patrician-family]
    summary: >-
      You come from a lesser noble house, with plebeian clients below it and a great house above. Choose or invent its
      name, one strength and one trouble. You can hold only one birth Quality, and gaining one in play needs approval.
  - id: storied-cognomen
    name: Storied Cognomen
    points: 3
    genre: true
    summary: >-
      You bear a famous extra name, won by your own deed or inherited as your family's heir. It may figure in prophecy,
      and Rome expects you to live up to it.
  - id: major-patrician-family
    name: Major Patrician Family
    points: 4
    genre: true
    aliases: [Patrician Gentes Maiores]
    excludes: [plebeian, minor-patrician-family]
    summary: >-
      You come from one of the great noble houses, patron to many families. Choose or invent its name, one strength and
      one trouble. You can hold only one birth Quality, and gaining one in play needs approval.
  - id: scholar
    name: Scholar
    points: 4
    genre: true
    includes: [classical-education]
    allotment:
      points: 5
      among: [art, knowledge, medicine, science, technology]
    lifts: [art, knowledge, medicine, science, technology]
    grants:
      - {quality: literacy}
    summary: >-
      Senators cite you as an authority. Place 5 bonus points among Art, Knowledge, Medicine, Science and Technology;
      all five may also rise above 2. Grants Literacy, and takes the place of Classical Education.

upgrade_paths:
  - id: education
    steps: [classical-education, scholar]
  - id: birth
    steps: [plebeian, minor-patrician-family, major-patrician-family]
