format: 1
game: core
id: roman-senators
name: Roman Senators
version: 2
pitch: >-
  The Republic has outgrown its laws, and everyone in the Senate has a plan to save it that happens to
  put them in charge. Win the vote, keep your friends, and be careful who walks you home.
rating: PG-13
minimum_age: 16
accent: "#5b2a6e"
print_style: senate
credit: C.O.R.E. was made by the listeners of the Dragon's Landing Podcast. This setting is our own.
notices:
  - In this Rome, people of any gender sit in the Senate and hold any office.

ingredients:
  - {id: betrayal, name: Betrayal, strength: 3, avoidable: false, summary: "Lies, bribes and broken alliances between characters."}
  - {id: public-shaming, name: Public shaming, strength: 2, summary: "Being heckled, accused or put on trial before the others."}
  - {id: violence, name: Violence, strength: 2, summary: "Threats, riots and the odd dagger, all acted."}
  - {id: romance, name: Romance, strength: 2, summary: "Courtship and political marriages."}
  - {id: slavery, name: Slavery, strength: 1, summary: "Part of the world and of some debates. Nobody plays an enslaved person."}
  - {id: profanity, name: Profanity, strength: 1, summary: "Insults, mostly classical."}

goals:
  - Be elected consul
  - Get a law passed that bears your name
  - Learn who ruined your mother
  - Marry into a rival's family
  - Pay off a debt before it becomes known
  - Bring an exiled friend home
  - Recover a letter that you should never have sent
  - Make an enemy thank you in public

own_hints: true
sensitive:
  romance: [Marry into a rival's family, Marriage talks]
  violence: [A dagger under the toga]
  public-shaming: [Savage invective, A father in disgrace]

quick_reference:
  - id: roll
    title: The roll
    text: >-
      Say what you want and agree what failure costs. Roll a d10 and add an Attribute and a Skill; meeting the
      Difficulty succeeds. With several dice, keep the highest. A 10 adds one more die, once. A 1 is a Fumble:
      the story turns against you, though the roll may still succeed.
  - id: difficulty
    title: Difficulty
    text: >-
      Against a person: their Attribute + Skill + 5. Otherwise, by how much the story would change: minor 15,
      significant 20, major 25, critical 30. Each extra point of damage that you accept takes off 2.
  - id: bonuses
    title: Better odds
    text: >-
      A strength that applies gives +2, a weakness −2, and a Skill's description either. Each rank of Skill Mastery
      adds a die. A stunt earns up to +3. A helper adds one Attribute or one Skill. The Money Shot: before rolling,
      burn points of the Attribute in use for +2 each; they are gone, win or lose.
  - id: energy
    title: Damage and energy
    text: >-
      Failure usually takes 1 from the Attribute that you rolled. Damage at 0 puts you out of action. Between scenes,
      narrate a Healing Scene to refill one Attribute; eight hours' sleep refills them all. A Star dies only on terms
      that the player agreed to.
  - id: story-points
    title: Story points
    text: >-
      You get 5 each episode, and more for good play and goals reached. Spend 5 for an extra die, 1 for each +1 after
      a failed roll, 2 to shrug off a point of damage as it lands, or 3 to set off someone's weakness.
  - id: growth
    title: Growth
    text: >-
      Between episodes, put up to 5 story points into your Star: 2 for a Skill level, 5 for an Attribute level, or a
      Talent's price. Tell its Training Montage. Never raise one rating twice running, or add two Talents running.

lore:
  - id: republic
    title: The state of the Republic
    in_packets: true
    text: >-
      Rome rules the sea's every shore with a constitution made for a market town. The granaries hold four months of
      wheat. An unpaid army is camped nine days' march away. The elections have been put off twice, and cannot be again.
  - id: sitting
    title: How the Senate sits
    in_packets: true
    text: >-
      A consul takes the omens and puts a question. Members speak in order of rank, for as long as they like, then vote
      by walking to one side of the room. Nothing decided after sunset counts.
  - id: parties
    title: Who wants what
    in_packets: true
    text: >-
      The Optimates defend the old families, and the Populares want land and grain for the poor. The Equestrian Interest
      speaks for money, and the Legions' Friends for the army. None has a majority, so every vote needs two of them, and
      no pair trusts each other.
  - id: offices
    title: Offices and favours
    in_packets: true
    text: >-
      Two consuls lead the state for a year, and each can block the other. A tribune can forbid any bill, and a priest
      can cancel the day. Nobody is paid for office, and everybody borrows to win it. A favour is a debt: ask for them
      freely, and expect them to be called in.

name_styles:
  - id: senatorial
    feminine: ["{gens-f} {cognomen-f}"]
    masculine: ["{praenomen} {gens-m} {cognomen-m}"]
    neutral: ["{cognomen} of the {gens}"]
    parts:
      praenomen: [Aulus, Decimus, Gaius, Gnaeus, Lucius, Manius, Marcus, Publius, Quintus, Servius, Sextus, Titus]
      gens-f: [Acilia, Aelia, Atilia, Aurelia, Caecilia, Calpurnia, Cassia, Domitia, Fabia, Fulvia, Furia, Hortensia,
               Licinia, Livia, Lutatia, Manlia, Marcia, Minucia, Mucia, Papiria, Postumia, Rutilia, Sempronia, Servilia]
      gens-m: [Acilius, Aelius, Atilius, Aurelius, Caecilius, Calpurnius, Cassius, Domitius, Fabius, Fulvius, Furius,
               Hortensius, Licinius, Livius, Lutatius, Manlius, Marcius, Minucius, Mucius, Papirius, Postumius, Rutilius]
      gens: [Acilii, Aelii, Atilii, Aurelii, Caecilii, Calpurnii, Cassii, Domitii, Fabii, Fulvii, Furii, Hortensii,
             Licinii, Livii, Lutatii, Manlii, Marcii, Minucii, Mucii, Papirii, Postumii, Rutilii, Sempronii, Servilii]
      cognomen-f: [Albina, Calva, Camilla, Celsa, Drusilla, Fausta, Flora, Galla, Justa, Lepida, Longina, Marcella,
                   Maxima, Paulla, Prisca, Procula, Quieta, Rufina, Sabina, Secunda, Severa, Silana, Tertia, Vera]
      cognomen-m: [Albinus, Balbus, Calvus, Celsus, Drusus, Faustus, Florus, Gallus, Justus, Lepidus, Longinus, Marcellus,
                   Maximus, Paullus, Priscus, Proculus, Quietus, Rufus, Sabinus, Severus, Silanus, Varus]
      cognomen: [Aquila, Capella, Celer, Civilis, Clemens, Constans, Cotta, Crescens, Felix, Fidelis, Liberalis, Martialis,
                 Merula, Murena, Natalis, Nobilis, Prudens, Pudens, Sapiens, Scaevola, Stella, Valens, Velox, Vitalis]
